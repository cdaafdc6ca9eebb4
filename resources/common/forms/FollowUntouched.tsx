import { type RefObject, useEffect } from 'react';
import { useFormState } from 'react-hook-form';

/** An untouched form follows what is stored. Once typed in, it is an edit of what was then on screen. */
export function FollowUntouched<T>({ seen, stored }: { seen: RefObject<T>; stored: T }): null {
  const isUntouched = Object.keys(useFormState().dirtyFields).length === 0;
  useEffect(() => {
    if (isUntouched) seen.current = stored;
  }, [seen, stored, isUntouched]);
  return null;
}
