import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { usePhone } from '../state/phone.ts';

/** Asks when the screen opens, and again when the signal comes back. `notice` shows the wait, or why nothing came. */
export function useFetched<T>(ask: () => Promise<T>): { fetched?: T; notice: ReactNode } {
  const { translate } = useUi();
  const { isOnline } = usePhone();
  const { run, failure } = useTask();
  const [fetched, setFetched] = useState<T>();
  const load = (): Promise<void> => run(() => ask().then(setFetched));
  const loadIfDue = useEffectEvent((hasSignal: boolean) => {
    if (!fetched && (hasSignal || !failure)) void load();
  });
  useEffect(() => loadIfDue(isOnline), [isOnline]);
  if (fetched) return { fetched, notice: null };
  const notice = failure ? (
    <div className="stack">
      {failure}
      <button type="button" onClick={load}>
        {translate('driver.pay.retry')}
      </button>
    </div>
  ) : (
    <p className="muted" role="status">
      {translate('driver.pay.loading')}
    </p>
  );
  return { notice };
}
