import type { ReactElement, SyntheticEvent } from 'react';
import { useUi } from '../ui/UiContext.ts';
import { keyInAddress, THIS_ORDER } from './address.ts';
import type { SavingState } from './useSaving.ts';

export function Outcome({ state }: { state: SavingState }): ReactElement {
  const { translate } = useUi();
  return (
    <small role="status" className={state}>
      {state !== 'idle' && state !== 'sending' && translate(`track.saving.${state}`)}
    </small>
  );
}

export function submitted(event: SyntheticEvent<HTMLFormElement>, name: string): string {
  event.preventDefault();
  return String(new FormData(event.currentTarget).get(name) ?? '');
}

export const withKey = (): { params: typeof THIS_ORDER; query: { key?: string } } => ({
  params: THIS_ORDER,
  query: { key: keyInAddress() },
});
