import type { ReactElement } from 'react';
import { useState } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import type { Problem } from '../../../domain/field/problems.ts';
import { PROBLEMS_AT } from '../../../domain/field/problems.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { eventOn, failure, putOthersBack } from '../route/steps.ts';
import type { Visit } from '../route/visits.ts';
import type { StepReport } from '../state/outbox.ts';
import { record } from '../state/record.ts';
import { AskOffice } from './AskOffice.tsx';
import { PictureInput } from './PictureInput.tsx';
import type { SheetProps } from './proofForm.ts';
import { EMPTY_FORM, proofReports, rulesOf } from './proofForm.ts';

interface Reason {
  label: string;
  says: Pick<StepReport, 'order_resolution_id' | 'problem'>;
}

/** At a door the firm's own reasons come first, and stand in for ours of the same words. */
function useReasons(day: DriverDay, visit: Visit, chosen?: Problem): Reason[] {
  const { translate } = useUi();
  const isPickup = visit.stop.kind === 'pickup';
  const own = day.fail_reasons
    .filter(
      ({ company_ids }) =>
        !isPickup && (company_ids.length === 0 || company_ids.includes(visit.order.company_id)),
    )
    .map(({ id, reason }) => ({ label: reason, says: { order_resolution_id: id } }));
  const applies = (problem: Problem): boolean =>
    (problem !== 'closed' || visit.job.main) &&
    (problem !== 'driver_absent' || !visit.job.main) &&
    (problem !== 'no_pin' || rulesOf(visit).pin !== 'disabled') &&
    (problem !== 'cash_short' || visit.orderStops.some(({ order }) => order.cash_due > 0));
  const ours = PROBLEMS_AT[isPickup ? 'pickup' : 'delivery']
    .filter((problem) => applies(problem) || problem === chosen)
    .map((problem) => ({ label: translate(`problems.${problem}`), says: { problem } }));
  return [...own, ...ours.filter(({ label }) => own.every((reason) => reason.label !== label))];
}

/** A visit that fails needs a reason, or the driver's own words. */
export function FailSheet({
  day,
  visit,
  problem,
  onClose,
  onDone,
}: SheetProps & { problem?: Problem }): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure: cause } = useTask();
  const reasons = useReasons(day, visit, problem);
  const [label, setLabel] = useState(problem && translate(`problems.${problem}`));
  const [text, setText] = useState('');
  const [picture, setPicture] = useState<Blob>();
  const { stop, orderStops } = visit;
  const title = translate(stop.kind === 'pickup' ? 'driver.cannot_pick_up' : 'driver.cannot_deliver');

  async function fail(): Promise<void> {
    const why = { ...reasons.find((reason) => reason.label === label)?.says, text };
    const steps =
      stop.kind === 'pickup'
        ? orderStops.map(({ order }) => eventOn(order, { event_type: 'pickup_failed', ...why }))
        : [...putOthersBack(day, visit), ...orderStops.flatMap((each) => failure(each, why))];
    // One picture of a shut gate is enough for a whole load.
    const pictured = stop.kind === 'pickup' ? orderStops.slice(0, 1) : orderStops;
    await record(
      [...proofReports(pictured, { ...EMPTY_FORM, picture }), ...steps],
      `${title} · ${stop.address_line_1}`,
    );
    onDone();
  }
  const footer = (
    <>
      {cause}
      {orderStops.length > 1 && (
        <p className="note warn">{translate('driver.fails_all', { count: orderStops.length })}</p>
      )}
      <button
        type="button"
        className="big"
        disabled={isBusy || (!label && !text.trim())}
        aria-busy={isBusy}
        onClick={() => run(fail)}
      >
        {translate('driver.report_failure')}
      </button>
    </>
  );
  return (
    <Sheet title={title} onClose={onClose} footer={footer}>
      <div className="card reasons">
        {reasons.map((reason) => (
          <label key={reason.label} className="choice">
            <input
              type="radio"
              name="reason"
              checked={reason.label === label}
              onChange={() => setLabel(reason.label)}
            />
            {reason.label}
          </label>
        ))}
      </div>
      <label>
        {translate('driver.what_happened')}
        <textarea maxLength={10_000} value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      {rulesOf(visit).picture !== 'disabled' && <PictureInput value={picture} onChange={setPicture} />}
      <AskOffice order={visit.order} />
    </Sheet>
  );
}
