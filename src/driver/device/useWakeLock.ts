import { useEffect } from 'react';

function keepAwake(): () => void {
  let lock: WakeLockSentinel | undefined;
  let isAsking = false;
  const wanted = new AbortController();
  async function take(): Promise<void> {
    if (isAsking || document.hidden || lock?.released === false) return;
    isAsking = true;
    // Battery saving may refuse it, and the app works all the same.
    lock = await navigator.wakeLock?.request('screen').catch(() => undefined);
    isAsking = false;
    if (wanted.signal.aborted) lock?.release();
  }
  // Android gives it at any time. An iPhone gives it only within a tap.
  take();
  for (const type of ['click', 'visibilitychange'])
    document.addEventListener(type, take, { capture: true, signal: wanted.signal });
  return () => {
    wanted.abort();
    lock?.release();
  };
}

/** Keeps the screen on. A lock that is lost is taken again when the app comes to the front, or at the next tap. */
export function useWakeLock(isWanted: boolean): void {
  useEffect(() => (isWanted ? keepAwake() : undefined), [isWanted]);
}
