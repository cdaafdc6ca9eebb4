import type { RefObject } from 'react';
import { useEffect, useRef, useState } from 'react';

/** The height of the card's buttons, which stay over the foot of whatever scrolls. */
const COVERED_PIXELS = 56;

/** Whether the element that is given `end` lies out of sight, below or behind the buttons. */
export function useCutOff(): { end: RefObject<HTMLDivElement | null>; isCut: boolean; showEnd: () => void } {
  const end = useRef<HTMLDivElement>(null);
  const [isCut, setCut] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver((seen) => setCut(seen.at(-1)?.isIntersecting === false), {
      root: end.current?.closest('.body'),
      rootMargin: `1000px 0px -${COVERED_PIXELS}px`,
    });
    if (end.current) watcher.observe(end.current);
    return () => watcher.disconnect();
  }, []);
  return { end, isCut, showEnd: () => end.current?.scrollIntoView({ block: 'center' }) };
}
