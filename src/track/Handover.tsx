import type { ReactNode } from 'react';
import { urlOf } from '../../domain/api/calls.ts';
import type { OpenTracking } from '../../domain/field/tracking.ts';
import { useUi } from '../ui/UiContext.ts';
import { keyInAddress, THIS_ORDER } from './address.ts';

const pictureOf = (proof_id: number): string =>
  urlOf('GET /track/{company_id}/{external_id}/proofs/{proof_id}', {
    params: { ...THIS_ORDER, proof_id },
    query: { key: keyInAddress() },
  });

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
          <img key={id} className="proof" src={pictureOf(id)} alt={translate(`track.proof.${kind}`)} />
        ),
      )}
    </section>
  );
}
