import type { DriverOption } from '../../../../domain/dispatch/drivers.ts';
import { isOnBoard } from '../../../../domain/orders/lifecycle.ts';
import { FOR_A_LIVE_RUN } from '../../../planning/aims.ts';
import { cheapestInsertion } from '../../../planning/cheapestInsertion.ts';
import { obstacles } from '../../../planning/eligibility.ts';
import { metresToPickup, passedOver } from '../../../planning/rounds/byDistance.ts';
import type { RoundDriver, WaitingOrder } from '../../../planning/rounds/model.ts';
import { arrivalTimes, type Stop } from '../../../planning/routeTiming.ts';
import { loadTravel, type TravelIn } from '../../geo/travel/CityTravel.ts';
import { startFrom, whereIs } from '../../lifecycle/drivers/whereabouts.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { liveDrivers } from '../drivers/liveDrivers.ts';
import { loadRoundDrivers } from './loadRound.ts';
import { loadWaitingOrder } from './waitingOrders.ts';

function optionOf(travelIn: TravelIn, driver: RoundDriver, order: WaitingOrder): DriverOption {
  const start = startFrom(travelIn, driver);
  const route = cheapestInsertion<Stop>(start, driver.route, [order.pickup, order.delivery], FOR_A_LIVE_RUN);
  const arrivals = driver.location ? arrivalTimes(start, route) : [];
  return {
    id: driver.id,
    name: driver.name,
    order_count: driver.order_count,
    is_silent: driver.is_silent,
    metres_away: metresToPickup(driver, order, start.timing),
    pickup_eta_at: arrivals[route.indexOf(order.pickup)] ?? null,
    eta_at: arrivals[route.indexOf(order.delivery)] ?? null,
    obstacles: obstacles(driver, order.demand),
    passed_over: passedOver(driver, order) ?? (order.lapsed.includes(driver.id) ? 'no_answer' : null),
  };
}

/** Goods on board are fetched from their driver, and at once. */
async function fetchedFrom(reading: Reading, order: WaitingOrder, carrier: number): Promise<WaitingOrder> {
  const location = (await whereIs(reading, carrier)) ?? order.pickup.location;
  return { ...order, pickup: { ...order.pickup, location, ready_at: reading.now, window_start_at: null } };
}

/** Each driver whom the reader could give the order to: the eligible first, and of those whoever would deliver it soonest. The silent come last. */
export async function driverOptions(reading: Reading, orderId: number): Promise<DriverOption[]> {
  const { user_id, status } = await readOrder(reading, orderId);
  const waiting = await loadWaitingOrder(reading, orderId);
  if (!waiting) throw conflict('not_located');
  const order = isOnBoard(status) && user_id ? await fetchedFrom(reading, waiting, user_id) : waiting;
  const ids = (await liveDrivers(reading)).map(({ id }) => id).filter((id) => id !== user_id);
  const travelIn = await loadTravel(reading);
  const options = (await loadRoundDrivers(reading, ids)).map((driver) => optionOf(travelIn, driver, order));
  const soonest = (a: DriverOption, b: DriverOption): number =>
    (a.eta_at ?? '9').localeCompare(b.eta_at ?? '9');
  return options.sort(
    (a, b) =>
      Number(a.is_silent) - Number(b.is_silent) ||
      a.obstacles.length - b.obstacles.length ||
      soonest(a, b) ||
      (a.metres_away ?? 0) - (b.metres_away ?? 0),
  );
}
