import { useEffect, useState } from 'react';
import type { Instant } from '../../domain/time/instants.ts';

/** The present, for texts such as "12 min late" that must move on by themselves. */
export function useNow(everySeconds = 15): Instant {
  const [now, setNow] = useState(() => new Date().toISOString());
  useEffect(() => {
    const timer = setInterval(() => setNow(new Date().toISOString()), everySeconds * 1000);
    return () => clearInterval(timer);
  }, [everySeconds]);
  return now;
}
