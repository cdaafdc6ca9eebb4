import { type RefObject, useEffect, useRef, useState } from 'react';

const SPARE_ROWS = 3;

interface Window {
  ref: RefObject<HTMLDivElement | null>;
  /** The rows to render are those from `first` up to, but without, `last`. */
  first: number;
  last: number;
}

/** Which rows of a long list are in sight. When `sought` changes to a row's key, that row is brought into sight. */
export function useWindow(
  rowHeight: number,
  keys: readonly number[],
  sought?: number,
  headHeight = 0,
): Window {
  const ref = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const [count, setCount] = useState(0);
  useEffect(() => {
    const box = ref.current;
    if (!box) return;
    const measure = (): void => {
      setFirst(Math.max(0, Math.floor(box.scrollTop / rowHeight) - SPARE_ROWS));
      setCount(Math.ceil(box.clientHeight / rowHeight) + 2 * SPARE_ROWS);
    };
    const watcher = new ResizeObserver(measure);
    watcher.observe(box);
    box.addEventListener('scroll', measure);
    return () => {
      watcher.disconnect();
      box.removeEventListener('scroll', measure);
    };
  }, [rowHeight]);

  const lastSought = useRef<number>(undefined);
  useEffect(() => {
    const box = ref.current;
    if (!box || lastSought.current === sought) return;
    lastSought.current = sought;
    const top = keys.indexOf(sought ?? 0) * rowHeight;
    if (top >= 0)
      box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + rowHeight + headHeight - box.clientHeight));
  });
  return { ref, first, last: first + count };
}
