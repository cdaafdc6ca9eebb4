import type { OrderEvent } from '../../../../domain/orders/events.ts';
import { DRIVER_STEPS } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { LateStep } from '../../lifecycle/commands/recordLateStep.ts';

// What an order's log says was done with its goods, to tell where a step that arrives late belongs.

/** A step as a person took it. With no driver, the office took the goods in. */
export interface StreetStep {
  driverId: number | null;
  did: LateStep['did'];
  at: Instant;
}

/** `eventId` gives the order in which we heard. */
type HeardStep = StreetStep & { eventId: number };

/** The way of one driver with one order. */
const WAY: readonly LateStep['did'][] = [
  ...DRIVER_STEPS.slice(1, -1),
  'on_hold',
  'delivery_done',
  'returned',
];

export const isStreetStep = (did: LateStep['did']): boolean => WAY.includes(did);
const isFurther = (a: StreetStep, b: StreetStep): boolean => WAY.indexOf(a.did) > WAY.indexOf(b.did);
export const movesGoods = ({ did }: Pick<StreetStep, 'did'>): boolean =>
  WAY.indexOf(did) >= WAY.indexOf('pickup_done');

function whatWasDone({ event_type, order_status, origin, details }: OrderEvent): LateStep['did'] | null {
  if (event_type === 'returned' || event_type === 'scanned_in') return 'returned';
  if (event_type === 'handover_collected') return 'pickup_done';
  if (event_type === 'report_kept') return details.reported ?? 'returned';
  return origin === 'mobile' && !details.late && !details.booked_with ? order_status : null;
}

function stepsIn(log: readonly OrderEvent[]): HeardStep[] {
  return log.flatMap((event) => {
    const did = whatWasDone(event);
    const driverId = event.origin === 'mobile' ? event.actor_id : null;
    return did && isStreetStep(did) ? [{ driverId, did, at: event.occurred_at, eventId: event.id }] : [];
  });
}

/** Each time that the office or dispatch gave the driver the order, or its goods. */
const givings = (log: readonly OrderEvent[], driverId: number): OrderEvent[] =>
  log.filter(({ details }) => details.driver_id === driverId && !details.late);

function stepsSinceGiven(log: readonly OrderEvent[], driverId: number): HeardStep[] {
  const since = givings(log, driverId).at(-1)?.id ?? 0;
  return stepsIn(log).filter((step) => step.driverId === driverId && step.eventId > since);
}

/** Whether anyone but the driver has moved the order since they first had it. */
export function wasChangedBehind(log: readonly OrderEvent[], driverId: number): boolean {
  const since = givings(log, driverId)[0]?.id ?? 0;
  return log.some(
    ({ id, order_status, event_type, actor_id, details }) =>
      id > since &&
      actor_id !== driverId &&
      !details.by_position &&
      (order_status || event_type === 'returned'),
  );
}

/** Whether the driver is known to have gone further afterwards, or to have had the order anew since. */
export function isOutOfTurn(log: readonly OrderEvent[], step: StreetStep): boolean {
  const anew = givings(log, step.driverId ?? 0)
    .slice(1)
    .find(({ occurred_at }) => occurred_at > step.at);
  return stepsIn(log).some(
    (heard) =>
      heard.driverId === step.driverId &&
      heard.at > step.at &&
      (isFurther(heard, step) || (anew !== undefined && heard.eventId > anew.id)),
  );
}

/** Whether a later step, of anyone's, says where the goods are. */
export function isOvertaken(log: readonly OrderEvent[], step: StreetStep & { driverId: number }): boolean {
  return (
    isOutOfTurn(log, step) ||
    stepsSinceGiven(log, step.driverId).some((own) => own.at === step.at && isFurther(own, step)) ||
    stepsIn(log).some((heard) => heard.driverId !== step.driverId && heard.at > step.at && movesGoods(heard))
  );
}

/** Whether it says nothing new: the very same step, or a return of goods that are back already. */
export function isRepeat(log: readonly OrderEvent[], step: StreetStep & { driverId: number }): boolean {
  const own = stepsSinceGiven(log, step.driverId);
  const same = stepsIn(log).some(({ driverId, did, at, eventId }) => {
    const isSame = driverId === step.driverId && did === step.did && at === step.at;
    return isSame && (own.some((each) => each.eventId === eventId) || isBeforeGiven(log, step));
  });
  if (same || step.did !== 'returned') return same;
  return [own, stepsIn(log)].some((steps) => steps.findLast(movesGoods)?.did === 'returned');
}

export const isBeforeGiven = (
  log: readonly OrderEvent[],
  { driverId, at }: StreetStep & { driverId: number },
): boolean => givings(log, driverId).some(({ occurred_at }) => occurred_at > at);

/** Whether the driver was last heard of at the door, so that their attempt is on record already. */
export function wasAtDoor(log: readonly OrderEvent[], driverId: number): boolean {
  return stepsSinceGiven(log, driverId).at(-1)?.did === 'delivery_arrived';
}

/** Whether the order stands delivered on a driver's word, and not only on the office's. */
export function isDeliveredByDriver(log: readonly OrderEvent[]): boolean {
  const isUndelivered = ({ order_status }: OrderEvent): boolean =>
    order_status !== null && order_status !== 'delivery_done' && order_status !== 'archived';
  const since = log.findLast(isUndelivered)?.id ?? 0;
  const isDone = log.some(({ id, order_status }) => id > since && order_status === 'delivery_done');
  return isDone && stepsIn(log).some(({ did, eventId }) => did === 'delivery_done' && eventId > since);
}

/** Whether the parcels that the driver had were replaced by fresh ones. */
export function hasGivenUp(log: readonly OrderEvent[], driverId: number): boolean {
  const since = givings(log, driverId).at(-1)?.id ?? 0;
  return log.some(({ id, details }) => id > since && details.giver_id === driverId);
}
