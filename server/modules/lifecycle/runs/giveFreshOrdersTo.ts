import { sql } from 'kysely';
import { isWaiting } from '../../../../domain/orders/lifecycle.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { withOrders } from '../../../planning/withOrders.ts';
import type { Work } from '../../platform/work/work.ts';
import { liveRunOf } from './giveJobsTo.ts';
import { startOf } from './retimeRoute.ts';
import { saveSequence } from './sequenceStops.ts';
import { routeOf } from './stops.ts';

/** Of these orders, those that wait alone and on no run, with just their own pickup and drop-off still to make. */
export async function freshOrderIds({ db }: Work, orders: readonly OrderRow[]): Promise<Set<number>> {
  const ids = orders
    .filter(
      ({ status, run_id, booking_id, via_place_id }) =>
        isWaiting(status) && !run_id && !booking_id && !via_place_id,
    )
    .map(({ id }) => id);
  const { rows } = await sql<{ order_id: number }>`select order_id from jobs where ${isAnyOf('order_id', ids)}
    group by order_id having bool_and(main and status = 'pending' and user_id is null)`.execute(db);
  return new Set(rows.map(({ order_id }) => order_id));
}

/** `giveJobsTo` for many fresh orders, in a number of queries that does not grow with them. */
export async function giveFreshOrdersTo(
  work: Work,
  orders: readonly [OrderRow, ...OrderRow[]],
  driverId: number,
): Promise<number> {
  const ids = orders.map(({ id }) => id);
  const runId = await liveRunOf(work, driverId, orders[0]);
  await sql`with given as (update jobs set user_id = ${driverId} where ${isAnyOf('order_id', ids)} returning id, order_id, kind)
    insert into stops (run_id, job_id, order_id, sequence)
    select ${runId}, id, order_id,
      (select coalesce(max(sequence), 0) from stops where run_id = ${runId}) + row_number() over (order by kind <> 'pickup')
    from given`.execute(work.db);

  const stops = (await routeOf(work, driverId)).filter((stop) => stop.run_id === runId);
  const others = stops.filter((stop) => !ids.includes(stop.order_id));
  const added = ids.map((id) => stops.filter((stop) => stop.order_id === id));
  await saveSequence(work, withOrders(await startOf(work, driverId), others, added));
  return runId;
}
