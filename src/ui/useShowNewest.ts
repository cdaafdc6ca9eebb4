import { type RefObject, useEffect, useRef } from 'react';

/** For a conversation in a reversed column. A new message counts as read, so it is brought into view. */
export function useShowNewest(newestId: string | undefined): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (newestId && ref.current) ref.current.scrollTop = 0;
  }, [newestId]);
  return ref;
}
