import { sql } from 'kysely';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import type { Fix } from '../../../../domain/geo/positions.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { WIDEST_ARRIVAL_RADIUS } from '../../../../domain/settings/dispatch.ts';
import { addMinutes, type Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { eventsOf } from '../../lifecycle/events/events.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrders.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { IS_IN_HAND } from '../../lifecycle/orders/todaysOrders.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { ignoreLock } from '../../platform/work/pastLocks.ts';
import { type Reading, reading, transactOnce } from '../../platform/work/work.ts';

/** Whether the trail was near from `since` on: at its last point before then, and at every one after. */
async function hasStayed(
  { db }: App,
  driverId: number,
  since: Instant,
  isNear: (point: Point) => boolean,
): Promise<boolean> {
  const trail = await db
    .selectFrom('positions')
    .select(['lat', 'lng'])
    .where('user_id', '=', driverId)
    .where(
      sql<boolean>`recorded_at >= (select max(recorded_at) from positions where user_id = ${driverId} and recorded_at <= ${since})`,
    )
    .execute();
  return trail.length > 0 && trail.every(isNear);
}

async function wasUndone(app: App, orderId: number): Promise<boolean> {
  const log = await eventsOf(reading(app, null), orderId);
  return Boolean(log.findLast(({ order_status }) => order_status)?.details.undone);
}

/** A stop that a driver is on the way to. */
export type ApproachedStop = Pick<
  OrderRow,
  'id' | 'status' | 'status_at' | 'user_id' | 'city_id' | 'company_id' | 'place_id'
> &
  Pick<Job, 'kind' | 'location'>;

export const headingsOf = ({ db }: Reading, driverIds: readonly number[]): Promise<ApproachedStop[]> =>
  db
    .selectFrom('orders')
    .innerJoin('jobs', 'jobs.order_id', 'orders.id')
    .select(['orders.id', 'orders.status', 'status_at', 'orders.user_id', 'city_id', 'company_id'])
    .select(['orders.place_id', 'kind', 'location'])
    .where(isAnyOf('orders.user_id', driverIds))
    .where(
      sql<boolean>`${IS_IN_HAND} and jobs.status = 'pending' and orders.status = jobs.kind || '_started'`,
    )
    .execute();

/** Takes the "arrived" step if the driver has reached the stop. It follows the position's own transaction. */
export async function arriveAt(
  app: App,
  { location, kind, ...order }: ApproachedStop,
  fix: Fix,
): Promise<void> {
  const driverId = order.user_id;
  if (!driverId || !location || order.status_at > fix.recorded_at) return;
  if (metresBetween(fix, location) > WIDEST_ARRIVAL_RADIUS) return;
  const settings = await settingsFor(app, order);
  const radius =
    kind === 'pickup' ? settings.auto_pickup_arrived_radius : settings.auto_delivery_arrived_radius;
  const isNear = (point: Point): boolean => radius > 0 && metresBetween(point, location) <= radius;
  const since = addMinutes(fix.recorded_at, -settings.auto_geo_event_minutes);
  if (!isNear(fix) || !(await hasStayed(app, driverId, since, isNear))) return;
  // A driver who has said "not here yet" is believed until they have been further off.
  if ((await wasUndone(app, order.id)) && (await hasStayed(app, driverId, order.status_at, isNear))) return;
  // The position is stored whatever becomes of this, and the next one tries again.
  await transactOnce(app, null, async (work) => {
    const current = await lockOrder(work, order.id);
    if (current.status !== order.status || current.user_id !== driverId) return;
    const move = { report: { occurred_at: fix.recorded_at }, details: { by_position: true } };
    await moveOrder(work, current, kind === 'pickup' ? 'pickup_arrived' : 'delivery_arrived', move);
  }).catch(ignoreLock);
}
