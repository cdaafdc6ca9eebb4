import type { ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import type { CarriedOrder } from '../../../domain/field/driverDay.ts';
import type { ProofKind } from '../../../domain/field/proofs.ts';
import { minorUnitsPerMajor } from '../../../domain/money/minorUnits.ts';
import { numberToType, typedNumber } from '../../../domain/text/typedNumbers.ts';
import { useUi } from '../../ui/UiContext.ts';
import type { Visit } from '../route/visits.ts';
import { PictureInput } from './PictureInput.tsx';
import type { ProofForm } from './proofForm.ts';
import { asksFor, fareAt, goingAhead, hasBadAmount, PIN_LENGTH, rulesOf, stillMissing } from './proofForm.ts';
import { SignatureInput } from './SignatureInput.tsx';
import type { ChangeForm } from './useProofForm.ts';

interface Props {
  visit: Visit;
  form: ProofForm;
  onChange: ChangeForm;
  /** Those that lie open though they are optional. */
  suggested?: ProofKind[];
}

function Amount({
  order,
  label,
  first,
  onAmount,
}: {
  order: CarriedOrder;
  label: string;
  first?: number;
  onAmount: (amount?: number) => void;
}): ReactElement {
  const { language } = useUi();
  const scale = minorUnitsPerMajor(order.currency);
  const [typed, setTyped] = useState(first ? numberToType(first / scale, language, Math.log10(scale)) : '');
  function type(text: string): void {
    setTyped(text);
    onAmount(text.trim() ? Math.round(typedNumber(text, language) * scale) : undefined);
  }
  return (
    <div className="row">
      <input
        aria-label={label}
        inputMode="decimal"
        autoComplete="off"
        value={typed}
        onChange={({ target }) => type(target.value)}
      />
      <strong>{order.currency}</strong>
    </div>
  );
}

/** What must be given lies open, and the rest is one tap away. */
export function ProofParts({ visit, form, onChange, suggested = [] }: Props): ReactElement {
  const { translate } = useUi();
  const rules = rulesOf(visit);
  const nameOf = (kind: ProofKind): string => translate(`driver.proofs.${kind}`);

  function part(kind: ProofKind, content: ReactNode): ReactNode {
    if (rules[kind] === 'disabled') return null;
    return (
      <details className="card" open={suggested.includes(kind) || rules[kind] === 'mandatory'}>
        <summary>
          {nameOf(kind)}
          {rules[kind] === 'mandatory' && <span className="tag">{translate('driver.required')}</span>}
        </summary>
        <div className="stack">{content}</div>
      </details>
    );
  }
  /** An input for each order that asks, named by its order if there are several. */
  function forEach(kind: ProofKind, input: (order: CarriedOrder, label: string) => ReactNode): ReactNode {
    const asking = goingAhead(visit, form).filter((each) => asksFor(each, kind));
    const paying = asking.filter(fareAt);
    const atPickup = paying.length > 0 ? paying : asking.slice(0, 1);
    const asked = visit.stop.kind === 'pickup' ? atPickup : asking;
    return part(
      kind,
      asked.map(({ order, stop }) => {
        const whose = asked.length > 1 && [stop.contact_name, order.number].filter(Boolean).join(' · ');
        return (
          <div key={order.id}>
            {whose && <p className="muted">{whose}</p>}
            {input(order, whose ? `${nameOf(kind)} ${order.number}` : nameOf(kind))}
          </div>
        );
      }),
    );
  }
  return (
    <>
      {forEach('pin', ({ id }, label) => (
        <input
          aria-label={label}
          inputMode="numeric"
          autoComplete="off"
          maxLength={PIN_LENGTH}
          value={form.pins[id] ?? ''}
          onChange={({ target }) => onChange({ pins: { ...form.pins, [id]: target.value } })}
        />
      ))}
      {forEach('collect_money', (order, label) => (
        <Amount
          order={order}
          label={label}
          first={form.amounts[order.id]}
          onAmount={(amount) => onChange({ amounts: { ...form.amounts, [order.id]: amount } })}
        />
      ))}
      {part('picture', <PictureInput value={form.picture} onChange={(picture) => onChange({ picture })} />)}
      {part('signature', <SignatureInput onChange={(signature) => onChange({ signature })} />)}
      {part(
        'text',
        <textarea
          aria-label={nameOf('text')}
          maxLength={10_000}
          onChange={({ target }) => onChange({ text: target.value })}
        />,
      )}
    </>
  );
}

/** Why the visit cannot be finished yet. */
export function StillNeeded({ visit, form }: Pick<Props, 'visit' | 'form'>): ReactElement {
  const { translate } = useUi();
  const what = stillMissing(visit, form)
    .map((kind) => translate(`driver.proofs.${kind}`))
    .join(', ');
  return (
    <>
      {hasBadAmount(form) && <p className="note warn">{translate('driver.bad_amount')}</p>}
      {what && <p className="note">{translate('driver.still_needed', { what })}</p>}
    </>
  );
}
