import { sql } from 'kysely';
import { metresBetween, type Point } from '../../../domain/geo.ts';
import { addMinutes, type Instant } from '../../../domain/instants.ts';
import type { Fix } from '../../../domain/positions.ts';
import { WIDEST_ARRIVAL_RADIUS } from '../../../domain/settings/dispatch.ts';
import type { App } from '../../app.ts';
import { transact } from '../../work.ts';
import { moveOrder } from '../orders/moveOrder.ts';
import { lockOrder } from '../orders/orderRows.ts';
import { settingsFor } from '../settings/settingsFor.ts';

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

/** Takes the "arrived" step for a driver who is on the way to a stop and has reached it. It follows the position's own transaction. */
export async function arriveByPosition(app: App, driverId: number, fix: Fix): Promise<void> {
  const heading = await app.db
    .selectFrom('orders')
    .innerJoin('jobs', 'jobs.order_id', 'orders.id')
    .select(['orders.id', 'orders.status', 'city_id', 'company_id', 'orders.place_id', 'kind', 'location'])
    .where('orders.user_id', '=', driverId)
    .where(sql<boolean>`live and jobs.status = 'pending' and orders.status = jobs.kind || '_started'`)
    .where('status_at', '<=', fix.recorded_at)
    .execute();

  for (const { location, kind, ...order } of heading) {
    if (!location || metresBetween(fix, location) > WIDEST_ARRIVAL_RADIUS) continue;
    const settings = await settingsFor(app, order);
    const radius =
      kind === 'pickup' ? settings.auto_pickup_arrived_radius : settings.auto_delivery_arrived_radius;
    const isNear = (point: Point): boolean => radius > 0 && metresBetween(point, location) <= radius;
    const since = addMinutes(fix.recorded_at, -settings.auto_geo_event_minutes);
    if (!isNear(fix) || !(await hasStayed(app, driverId, since, isNear))) continue;
    await transact(app, null, async (work) => {
      const current = await lockOrder(work, order.id);
      if (current.status !== order.status || current.user_id !== driverId) return;
      const move = { report: { occurred_at: fix.recorded_at }, details: { by_position: true } };
      await moveOrder(work, current, kind === 'pickup' ? 'pickup_arrived' : 'delivery_arrived', move);
    });
  }
}
