import type { Detour } from '../../../planning/detour.ts';
import { detourFor } from '../../../planning/detour.ts';
import { type Candidate, hasRoomFor, isSuited } from '../../../planning/eligibility.ts';
import type { RoundDriver } from '../../../planning/rounds/model.ts';
import type { Stop } from '../../../planning/routeTiming.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { startFrom } from '../../lifecycle/drivers/whereabouts.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadWaitingOrder } from '../matching/waitingOrders.ts';

export interface DriverDetour extends Detour {
  driver: Candidate;
  /** The run that they are making, if any. */
  runId: number | undefined;
}

/** Those of the drivers who may carry the order and have room for it, the cheapest first. Goods on a van are fetched `from` it, and may be going back `to` a site. */
export async function detoursOf(
  reading: Reading,
  orderId: number,
  drivers: RoundDriver[],
  { from, to }: { from?: Stop['location']; to?: Stop['location'] } = {},
): Promise<DriverDetour[]> {
  const order = await loadWaitingOrder(reading, orderId);
  if (!order) throw conflict('not_located');
  const able = drivers.filter((driver) => isSuited(driver, order.demand) && hasRoomFor(driver, order.demand));
  const travelIn = await loadTravel(reading);
  const pickup = {
    ...order.pickup,
    location: from ?? order.pickup.location,
    ready_at: from ? reading.now : (order.pickup.ready_at ?? reading.now),
    ...(from && { window_start_at: null }),
  };
  const delivery = to
    ? { ...order.delivery, kind: 'return' as const, location: to, window_start_at: null }
    : order.delivery;
  return able
    .map((driver) => {
      const { route } = driver;
      const runId = route[0]?.run_id;
      const start = startFrom(travelIn, driver);
      const stops = route.filter((stop) => stop.run_id === runId);
      return { driver, runId, ...detourFor(start, stops, [pickup, delivery]) };
    })
    .sort((a, b) => a.cost - b.cost);
}
