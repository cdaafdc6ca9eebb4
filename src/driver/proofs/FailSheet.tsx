import { type ReactElement, useState } from 'react';
import { useUi } from '../../ui/UiContext.ts';
import { whereAmI } from '../device/useLocation.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { step } from '../route/visits.ts';
import { record } from '../state/sync.ts';
import { PictureInput } from './PictureInput.tsx';
import { proofReports, rulesOf, type SheetProps } from './proofForm.ts';

/** A failed attempt needs one of the firm's reasons, or the driver's own words. */
export function FailSheet({ day, visit, onClose }: SheetProps): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure } = useTask();
  const [reasonId, setReasonId] = useState<number>();
  const [text, setText] = useState('');
  const [picture, setPicture] = useState<Blob>();
  const reasons = day.fail_reasons.filter(
    ({ company_ids }) => company_ids.length === 0 || company_ids.includes(visit.order.company_id),
  );

  async function fail(): Promise<void> {
    const proofs = proofReports(visit, { scanned: [], undeliveredIds: [], picture });
    await record([
      ...proofs,
      step(visit.order, 'on_hold', { order_resolution_id: reasonId, text, location: whereAmI() }),
    ]);
    onClose();
  }
  const footer = (
    <>
      {failure}
      <button
        type="button"
        className="big"
        disabled={isBusy || (!reasonId && !text.trim())}
        aria-busy={isBusy}
        onClick={() => run(fail)}
      >
        {translate('driver.report_failure')}
      </button>
    </>
  );
  return (
    <Sheet title={translate('driver.cannot_deliver')} onClose={onClose} footer={footer}>
      {reasons.map(({ id, reason }) => (
        <label key={id} className="card choice">
          <input type="radio" name="reason" checked={id === reasonId} onChange={() => setReasonId(id)} />
          {reason}
        </label>
      ))}
      <label>
        {translate('driver.what_happened')}
        <textarea maxLength={10_000} value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      {rulesOf(visit).picture !== 'disabled' && <PictureInput value={picture} onChange={setPicture} />}
    </Sheet>
  );
}
