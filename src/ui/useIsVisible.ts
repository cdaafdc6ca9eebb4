import { useSyncExternalStore } from 'react';

function subscribe(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** False while the tab is in the background, or the phone is locked. */
export const useIsVisible = (): boolean => useSyncExternalStore(subscribe, () => !document.hidden);
