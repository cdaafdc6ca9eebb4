import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { GivenUp, OrderWithParcels, WorkInHand } from '../../../../domain/dispatch/workInHand.ts';
import { fullName } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { WorkOwner } from './inHandOf.ts';
import { inHandOf } from './inHandOf.ts';

/** As many as one batch takes. */
const MOST_LISTED = 1000;

/** Those that meet `condition` and that the reader may see. */
export function ordersWithParcels(
  { db, actor }: Reading,
  condition: RawBuilder<boolean>,
): Promise<OrderWithParcels[]> {
  const nameOf = (id: string): RawBuilder<string | null> =>
    sql`(select ${fullName('users')} from users where id = ${sql.ref(id)})`;
  return db
    .selectFrom('orders')
    .select(['id', 'number', 'company_id', 'status'])
    .select([
      sql<string>`(select address_line_1 from jobs where order_id = orders.id and main and kind = 'delivery')`.as(
        'address_line_1',
      ),
      sql<string | null>`(select ${nameOf('jobs.user_id')} from jobs
        where order_id = orders.id and kind = 'pickup' and not main and status = 'pending' limit 1)`.as(
        'taker_name',
      ),
      sql<
        OrderWithParcels['parcels']
      >`(select json_agg(json_build_object('barcode', barcode, 'holder', holder, 'holder_name',
          coalesce(${nameOf('parcels.holder_user_id')}, (select name from places where id = holder_place_id))) order by id)
        from parcels where order_id = orders.id)`.as('parcels'),
    ])
    .where(condition)
    .where(inScope(actor, 'orders'))
    .orderBy('id')
    .limit(MOST_LISTED)
    .execute();
}

export function givenUpBy({ db }: Reading, driverId: number): Promise<GivenUp[]> {
  return db
    .selectFrom('tickets')
    .innerJoin('orders', 'orders.id', 'tickets.order_id')
    .select([
      'tickets.id as ticket_id',
      'orders.id as order_id',
      'number',
      sql<string>`coalesce(subject, '')`.as('barcodes'),
    ])
    .where(sql<boolean>`driver_id = ${driverId} and tickets.status = 'open' and kind = 'goods_given_up'`)
    .orderBy('tickets.id')
    .execute();
}

export async function openRunIdsOf({ db }: Reading, driverId: number): Promise<number[]> {
  const runs = db
    .selectFrom('runs')
    .select('id')
    .where('user_id', '=', driverId)
    .where('ended_at', 'is', null);
  return idsOf(await runs.orderBy('id').execute());
}

export async function readWorkInHand(reading: Reading, owner: WorkOwner, id: number): Promise<WorkInHand> {
  const condition = inHandOf[owner](id);
  const all = reading.db.selectFrom('orders').select(sql<number>`count(*)`.as('count')).where(condition);
  return {
    ...(await all.executeTakeFirstOrThrow()),
    orders: await ordersWithParcels(reading, condition),
    run_ids: owner === 'users' ? await openRunIdsOf(reading, id) : [],
    given_up: owner === 'users' ? await givenUpBy(reading, id) : [],
  };
}
