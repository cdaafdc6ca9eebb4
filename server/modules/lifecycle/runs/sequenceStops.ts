import { sql } from 'kysely';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { sequenceAfresh, withStops } from '../../../planning/sequencing.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockDriver } from '../drivers/driverState.ts';
import { sequenceBooking } from '../moves/followBooking.ts';
import { retimeRoute, startOf } from './retimeRoute.ts';
import { routeOf } from './stops.ts';

/** Gives one run's open stops this order. Done stops are shown as they were made, so their numbers do not matter. */
export async function saveSequence(work: Work, stops: readonly RouteStop[]): Promise<void> {
  await sql`update stops set sequence = placed.sequence
    from unnest(${stops.map(({ id }) => id)}::int[]) with ordinality as placed (id, sequence)
    where stops.id = placed.id`.execute(work.db);
  if (stops[0]) work.announce('runs', stops[0].run_id);
}

/** A sequence that a person asked for keeps their name, to tell a colleague whose own reordering it overtook. */
export async function saveChosenSequence(work: Work, stops: readonly RouteStop[]): Promise<void> {
  await saveSequence(work, stops);
  const runIds = stops.map(({ run_id }) => run_id);
  await work.db
    .updateTable('runs')
    .set({ reordered_by: work.actor?.name ?? null })
    .where(isAnyOf('id', runIds))
    .execute();
}

/** Moves an order's new stops from the end of the run to their cheapest places. */
export async function placeOrderStops(
  work: Work,
  driverId: number,
  runId: number,
  orderId: number,
): Promise<void> {
  const stops = (await routeOf(work, driverId)).filter((stop) => stop.run_id === runId);
  const others = stops.filter((stop) => stop.order_id !== orderId);
  if (others.length === 0) return;
  const added = stops.filter((stop) => stop.order_id === orderId);
  await saveSequence(work, withStops(await startOf(work, driverId), others, added));
}

/** Drops any hand-set order of the driver's remaining stops. A booking's own sequence is put back. */
export async function recalculateRoute(work: Work, driverId: number): Promise<void> {
  await lockDriver(work, driverId);
  const route = await routeOf(work, driverId);
  const start = await startOf(work, driverId);
  for (const runId of new Set(route.map((stop) => stop.run_id))) {
    await saveChosenSequence(
      work,
      sequenceAfresh(
        start,
        route.filter((stop) => stop.run_id === runId),
      ),
    );
  }
  const booked = work.db
    .selectFrom('orders')
    .selectAll()
    .distinctOn('booking_id')
    .where('user_id', '=', driverId);
  for (const order of await booked.where(sql<boolean>`live and booking_id is not null`).execute())
    await sequenceBooking(work, order);
  await retimeRoute(work, driverId);
}
