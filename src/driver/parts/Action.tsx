import { type ReactElement, type ReactNode, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { NoAnswer, Refusal } from '../state/api.ts';
import { StoreFailure } from '../state/store.ts';
import { StoreTrouble } from './StoreTrouble.tsx';

function Failure({ error }: { error: Error }): ReactElement {
  const { translate } = useUi();
  if (error instanceof StoreFailure) return <StoreTrouble fault={error.fault} />;
  function cause(): string {
    if (error instanceof Refusal) return error.message;
    return translate(error instanceof NoAnswer ? 'driver.needs_signal' : 'device.failed', {
      cause: error.message,
    });
  }
  return (
    <p className="note alarm" role="alert">
      {cause()}
    </p>
  );
}

/** Runs a task, and holds whether it is running and why it failed. The task starts within the tap, as some calls must. */
export function useTask(): {
  run: (task: () => Promise<unknown>) => Promise<void>;
  isBusy: boolean;
  failure: ReactNode;
} {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  async function run(task: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setError(undefined);
    await task().catch(setError);
    setBusy(false);
  }
  return { run, isBusy, failure: error && <Failure error={error} /> };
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
