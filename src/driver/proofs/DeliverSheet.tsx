import type { ReactElement } from 'react';
import { useState } from 'react';
import { sum } from '../../../domain/collections/lists.ts';
import type { LeftWith } from '../../../domain/field/problems.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { firstFew } from '../../../domain/text/firstFew.ts';
import { useFormat } from '../../ui/format.ts';
import { useUi } from '../../ui/UiContext.ts';
import { useTask } from '../parts/Action.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { keepGeofence } from '../route/geofence.ts';
import { leaveAskedAt } from '../route/leave.ts';
import { failure, putOthersBack, stepsOf } from '../route/steps.ts';
import type { OrderStop, Visit } from '../route/visits.ts';
import { parcelsOf } from '../route/visits.ts';
import { Refusal, TOO_OFTEN } from '../state/api.ts';
import type { DriverReport, StepReport } from '../state/outbox.ts';
import { record, verify } from '../state/record.ts';
import { AskOffice } from './AskOffice.tsx';
import { FailSheet } from './FailSheet.tsx';
import { ParcelList } from './ParcelList.tsx';
import { ProofParts, StillNeeded } from './ProofParts.tsx';
import type { ProofForm, SheetProps } from './proofForm.ts';
import {
  asksFor,
  goingAhead,
  hasBadAmount,
  isComplete,
  proofReports,
  rulesOf,
  stayingOf,
  unscannedOf,
} from './proofForm.ts';
import { useProofForm } from './useProofForm.ts';

const takesCash = (orderStop: OrderStop): boolean =>
  orderStop.order.cash_due > 0 && asksFor(orderStop, 'collect_money');

const takenAt = ({ order }: OrderStop, form: ProofForm): number => form.amounts[order.id] ?? 0;

/** An order of which every parcel is kept back was refused. */
function handingOver(visit: Visit, form: ProofForm, left: Partial<StepReport>): DriverReport[] {
  const going = goingAhead(visit, form);
  const refused = visit.orderStops.filter((each) => !going.includes(each));
  function delivery(each: OrderStop): DriverReport[] {
    const undelivered_parcel_ids = stayingOf(each, form);
    const isShort = takesCash(each) && takenAt(each, form) < each.order.cash_due;
    return stepsOf(each, 'delivery_done', {
      ...left,
      undelivered_parcel_ids,
      ...(isShort && { problem: 'cash_short' }),
    });
  }
  return [...going.flatMap(delivery), ...refused.flatMap((each) => failure(each, { problem: 'refused' }))];
}

