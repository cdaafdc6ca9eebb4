import { type ReactElement, type ReactNode, useState } from 'react';
import type { ProofKind } from '../../../domain/field/proofs.ts';
import { minorUnitsPerMajor } from '../../../domain/money/minorUnits.ts';
import { firstFew } from '../../../domain/text/firstFew.ts';
import { numberToType, typedNumber } from '../../../domain/text/typedNumbers.ts';
import { useUi } from '../../ui/UiContext.ts';
import { whereAmI } from '../device/useLocation.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { stepsUpTo } from '../route/visits.ts';
import { record } from '../state/sync.ts';
import { ParcelList } from './ParcelList.tsx';
import { PictureInput } from './PictureInput.tsx';
import {
  isScanned,
  type ProofForm,
  parcelsOf,
  proofReports,
  rulesOf,
  type SheetProps,
  stillMissing,
} from './proofForm.ts';
import { SignatureInput } from './SignatureInput.tsx';

/** Collects what the visit asks for, and finishes it. */
export function ProofSheet({ visit, onClose }: SheetProps): ReactElement {
  const { translate, language } = useUi();
  const { run, isBusy, failure } = useTask();
  const rules = rulesOf(visit);
  const kind = visit.stop.kind === 'pickup' ? 'pickup' : 'delivery';
  const { currency, cash_due } = visit.order;
  const scale = minorUnitsPerMajor(currency);
  const due = kind === 'delivery' && cash_due > 0 ? cash_due : undefined;
  const [form, setForm] = useState<ProofForm>({ scanned: [], undeliveredIds: [], amount: due });
  const change = (changes: Partial<ProofForm>): void => setForm((before) => ({ ...before, ...changes }));
  const missing = stillMissing(visit, form);
  const unscanned = parcelsOf(visit).filter(
    (parcel) => !isScanned(form, parcel) && !form.undeliveredIds.includes(parcel.id),
  );

  async function finish(): Promise<void> {
    const more = { location: whereAmI(), undelivered_parcel_ids: form.undeliveredIds };
    await record([...proofReports(visit, form), ...stepsUpTo(visit, `${kind}_done`, more)]);
    onClose();
  }

  /** What must be given lies open, and the rest is one tap away. */
  function part(name: ProofKind, content: ReactNode, startsOpen = false): ReactNode {
    if (rules[name] === 'disabled') return null;
    return (
      <details className="card" open={startsOpen || rules[name] === 'mandatory'}>
        <summary>
          {translate(`driver.proofs.${name}`)}
          {rules[name] === 'mandatory' && <span className="tag">{translate('driver.required')}</span>}
        </summary>
        <div className="stack">{content}</div>
      </details>
    );
  }
  const labelled = (name: ProofKind): { 'aria-label': string } => ({
    'aria-label': translate(`driver.proofs.${name}`),
  });
  const setAmount = (typed: string): void =>
    change({ amount: typed.trim() ? Math.round(typedNumber(typed, language) * scale) : undefined });
  const isBadAmount = form.amount !== undefined && !(form.amount >= 0);

  const footer = (
    <>
      {failure}
      {isBadAmount && <p className="note warn">{translate('driver.bad_amount')}</p>}
      {missing.length > 0 && (
        <p className="note">
          {translate('driver.still_needed', {
            what: missing.map((name) => translate(`driver.proofs.${name}`)).join(', '),
          })}
        </p>
      )}
      {missing.length === 0 && form.scanned.length > 0 && unscanned.length > 0 && (
        <p className="note warn">
          {translate('driver.not_scanned', { barcodes: firstFew(unscanned.map(({ barcode }) => barcode)) })}
        </p>
      )}
      <button
        type="button"
        className="big"
        disabled={isBusy || isBadAmount || missing.length > 0}
        aria-busy={isBusy}
        onClick={() => run(finish)}
      >
        {translate(`driver.done.${kind}`)}
      </button>
    </>
  );
  return (
    <Sheet title={visit.stop.address_line_1} onClose={onClose} footer={footer}>
      <ParcelList visit={visit} form={form} canScan={rules.barcode !== 'disabled'} onChange={change} />
      {part(
        'pin',
        <input
          {...labelled('pin')}
          inputMode="numeric"
          autoComplete="off"
          maxLength={4}
          onChange={({ target }) => change({ pin: target.value })}
        />,
        true,
      )}
      {part(
        'collect_money',
        <div className="row">
          <input
            {...labelled('collect_money')}
            inputMode="decimal"
            autoComplete="off"
            aria-invalid={isBadAmount}
            defaultValue={due && numberToType(due / scale, language, Math.log10(scale))}
            onChange={({ target }) => setAmount(target.value)}
          />
          <strong>{currency}</strong>
        </div>,
        due !== undefined,
      )}
      {part('picture', <PictureInput value={form.picture} onChange={(picture) => change({ picture })} />)}
      {part('signature', <SignatureInput onChange={(signature) => change({ signature })} />)}
      {part(
        'text',
        <textarea
          {...labelled('text')}
          maxLength={10_000}
          onChange={({ target }) => change({ text: target.value })}
        />,
      )}
    </Sheet>
  );
}
