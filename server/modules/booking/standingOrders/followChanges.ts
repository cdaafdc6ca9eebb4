import { isDeepStrictEqual } from 'node:util';
import { isWantedOn, occurrencesOf } from '../../../../domain/booking/standingOrders.ts';
import { repeatedFields, type StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { orderCorrection } from '../../../../domain/orders/input.ts';
import { isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { endOrder } from '../../lifecycle/commands/endOrders.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { correctOrder } from '../orders/correctOrder.ts';
import { zoneOf } from './bookOccurrences.ts';

interface Booked {
  day: string;
  order: OrderRow;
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

/** Its orders that no driver has and whose time has not come, locked. */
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
  for (const { order_id, day } of ahead)
    booked.push({ day, order: await lockOrder(asSystem(work), order_id) });
  return booked.filter(({ order }) => isWaiting(order.status));
}

/** Its day is then free to be booked again. */
async function withdraw(work: Work, { order }: Booked): Promise<void> {
  await endOrder(asSystem(work), order.id, 'cancel');
  await work.db.deleteFrom('standing_occurrences').where('order_id', '=', order.id).execute();
}

export async function withdrawUnwanted(work: Work, standing: StandingOrder): Promise<void> {
  for (const booked of await comingOrders(work, standing))
    if (!isWantedOn(standing, booked.day)) await withdraw(work, booked);
}

/** Corrects the coming orders, or withdraws them for `bookDue` to book afresh. One whose new time has passed is kept. */
export async function passOnChanges(work: Work, saved: StandingOrder, before: StandingOrder): Promise<void> {
  const changed = ORDER_FIELDS.filter((name) => !isDeepStrictEqual(saved[name], before[name]));
  if (changed.length === 0) return;
  const needsBooking = changed.some((name) => !DETAILS.includes(name));
  const correction = parse(
    orderCorrection,
    Object.fromEntries(
      changed.filter((name) => name in orderCorrection.shape).map((name) => [name, saved[name]]),
    ),
  );
  const zone = await zoneOf(work, saved);
  for (const booked of await comingOrders(work, saved)) {
    const isAhead = occurrencesOf(saved, zone, booked.day, 1).some(({ job_at }) => job_at >= work.now);
    if (needsBooking && isAhead) await withdraw(work, booked);
    else await correctOrder(asSystem(work), booked.order, correction);
  }
}
