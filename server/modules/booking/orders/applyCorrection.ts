import { isDeepStrictEqual } from 'node:util';
import { doorFields } from '../../../../domain/entities/doorFields.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import type { OrderCorrection, VisitInput } from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { GeoWarning } from '../../../../domain/orders/placement.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import type { OrderTimes } from '../../../../domain/orders/times.ts';
import { windowFaults } from '../../../../domain/orders/times.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { distanceBetween } from '../../geo/travel/distanceBetween.ts';
import type { OrderAmendments, VisitAmendment } from '../../lifecycle/commands/amendOrder.ts';
import { amendOrder } from '../../lifecycle/commands/amendOrder.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { leaveOtherDay } from '../../lifecycle/commands/waitForItsDay.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { jobsOf, mainJob, pendingJobs } from '../../lifecycle/goods/jobs.ts';
import { annotateJob } from '../../lifecycle/goods/writeJobs.ts';
import { bookedTimeOf, priceAgain } from '../../lifecycle/money/priceAgain.ts';
import { backOnTheWay } from '../../lifecycle/moves/backOnTheWay.ts';
import { moveOrders } from '../../lifecycle/moves/moveOrders.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { orderSearchText } from '../../lifecycle/orders/orderSearchText.ts';
import { changesBetween } from '../../platform/records/audit.ts';
import { conflict, invalid, refuseFaults } from '../../platform/refusals/refusal.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { moveWithinHours } from '../hours/moveWithinHours.ts';
import { correctTimes, timesOf, windowOf } from './correctTimes.ts';
import { contactFaults } from './draftOrder.ts';
import { visitFields } from './visitFields.ts';

/** A correction whose phones, times and pins have been read. */
export interface Correction {
  fields: OrderCorrection;
  /** All of the order's times, where they are not to be worked out from `fields`. */
  times?: OrderTimes;
  geo_warnings?: GeoWarning[];
  /** The area that it is in afterwards, if that may be another. */
  service_area_id?: number | null;
  /** The number of the order whose correction this one follows. */
  booked_with?: string;
  /** A way back follows its way out at any hour. */
  isWayBack?: boolean;
  /** Its price then stays that of the time that was booked. */
  isByRecipient?: boolean;
}

/** A merchant's clerk may correct an order only until it is collected. */
export function refuseLateCorrection({ actor }: Work, pickup: Job): void {
  if (pickup.status === 'done' && !may(actor, 'orders', 'dispatch')) throw conflict('already_picked_up');
}

/** The job as it would be with `fields`. Nothing is stored. */
export function correctedJob(job: Job, fields: Partial<VisitInput>, prefix = ''): Job {
  if (job.location && fields.location === null) throw invalid({ [`${prefix}location`]: 'required' });
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const corrected = { ...job, ...Object.fromEntries(given) };
  if (given.length > 0) refuseFaults(windowFaults(corrected, prefix));
  return corrected;
}

function ownColumns(input: OrderCorrection): OrderAmendments {
  const { service_id, customer_id, reference, paid_at, weight, items, metadata, cash_due, exception_ids } =
    input;
  return {
    ...{ service_id, customer_id, reference, paid_at, weight },
    ...(items !== undefined && { items: json(items ?? []) }),
    ...(metadata !== undefined && { metadata: metadata ?? {} }),
    ...(cash_due !== undefined && { cash_due: cash_due ?? 0 }),
    ...(exception_ids !== undefined && { exception_ids: exception_ids ?? [] }),
  };
}

const pricedOn = (order: OrderRow, { postal_code }: Job): unknown[] => [
  order.weight,
  bookedTimeOf(order),
  order.service_id,
  postal_code,
];

/** Goods on their way back go to the pickup as it now is. */
function returnsTo(jobs: readonly Job[], pickup: Job, fields: Partial<VisitInput>): VisitAmendment[] {
  const door = Object.fromEntries(
    Object.entries(fields).filter(([name]) => name in doorFields && name !== 'note'),
  );
  return pendingJobs(jobs, 'return')
    .filter(({ address_line_1 }) => address_line_1 === pickup.address_line_1)
    .map((job) => ({ job, fields: door }));
}

/** Only a driver's search, or a route, that the correction has outdated starts afresh. */
async function followUp(
  work: Work,
  before: OrderRow,
  order: OrderRow,
  isRetimed: boolean,
  zone: string,
): Promise<OrderRow> {
  if (!['open', 'dispatching'].includes(order.status)) return leaveOtherDay(work, before, order, zone);
  const isSearching = !order.booking_id || order.status === 'dispatching' || order.dispatch_at !== null;
  const startsAfresh = !before.located || (isRetimed && isSearching && order.assign_policy === 'auto');
  return startsAfresh ? startOnPolicy(work, order) : order;
}

