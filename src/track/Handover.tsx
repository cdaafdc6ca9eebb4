import type { ReactNode } from 'react';
import type { OpenTracking } from '../../domain/field/tracking.ts';
import { useUi } from '../ui/UiContext.ts';
import { keyedUrl } from './useSaving.ts';

/** Before the door, the PIN to tell the driver. After it, the proof. */
export function Handover({ tracking: { pin, proofs } }: { tracking: OpenTracking }): ReactNode {
  const { translate } = useUi();
  if (pin) {
    return (
      <section className="card unlock">
        <h2>{translate('track.pin')}</h2>
        <strong className="pin">{pin}</strong>
      </section>
    );
  }
  if (proofs.length === 0) return null;
  return (
    <section className="card unlock">
      <h2>{translate('track.proof.title')}</h2>
      {proofs.map(({ id, kind, text }) =>
        text ? (
          <p key={id}>{text}</p>
        ) : (
          <img
            key={id}
            className="proof"
            src={keyedUrl(`proofs/${id}`)}
            alt={translate(`track.proof.${kind}`)}
          />
        ),
      )}
    </section>
  );
}
