import { useMemo } from 'react';
import type { DriverDay } from '../../../domain/driverDay.ts';
import { afterLetter } from './afterLetter.ts';
import { ownLetters, usePhone } from './phone.ts';

/** The day as the server last gave it, with all that the driver has done since. */
export function useDay(): DriverDay | undefined {
  const { day, outbox, session } = usePhone();
  return useMemo(
    () => day && ownLetters({ outbox, session, isOnline: true }).reduce(afterLetter, day),
    [day, outbox, session],
  );
}
