import type { DriverOption } from '../../../domain/drivers.ts';
import { metresBetween } from '../../../domain/geo.ts';
import { obstacles } from '../../planning/eligibility.ts';
import type { Reading } from '../../work.ts';
import { liveDrivers } from '../drivers/liveDrivers.ts';
import { readOrder } from '../orders/orderSource.ts';
import { settingsFor } from '../settings/settingsFor.ts';
import { demandOf, loadCandidates } from './candidates.ts';

/** Each driver whom the reader could give the order to: the eligible first, and the nearest of those first. */
export async function driverOptions(reading: Reading, orderId: number): Promise<DriverOption[]> {
  const order = await readOrder(reading, orderId);
  const demand = await demandOf(reading, order, await settingsFor(reading, order));
  const ids = (await liveDrivers(reading)).map(({ id }) => id).filter((id) => id !== order.user_id);

  const options = (await loadCandidates(reading, ids)).map((driver) => ({
    id: driver.id,
    name: driver.name,
    order_count: driver.order_count,
    metres_away:
      driver.location &&
      order.pickup_location &&
      Math.round(metresBetween(driver.location, order.pickup_location)),
    obstacles: obstacles(driver, demand),
  }));
  const farness = ({ metres_away }: DriverOption): number => metres_away ?? Number.MAX_SAFE_INTEGER;
  return options.sort((a, b) => a.obstacles.length - b.obstacles.length || farness(a) - farness(b));
}
