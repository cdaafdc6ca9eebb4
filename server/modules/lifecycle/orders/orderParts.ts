import { sql } from 'kysely';
import type { OrderParts } from '../../../../domain/orders/parts.ts';
import { fullName } from '../../../db/expressions.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { eventsOf, withoutUndone } from '../events/events.ts';
import { parcelsOf } from '../goods/custody.ts';
import { jobsOf } from '../goods/jobs.ts';

/** What an order is made of, as far as the reader may see it. The caller has checked that they see the order. */
export async function partsOf(reading: Reading, orderId: number): Promise<OrderParts> {
  const { db, actor } = reading;
  const lines = await db
    .selectFrom('money_lines')
    .selectAll()
    .select(
      sql<
        string | null
      >`(select ${fullName('users')} from users where id = user_id and ${may(actor, 'orders', 'read_driver')})`.as(
        'user_name',
      ),
    )
    .where('order_id', '=', orderId)
    .orderBy('id')
    .execute();
  const events = await eventsOf(reading, orderId);
  const jobs = await jobsOf(reading, orderId);
  return {
    // A handover is a further pickup, whose contact is the first driver.
    jobs: jobs.filter((job) => job.main || job.kind !== 'pickup' || may(actor, 'orders', 'read_driver')),
    parcels: await parcelsOf(reading, orderId),
    money_lines: lines.filter((line) => line.kind !== 'pay' || may(actor, 'orders', 'read_pay')),
    timeline: withoutUndone(events).flatMap(({ order_status, occurred_at }) =>
      order_status ? [{ order_status, occurred_at }] : [],
    ),
  };
}
