import { type Expression, type SqlBool, sql } from 'kysely';
import { idsOf, sum, valueAt } from '../../../../domain/collections/lists.ts';
import type { Offer, OpenInvitation } from '../../../../domain/field/driverDay.ts';
import { hourlyRate, planOn } from '../../../../domain/money/payPlans.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { claimableOrderIds } from '../../dispatch/matching/marketplace.ts';
import { dayOfWork, payOfOrders, payPlansOf } from '../../lifecycle/money/payPlans.ts';
import type { Reading } from '../../platform/work/work.ts';

const MOST_LISTED = 20;

/** The orders that meet `condition`, as one piece of work. Of a drop-off it gives the postcode, where there is one, and not the door. */
async function summarise(
  reading: Reading,
  driverId: number,
  condition: Expression<SqlBool>,
): Promise<Omit<Offer, 'id' | 'expires_at'>[]> {
  const orders = await reading.db
    .selectFrom('orders')
    .innerJoin('jobs as pickup', (join) =>
      join.on(sql<boolean>`pickup.order_id = orders.id and pickup.main and pickup.kind = 'pickup'`),
    )
    .innerJoin('jobs as delivery', (join) =>
      join.on(sql<boolean>`delivery.order_id = orders.id and delivery.main and delivery.kind = 'delivery'`),
    )
    .leftJoin('places', 'places.id', 'pickup.place_id')
    .select(['orders.id', 'distance', 'currency', 'deadline_at', 'pickup.location as pickup_location'])
    .select([
      sql<string>`coalesce(places.name, pickup.address_line_1)`.as('pickup'),
      sql<string>`coalesce(delivery.postal_code, delivery.address_line_1)`.as('drop_off'),
    ])
    .select(dayOfWork(reading).as('day'))
    .where('ended_at', 'is', null)
    .where(condition)
    .orderBy('deadline_at')
    .execute();
  const pay = await payOfOrders(reading, driverId, idsOf(orders));
  const plans = (await payPlansOf(reading, [driverId]))(driverId);
  return orders.slice(0, 1).map(({ id: _id, day, ...first }) => ({
    ...first,
    order_count: orders.length,
    distance: sum(orders.map(({ distance }) => distance ?? 0)),
    pay: sum(orders.map(({ id }) => valueAt(pay, id).toCome)),
    hourly_rate: hourlyRate(planOn(plans, day)),
  }));
}

const withItsBooking = (orderId: number): Expression<SqlBool> =>
  sql`orders.id in (select ${orderId}::int union select id from orders where booking_id = (select booking_id from orders where id = ${orderId}))`;

export async function describeInvitation(
  reading: Reading,
  driverId: number,
  { id, expires_at, order_id, run_id }: OpenInvitation,
): Promise<Offer[]> {
  const work = await summarise(
    reading,
    driverId,
    order_id ? withItsBooking(order_id) : isAnyOf('orders.run_id', [run_id]),
  );
  return work.map((summary) => ({ ...summary, id, expires_at }));
}

export async function marketplaceOffers(reading: Reading, driverId: number): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const id of (await claimableOrderIds(reading, driverId)).slice(0, MOST_LISTED)) {
    for (const summary of await summarise(reading, driverId, withItsBooking(id)))
      offers.push({ ...summary, id, expires_at: null });
  }
  return offers;
}
