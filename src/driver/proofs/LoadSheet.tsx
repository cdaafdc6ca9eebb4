import type { ReactElement } from 'react';
import { idsOf } from '../../../domain/collections/lists.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { keepGeofence } from '../route/geofence.ts';
import { eventOn, stepsOf } from '../route/steps.ts';
import { fixStopNumbers } from '../route/stopNumbers.ts';
import type { Visit } from '../route/visits.ts';
import { nameAt } from '../route/visits.ts';
import type { DriverReport } from '../state/outbox.ts';
import { record } from '../state/record.ts';
import { ParcelList } from './ParcelList.tsx';
import { ProofParts, StillNeeded } from './ProofParts.tsx';
import type { ProofForm, SheetProps } from './proofForm.ts';
import { fareAt, goingAhead, isComplete, proofReports, stayingOf, unscannedOf } from './proofForm.ts';
import { useProofForm } from './useProofForm.ts';

/** An order with no parcel to be found is not picked up. One that lacks some goes without them. */
function loading(visit: Visit, form: ProofForm): DriverReport[] {
  const going = goingAhead(visit, form);
  const left = visit.orderStops.filter((each) => !going.includes(each));
  return [
    ...left.map(({ order }) => eventOn(order, { event_type: 'pickup_failed', problem: 'missing' })),
    ...proofReports(going, form),
    ...going.flatMap((each) => stepsOf(each, 'pickup_done', { missing_parcel_ids: stayingOf(each, form) })),
  ];
}

/** Collects what a pickup asks for, and finishes it. */
export function LoadSheet({ day, visit, onClose, onDone }: SheetProps): ReactElement {
  const { translate } = useUi();
  const { run, isBusy, failure } = useTask();
  const fares = visit.orderStops.filter(fareAt).map((each) => [each.order.id, fareAt(each)]);
  const [form, change] = useProofForm(visit, { amounts: Object.fromEntries(fares) });
  const unscanned = unscannedOf(visit, form);
  const isAllMissing = goingAhead(visit, form).length === 0;
  function done(): string {
    if (isAllMissing) return 'driver.cannot_pick_up';
    if (unscanned.length === 0) return 'driver.done.pickup';
    return form.stayingIds.length > 0 ? 'driver.rest_aboard' : 'driver.all_aboard';
  }

  async function finish(): Promise<void> {
    keepGeofence(visit, translate);
    fixStopNumbers(day);
    await record(
      loading(visit, form),
      `${translate(isAllMissing ? done() : 'driver.done.pickup')} · ${visit.stop.address_line_1}`,
    );
    onDone();
  }
  const footer = (
    <>
      {failure}
      {unscanned.length > 0 ? (
        <button
          type="button"
          onClick={() => change({ stayingIds: [...form.stayingIds, ...idsOf(unscanned)] })}
        >
          {translate('driver.leave_unscanned', { count: unscanned.length })}
        </button>
      ) : (
        <StillNeeded visit={visit} form={form} />
      )}
      {form.stayingIds.length > 0 && (
        <p className="note warn">{translate('driver.leaving_without', { count: form.stayingIds.length })}</p>
      )}
      <button
        type="button"
        className="big"
        disabled={isBusy || !isComplete(visit, form)}
        aria-busy={isBusy}
        onClick={() => run(finish)}
      >
        {translate(done())}
      </button>
    </>
  );
  return (
    <Sheet title={nameAt(visit) ?? visit.stop.address_line_1} onClose={onClose} footer={footer}>
      <ParcelList day={day} visit={visit} form={form} onChange={change} />
      <ProofParts visit={visit} form={form} onChange={change} />
    </Sheet>
  );
}
