import { sql } from 'kysely';
import { groupBy, idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { bookingSequence } from '../../../../domain/orders/booking.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { seconds } from '../../../planning/routeTiming.ts';
import { loadByLoad, sequenceAfresh } from '../../../planning/sequencing.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockDriver } from '../drivers/driverState.ts';
import { startOf, startOfRun } from '../drivers/whereabouts.ts';
import type { NewOrderEvent } from '../events/events.ts';
import { logEvents } from '../events/events.ts';
import type { Change } from './change.ts';
import { changing } from './change.ts';
import { routeOf } from './stops.ts';
import { saveSequence } from './writeStops.ts';

/** Reorders the booking's stops among the places that they already hold on the run. */
export async function sequenceBooking(
  change: Change,
  { booking_id, run_id, user_id, city_id }: OrderRow,
): Promise<void> {
  const booking = await change.db
    .selectFrom('bookings')
    .selectAll()
    .where('id', '=', booking_id)
    .executeTakeFirstOrThrow();
  const stops = await change.db
    .selectFrom('stops')
    .innerJoin('jobs', 'jobs.id', 'stops.job_id')
    .innerJoin('orders', 'orders.id', 'stops.order_id')
    .select(['stops.id', 'stops.sequence', 'stops.order_id', 'jobs.kind', 'jobs.location'])
    .where('orders.booking_id', '=', booking_id)
    .where('stops.run_id', '=', run_id)
    .where('stops.status', '=', 'open')
    .where('jobs.kind', '!=', 'return')
    .orderBy('stops.sequence')
    .execute();
  const { at, timing } = await startOfRun(change, { user_id, city_id, starts_at: null, done_count: 0 });
  const farness = (from: Point, to: Point): number => timing.tripSeconds(from, to, seconds(at));
  const ids = idsOf(bookingSequence(stops, booking.in_sequence, booking.return_order_id, farness));
  await sql`update stops set sequence = placed.sequence
    from unnest(${ids}::int[], ${stops.map(({ sequence }) => sequence)}::int[]) as placed (id, sequence)
    where stops.id = placed.id and ${isAnyOf('stops.id', ids)}`.execute(change.db);
  if (run_id) change.unsettled.runIds.add(run_id);
}

type PlacedStop = Pick<RouteStop, 'id' | 'run_id' | 'order_id'> & { place: number };

function placesOn({ db }: Work, runIds: number[]): Promise<PlacedStop[]> {
  return db
    .selectFrom('stops')
    .select(['id', 'run_id', 'order_id'])
    .select(sql<number>`row_number() over (partition by run_id order by sequence)`.as('place'))
    .where(isAnyOf('run_id', runIds))
    .where('status', '=', 'open')
    .orderBy('sequence')
    .execute();
}

/** Each order that has a stop in a new place, with the last such stop. */
function reorderings(before: PlacedStop[], after: PlacedStop[]): NewOrderEvent[] {
  const former = keyedById(before);
  const moved = after.filter(({ id, place }) => former.get(id)?.place !== place);
  return [...new Map(moved.map((stop) => [stop.order_id, stop])).values()].map(
    ({ id, order_id, run_id, place }) => ({
      order_id,
      event_type: 'stops_reordered',
      details: { run_id, stop_place: { before: former.get(id)?.place ?? place, after: place } },
    }),
  );
}

/**
 * A sequence that a person asked for is logged, and keeps their name, to tell a colleague whose own reordering it
 * overtook. The bookings of `booked` then get their own sequence back.
 */
export function saveChosenSequence(
  work: Work,
  stops: readonly RouteStop[],
  booked: readonly OrderRow[] = [],
): Promise<void> {
  const runIds = [...new Set(stops.map(({ run_id }) => run_id))];
  return changing(work, async (change) => {
    const before = await placesOn(change, runIds);
    await saveSequence(change, stops);
    for (const order of booked) await sequenceBooking(change, order);
    await work.db
      .updateTable('runs')
      .set({ reordered_by: work.actor?.name ?? null })
      .where(isAnyOf('id', runIds))
      .execute();
    await logEvents(change, reorderings(before, await placesOn(change, runIds)));
  });
}

/** Drops any hand-set order of the driver's remaining stops. A booking's own sequence is put back. */
export async function recalculateRoute(work: Work, driverId: number): Promise<void> {
  await lockDriver(work, driverId);
  const start = await startOf(work, driverId);
  const runs = groupBy(await routeOf(work, driverId), ({ run_id }) => run_id);
  const booked = await work.db
    .selectFrom('orders')
    .selectAll()
    .distinctOn('booking_id')
    .where('user_id', '=', driverId)
    .where(sql<boolean>`live and booking_id is not null`)
    .execute();
  await saveChosenSequence(
    work,
    [...runs.values()].flatMap((stops) =>
      stops.some(({ scheduled_at }) => scheduled_at)
        ? loadByLoad(start, stops, sequenceAfresh)
        : sequenceAfresh(start, stops),
    ),
    booked,
  );
}
