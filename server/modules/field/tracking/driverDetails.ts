import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { TrackingDetails } from '../../../../domain/field/tracking.ts';
import { hasEnded, hasReached } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { routeOf } from '../../lifecycle/runs/stops.ts';
import type { Reading } from '../../platform/work/work.ts';

type DriverDetails = Pick<
  TrackingDetails,
  'driver_first_name' | 'stops_before' | 'driver_location' | 'driver_seen_at'
>;

/**
 * A driver may take stops out of turn. The one that they are at, or have set out for, is then the next. Of several
 * it is the latest, as a driver may leave a door unserved and go on to another.
 */
function asDriven(route: RouteStop[]): RouteStop[] {
  const turn = ({ kind, order_status }: RouteStop): number => {
    if (order_status === `${kind}_arrived`) return 0;
    return order_status === `${kind}_started` ? 1 : 2;
  };
  const underWay = route.filter((stop) => turn(stop) < 2);
  underWay.sort((a, b) => b.status_at.localeCompare(a.status_at) || turn(a) - turn(b));
  return [...underWay, ...route.filter((stop) => turn(stop) === 2)];
}

async function stopsBefore(reading: Reading, order: OrderRow, driverId: number): Promise<number | null> {
  if (!hasReached(order.status, 'pickup_done') || hasEnded(order.status)) return null;
  const route = (await routeOf(reading, driverId)).filter(
    ({ kind, order_status }) => kind === 'return' || order_status !== 'on_hold',
  );
  const turn = asDriven(route).findIndex(
    ({ kind, order_id }) => kind === 'delivery' && order_id === order.id,
  );
  return turn < 0 ? null : turn;
}

/** The position is left out while the driver serves anyone else, as it would show where those people live. */
export async function driverDetails(reading: Reading, order: OrderRow): Promise<DriverDetails> {
  if (!order.user_id) return { driver_first_name: null, stops_before: null };
  const { first_name, location, recorded_at } = await reading.db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select(['first_name', 'location', 'recorded_at'])
    .where('id', '=', order.user_id)
    .executeTakeFirstOrThrow();
  const stops_before = await stopsBefore(reading, order, order.user_id);
  return {
    driver_first_name: first_name,
    stops_before,
    ...(stops_before === 0 &&
      location &&
      recorded_at && { driver_location: location, driver_seen_at: recorded_at }),
  };
}
