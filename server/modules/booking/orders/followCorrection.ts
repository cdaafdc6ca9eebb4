// A booking follows its edits: its drops share one pickup, and a way back mirrors the way out.

import { isDeepStrictEqual } from 'node:util';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { firstOfEachDay } from '../../../../domain/orders/booking.ts';
import type { OrderCorrection, VisitInput } from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderTimes } from '../../../../domain/orders/times.ts';
import { areDaysApart, daysLater, daysMoved, wayBackDeadline } from '../../../../domain/orders/times.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { findService } from '../../firm/network/findCompany.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { DOOR_FIELDS, doorOf, jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { lastDropBefore, lockReturnTrip } from '../../lifecycle/moves/followWayOut.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { withLockedOrders } from '../../lifecycle/orders/withLockedOrders.ts';
import type { FieldFault } from '../../platform/refusals/refusal.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import type { Correction } from './applyCorrection.ts';
import { applyCorrection, refuseLateCorrection } from './applyCorrection.ts';
import { timesOf, windowOf } from './correctTimes.ts';

/** An order with its two visits. */
interface Visited {
  order: OrderRow;
  jobs: Job[];
}

type Visit = Partial<VisitInput>;

function differences<T extends object>(before: T, after: T, names: readonly (keyof T)[]): Partial<T> {
  const changed = names.filter((name) => !isDeepStrictEqual(before[name], after[name]));
  return Object.fromEntries(changed.map((name) => [name, after[name]])) as Partial<T>;
}

const isEmpty = (fields: object): boolean => Object.keys(fields).length === 0;

const visitChanges = (
  before: Visited,
  after: Visited,
  kind: 'pickup' | 'delivery',
  names: readonly (keyof Job)[],
): Visit => differences(mainJob(before.jobs, kind), mainJob(after.jobs, kind), names);

/** The refusal of an order that only followed says which it is. */
async function follow(work: Work, order: OrderRow, correction: Correction, zone: string): Promise<void> {
  await applyCorrection(work, order, correction, zone).catch((error: unknown) => {
    const isInvalid = error instanceof Refusal && error.code === 'invalid';
    const fault: FieldFault = ['other_drop_cannot_follow', { number: order.number }];
    throw isInvalid
      ? invalid(Object.fromEntries(Object.keys(error.fields).map((name) => [name, fault])))
      : error;
  });
}

/** Those that have not ended, by id. */
const lockBooking = ({ db }: Work, bookingId: number | null): Promise<OrderRow[]> =>
  db
    .selectFrom('orders')
    .selectAll()
    .where('booking_id', '=', bookingId)
    .where('ended_at', 'is', null)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();

/** What one drop's correction means for the others. Times that only followed its own window are not theirs. */
function sharedPart(before: Visited, after: Visited, given: OrderCorrection): OrderCorrection {
  const typed = (['job_at', 'ready_at', 'service_id'] as const).filter((name) => given[name] !== undefined);
  const pickup = visitChanges(before, after, 'pickup', [
    ...DOOR_FIELDS,
    ...(Object.keys(given.pickup ?? {}) as (keyof Job)[]),
  ]);
  return { ...differences(before.order, after.order, typed), ...(!isEmpty(pickup) && { pickup }) };
}

async function passToDrops(
  work: Work,
  before: Visited,
  after: Visited,
  shared: OrderCorrection,
  backId: number | null,
  zone: string,
): Promise<void> {
  const { place_id } = mainJob(before.jobs, 'pickup');
  const { job_at, ready_at, ...timeless } = shared;
  const service_area_id = shared.pickup?.location ? after.order.service_area_id : undefined;

  async function passTo(turn: Work, other: OrderRow): Promise<void> {
    const jobs = await jobsOf(turn, other.id);
    const pickup = mainJob(jobs, 'pickup');
    if (pickup.status !== 'pending' || pickup.place_id !== place_id) return;
    const days = job_at ? daysMoved(other.job_at, job_at, zone) : 0;
    // One that has been moved to a day of its own keeps its times.
    const fields = areDaysApart(other, before.order)
      ? { ...timeless, pickup: doorOf(shared.pickup) }
      : { ...shared, ...(days !== 0 && windowOf(daysLater(timesOf(other, jobs), days, zone))) };
    await follow(turn, other, { fields, service_area_id, booked_with: after.order.number }, zone);
  }

  const ids = idsOf(await lockBooking(work, after.order.booking_id)).filter(
    (id) => id !== after.order.id && id !== backId,
  );
  await withLockedOrders(work, ids, async (orders, turn) => {
    for (const other of orders) await passTo(turn, other);
    return orders;
  });
}

/** A drop-off needs an email or a phone, and a pickup does not. */
const asDropOff = (pickup: Visit = {}): Visit =>
  Object.fromEntries(
    Object.entries(doorOf(pickup)).filter(([name, value]) => value || !['email', 'phone'].includes(name)),
  );

/** Undefined if they stay as they are. */
async function wayBackTimes(
  work: Work,
  back: Visited,
  out: OrderRow,
  zone: string,
): Promise<OrderTimes | undefined> {
  const days = daysMoved(back.order.job_at, out.job_at, zone);
  const times = daysLater(timesOf(back.order, back.jobs), days, zone);
  const isOwn = times.deadline_typed || times.window_end_at;
  if (isOwn) return days === 0 ? undefined : times;
  const deadline_at = wayBackDeadline(out, await findService(work, out.service_id));
  return { ...times, job_at: out.job_at, deadline_at };
}

async function passToWayBack(
  work: Work,
  before: Visited,
  after: Visited,
  { fields: shared, isByRecipient }: Correction,
  lastBefore: OrderRow | undefined,
  zone: string,
): Promise<void> {
  const trip = await lockReturnTrip(work, after.order);
  if (!trip || !lastBefore) return;
  const back = { order: trip.back, jobs: await jobsOf(work, trip.back.id) };
  const last = await lockOrder(asSystem(work), lastBefore.id);
  const isUncollected = mainJob(back.jobs, 'pickup').status === 'pending';
  const pickup =
    isUncollected && last.id === after.order.id ? visitChanges(before, after, 'delivery', DOOR_FIELDS) : {};
  const fields = {
    ...asDropOff(shared.pickup),
    ...(!isEmpty(pickup) && { pickup }),
    ...(isUncollected && 'service_id' in shared && { service_id: shared.service_id }),
  };
  const isRetimed = isUncollected && !isEmpty(differences(lastBefore, last, ['job_at', 'deadline_at']));
  const times = isRetimed ? await wayBackTimes(work, back, last, zone) : undefined;
  if (isEmpty(fields) && !times) return;
  const service_area_id = shared.pickup?.location ? after.order.service_area_id : undefined;
  const correction = {
    fields,
    times: times ?? timesOf(back.order, back.jobs),
    service_area_id,
    isByRecipient,
  };
  await follow(work, back.order, { ...correction, booked_with: after.order.number, isWayBack: true }, zone);
}

/** The way out ends at the same door, so until it has ended it follows a correction of that. */
async function passToWayOut(work: Work, before: Visited, after: Visited, zone: string): Promise<void> {
  const fields = asDropOff(visitChanges(before, after, 'pickup', DOOR_FIELDS));
  const lastDropId = isEmpty(fields) ? null : await lastDropBefore(work, after.order);
  const last = lastDropId && (await lockOrder(asSystem(work), lastDropId));
  if (!last || hasEnded(last.status)) return;
  refuseLateCorrection(work, mainJob(await jobsOf(work, last.id), 'pickup'));
  await follow(work, last, { fields, booked_with: after.order.number }, zone);
}

/** Drops that have parted, or whose search went to another day with one of them, must not wait for ever. */
async function keepSearching(work: Work, bookingId: number | null): Promise<void> {
  const orders = (await lockBooking(work, bookingId)).filter(({ status }) => status !== 'on_hold');
  const isIdle = ({ status, dispatch_at, marketplace }: OrderRow): boolean =>
    status === 'open' && !dispatch_at && !marketplace;
  for (const first of firstOfEachDay(orders))
    if (orders.every((order) => areDaysApart(order, first) || isIdle(order)))
      await startOnPolicy(work, first);
}

/** Corrects a locked order, and then the rest of its booking. */
export async function correctWithBooking(
  work: Work,
  order: OrderRow,
  correction: Correction,
  zone: string,
): Promise<OrderRow> {
  if (!order.booking_id) return applyCorrection(work, order, correction, zone);
  const booking = await work.db
    .selectFrom('bookings')
    .selectAll()
    .where('id', '=', order.booking_id)
    .executeTakeFirstOrThrow();
  const lastDropId = (await lockReturnTrip(work, order))?.lastDropId;
  const lastBefore = lastDropId ? await lockOrder(asSystem(work), lastDropId) : undefined;
  const before = { order, jobs: await jobsOf(work, order.id) };
  const after = {
    order: await applyCorrection(work, order, correction, zone),
    jobs: await jobsOf(work, order.id),
  };
  if (order.id === booking.return_order_id) await passToWayOut(work, before, after, zone);
  else {
    const shared = sharedPart(before, after, correction.fields);
    if (!isEmpty(shared)) await passToDrops(work, before, after, shared, booking.return_order_id, zone);
    await passToWayBack(work, before, after, { ...correction, fields: shared }, lastBefore, zone);
  }
  if (after.order.job_at !== order.job_at) await keepSearching(work, order.booking_id);
  return lockOrder(asSystem(work), order.id);
}
