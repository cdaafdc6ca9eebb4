import { isDeepStrictEqual } from 'node:util';
import { isWantedOn, occurrencesOf } from '../../../../domain/booking/standingOrders.ts';
import { repeatedFields, type StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { orderCorrection } from '../../../../domain/orders/input.ts';
import { isToCollect, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { endOrder } from '../../lifecycle/commands/endOrders.ts';
import { countParcels } from '../../lifecycle/goods/reviseParcels.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { correctOrder } from '../orders/correctOrder.ts';
import { zoneOf } from './bookOccurrences.ts';

interface Booked {
  day: string;
  order: OrderRow;
  /** It is on a planned route, and has not been collected. */
  isPlanned: boolean;
}

const ORDER_FIELDS = ['company_id', 'job_time', ...Object.keys(repeatedFields)] as (keyof StandingOrder)[];
/** These change neither the price nor the route, so the order can keep its number and tracking link. */
const DETAILS = [
  'first_name',
  'last_name',
  'email',
  'phone',
  'address_line_2',
  'note',
  'reference',
  'cash_due',
];

/** Its orders whose time has not come, and that no driver has unless by a planned route, locked. */
async function comingOrders(work: Work, standing: StandingOrder): Promise<Booked[]> {
  const ahead = await work.db
    .selectFrom('standing_occurrences')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select(['order_id', 'standing_occurrences.day'])
    .where('standing_order_id', '=', standing.id)
    .where('job_at', '>', work.now)
    .orderBy('order_id')
    .execute();
  const booked: Booked[] = [];
  for (const { order_id, day } of ahead) {
    const order = await lockOrder(asSystem(work), order_id);
    const planned = work.db
      .selectFrom('runs')
      .select('id')
      .where('id', '=', order.run_id)
      .where('kind', '=', 'planned');
    const isUncollected = isWaiting(order.status) || isToCollect(order.status);
    booked.push({ day, order, isPlanned: isUncollected && Boolean(await planned.executeTakeFirst()) });
  }
  return booked.filter(({ order, isPlanned }) => isPlanned || isWaiting(order.status));
}

/** Its day is then free to be booked again. */
async function withdraw(work: Work, { order }: Booked): Promise<void> {
  await endOrder(asSystem(work), order.id, 'cancel');
  await work.db.deleteFrom('standing_occurrences').where('order_id', '=', order.id).execute();
}

export async function withdrawUnwanted(work: Work, standing: StandingOrder): Promise<void> {
  for (const booked of await comingOrders(work, standing))
    if (isWaiting(booked.order.status) && !isWantedOn(standing, booked.day)) await withdraw(work, booked);
}

/** A route loads at one site, so no correction can move its orders to another. */
function refuseUnplanning(coming: readonly Booked[], changed: readonly string[]): void {
  const numbers = coming.filter(({ isPlanned }) => isPlanned).map(({ order }) => order.number);
  if (numbers.length > 0 && (changed.includes('place_id') || changed.includes('company_id')))
    throw conflict('standing_order_planned', { numbers: numbers.join(', ') });
}

/**
 * Corrects the coming orders, or withdraws them for `bookDue` to book afresh. One is always kept if it is planned,
 * has been moved to another day, or its new time has passed.
 */
export async function passOnChanges(work: Work, saved: StandingOrder, before: StandingOrder): Promise<void> {
  const changed = ORDER_FIELDS.filter((name) => !isDeepStrictEqual(saved[name], before[name]));
  if (changed.length === 0) return;
  const coming = await comingOrders(work, saved);
  refuseUnplanning(coming, changed);
  const needsBooking = changed.some((name) => !DETAILS.includes(name));
  const correctable = changed.filter(
    (name) => name in orderCorrection.shape && (name !== 'location' || saved.location),
  );
  const correction = parse(
    orderCorrection,
    Object.fromEntries(correctable.map((name) => [name, saved[name]])),
  );
  const zone = await zoneOf(work, saved);
  for (const booked of coming) {
    const { order, day, isPlanned } = booked;
    const due = occurrencesOf(saved, zone, day, 1).find(
      ({ job_at }) => job_at >= work.now && day === order.day,
    );
    if (needsBooking && due && !isPlanned) {
      await withdraw(work, booked);
      continue;
    }
    const job_at = changed.includes('job_time') ? due?.job_at : undefined;
    const corrected = await correctOrder(asSystem(work), order, { ...correction, ...(job_at && { job_at }) });
    if (changed.includes('parcels')) await countParcels(asSystem(work), corrected, saved.parcels);
  }
}