async function timesWithinHours(
  work: Work,
  order: OrderRow,
  jobs: readonly Job[],
  { fields, times: given, isWayBack }: Correction,
  zone: string,
): Promise<OrderTimes> {
  const times = given ?? (await correctTimes(work, order, jobs, fields, zone));
  if (isWayBack) return times;
  const [pickup, delivery] = [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')];
  const was = { order, pickup, delivery, times: timesOf(order, jobs) };
  const { service_id = order.service_id, location = delivery.location, job_at } = fields;
  const is = { order: { ...order, service_id }, pickup, delivery: { ...delivery, location }, times };
  const isJobTimeStated = Boolean(job_at) && job_at !== order.job_at && job_at !== times.window_start_at;
  return moveWithinHours(work, was, is, zone, isJobTimeStated);
}

/** Corrects one locked order, and brings its price, its driver's step and its route into line. */
export async function applyCorrection(
  work: Work,
  order: OrderRow,
  correction: Correction,
  zone: string,
): Promise<OrderRow> {
  const { fields, booked_with, geo_warnings, service_area_id } = correction;
  const jobs = await jobsOf(work, order.id);
  const [oldPickup, oldDelivery] = [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')];
  const times = await timesWithinHours(work, order, jobs, correction, zone);
  const pickupFields = { ...fields.pickup, ...times.pickup };
  const deliveryFields = { ...visitFields(fields), ...windowOf(times) };
  const pickup = correctedJob(oldPickup, pickupFields, 'pickup.');
  const delivery = correctedJob(oldDelivery, deliveryFields);
  refuseFaults(contactFaults(delivery));

  // A form sends the pins that it was shown, and an order keeps its distance until one of them really moves.
  const isMoved = !isDeepStrictEqual(
    [oldPickup.location, oldDelivery.location],
    [pickup.location, delivery.location],
  );
  const measured = isMoved
    ? await distanceBetween(work, (await loadTravel(work))(order), pickup.location, delivery.location)
    : undefined;
  const { distance, distance_estimated } = measured ?? order;
  const { job_at, ready_at, deadline_at, deadline_typed } = times;
  const columns = {
    ...ownColumns(fields),
    ...{ job_at, ready_at, deadline_at, deadline_typed, day: localDay(job_at, zone) },
    ...(job_at !== order.job_at && { booked_job_at: correction.isByRecipient ? bookedTimeOf(order) : null }),
    ...{ service_area_id, geo_warnings, distance, distance_estimated, located: distance !== null },
    search_text: orderSearchText({ ...order, ...fields, ...delivery }),
  };
  const visits = [
    { job: oldPickup, fields: pickupFields },
    { job: oldDelivery, fields: deliveryFields },
    ...returnsTo(jobs, oldPickup, pickupFields),
  ];
  const corrected = await amendOrder(work, order, { visits, columns });
  // The safe place or the neighbour was that of the old door.
  if (oldDelivery.leave && keysOf(oldDelivery).house !== keysOf(delivery).house)
    await annotateJob(work, oldDelivery.id, { leave: null });

  const logged = [...Object.keys({ ...fields, ...deliveryFields }), 'job_at', 'ready_at', 'deadline_at'];
  const changes = changesBetween({ ...oldDelivery, ...order }, { ...delivery, ...corrected }, logged);
  const pickup_changes = changesBetween({ ...oldPickup }, { ...pickup }, Object.keys(pickupFields));
  if (Object.keys({ ...changes, ...pickup_changes }).length > 0)
    await logEvent(work, order.id, {
      event_type: 'corrected',
      details: { changes, pickup_changes, booked_with },
    });
  if (isMoved || !isDeepStrictEqual(pricedOn(order, oldDelivery), pricedOn(corrected, delivery)))
    await priceAgain(work, [order.id], measured);

  const stepsBack = [
    ...backOnTheWay(corrected, oldPickup, pickup),
    ...backOnTheWay(corrected, oldDelivery, delivery),
  ];
  if (stepsBack.length > 0) await moveOrders(work, stepsBack);
  const isRetimed =
    collectAt(corrected, pickup.window_start_at) !== collectAt(order, oldPickup.window_start_at);
  return followUp(work, order, await lockOrder(asSystem(work), order.id), isRetimed, zone);
}
