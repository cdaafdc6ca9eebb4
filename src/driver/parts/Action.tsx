import { type ReactElement, type ReactNode, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { Refusal } from '../state/api.ts';

/** Runs a task, and holds whether it is running and why it failed. */
export function useTask(): {
  run: (task: () => Promise<unknown>) => Promise<void>;
  isBusy: boolean;
  failure: ReactNode;
} {
  const { translate } = useUi();
  const [isBusy, setBusy] = useState(false);
  const [cause, setCause] = useState<string>();
  async function run(task: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setCause(undefined);
    await task().catch((error: unknown) =>
      setCause(error instanceof Refusal ? error.message : translate('driver.needs_signal')),
    );
    setBusy(false);
  }
  const failure = cause && (
    <p className="note alarm" role="alert">
      {cause}
    </p>
  );
  return { run, isBusy, failure };
}

interface Props {
  look?: 'big' | 'primary';
  onPress: () => Promise<unknown>;
  children: ReactNode;
}

/** A button that shows that it is working, and then the cause of a failure. */
export function Action({ look, onPress, children }: Props): ReactElement {
  const { run, isBusy, failure } = useTask();
  return (
    <div className="stack">
      {failure}
      <button
        type="button"
        className={look}
        disabled={isBusy}
        aria-busy={isBusy}
        onClick={() => run(onPress)}
      >
        {children}
      </button>
    </div>
  );
}