/** Collects what a drop-off asks for, and finishes it. */
export function DeliverSheet({
  leftWith,
  isInPart,
  ...props
}: SheetProps & { leftWith?: LeftWith; isInPart?: boolean }): ReactElement {
  const { day, visit, onClose, onDone } = props;
  const { translate } = useUi();
  const format = useFormat();
  const { run, isBusy, failure: cause } = useTask();
  const dues = visit.orderStops.filter(takesCash).map(({ order }) => [order.id, order.cash_due]);
  const [form, change] = useProofForm(visit, { amounts: Object.fromEntries(dues) });
  const asked = leaveAskedAt(visit);
  const [where, setWhere] = useState(asked && asked.with === leftWith ? asked.text : '');
  const [confirmed, setConfirmed] = useState<number>();
  const [pin, setPin] = useState<'wrong' | 'locked' | 'none'>();
  const [refusedPins, setRefusedPins] = useState<ProofForm['pins']>();
  const asksForPin = visit.orderStops.some((each) => asksFor(each, 'pin'));
  // A PIN that is known to be wrong does not pass for want of a signal.
  const isPinRefused =
    asksForPin && (pin === 'locked' ? rulesOf(visit).pin === 'mandatory' : refusedPins === form.pins);
  const done = goingAhead(visit, form).length > 0 ? 'driver.done.delivery' : 'driver.cannot_deliver';
  const paying = goingAhead(visit, form).filter(takesCash);
  const [due, taken] = [
    sum(paying.map(({ order }) => order.cash_due)),
    sum(paying.map((each) => takenAt(each, form))),
  ];
  const isQueried = taken !== due && !hasBadAmount(form);
  const money = (amount: number): string => format.money(amount, visit.order.currency);
  const barcodesOf = (parcels: Parcel[]): string =>
    firstFew(
      parcels.map(({ barcode }) => barcode),
      10,
    );
  const [unscanned, staying] = [
    unscannedOf(visit, form),
    parcelsOf(visit).filter(({ id }) => form.stayingIds.includes(id)),
  ];

  async function finish(): Promise<void> {
    keepGeofence(visit, translate);
    const proofs = proofReports(goingAhead(visit, form), form);
    const unchecked = await verify(proofs.filter(({ proof }) => proof.kind === 'pin')).catch(
      (refusal: Refusal) => {
        setRefusedPins(form.pins);
        setPin(refusal.status === TOO_OFTEN ? 'locked' : 'wrong');
        throw refusal.status === TOO_OFTEN
          ? new Refusal(TOO_OFTEN, refusal.code, translate('driver.pin_locked'))
          : refusal;
      },
    );
    const steps = handingOver(visit, form, leftWith ? { left_with: leftWith, text: where.trim() } : {});
    await record(
      [
        ...putOthersBack(day, visit),
        ...unchecked,
        ...proofs.filter(({ proof }) => proof.kind !== 'pin'),
        ...steps,
      ],
      `${translate(done)} · ${visit.stop.address_line_1}`,
    );
    onDone();
  }
  if (pin === 'none') return <FailSheet {...props} problem="no_pin" onClose={() => setPin('wrong')} />;

  const needsTick = isInPart && staying.length === 0;
  const isReady =
    isComplete(visit, form) &&
    !isPinRefused &&
    !needsTick &&
    (!isQueried || confirmed === taken) &&
    (!leftWith || where.trim() !== '');
  const footer = (
    <>
      {(!pin || asksForPin) && cause}
      {needsTick && <p className="note">{translate('driver.tick_kept')}</p>}
      {pin && asksForPin && (
        <div className="row ways">
          <AskOffice order={visit.order} />
          <button type="button" className="wide" onClick={() => setPin('none')}>
            {translate('driver.cannot_deliver')}
          </button>
        </div>
      )}
      <StillNeeded visit={visit} form={form} />
      {isReady && unscanned.length > 0 && (
        <p className="note warn">{translate('driver.not_scanned', { barcodes: barcodesOf(unscanned) })}</p>
      )}
      {staying.length > 0 && (
        <p className="note warn">{translate('driver.stays_aboard', { barcodes: barcodesOf(staying) })}</p>
      )}
      {isQueried && (
        <label className="note warn choice">
          <input
            type="checkbox"
            checked={confirmed === taken}
            onChange={({ target }) => setConfirmed(target.checked ? taken : undefined)}
          />
          {translate('driver.cash_differs', { due: money(due), taken: money(taken) })}
        </label>
      )}
      <button
        type="button"
        className="big"
        disabled={isBusy || !isReady}
        aria-busy={isBusy}
        onClick={() => run(finish)}
      >
        {translate(done)}
      </button>
    </>
  );
  return (
    <Sheet title={visit.stop.address_line_1} onClose={onClose} footer={footer}>
      {leftWith && (
        <label>
          {translate(`driver.where.${leftWith}`)}
          <input maxLength={200} value={where} onChange={({ target }) => setWhere(target.value)} />
        </label>
      )}
      <ParcelList day={day} visit={visit} form={form} onChange={change} />
      <ProofParts
        visit={visit}
        form={form}
        onChange={change}
        suggested={['pin', 'collect_money', ...(leftWith ? (['picture'] as const) : [])]}
      />
    </Sheet>
  );
}
