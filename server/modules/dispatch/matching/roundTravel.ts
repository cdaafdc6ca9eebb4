import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { groupBy, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import { doorSeconds } from '../../../../domain/geo/pace.ts';
import { spotOf } from '../../../../domain/geo/points.ts';
import { modeOf } from '../../../../domain/geo/travel.ts';
import type { Choice } from '../../../planning/rounds/decideRound.ts';
import { type LikelyLeg, likelyLegs } from '../../../planning/rounds/likelyLegs.ts';
import type { KnownLegs, Round, RoundDriver, RoundTravel } from '../../../planning/rounds/model.ts';
import type { Stop } from '../../../planning/routeTiming.ts';
import { withOrders } from '../../../planning/sequencing.ts';
import { elapsed } from '../../../runtime/elapsed.ts';
import { loadTravel, type TravelIn } from '../../geo/travel/CityTravel.ts';
import type { RoadTimes } from '../../geo/travel/RoadTimes.ts';
import { WantedLegs } from '../../geo/travel/WantedLegs.ts';
import { startFrom } from '../../lifecycle/drivers/whereabouts.ts';
import type { FetchingFirst, Reading } from '../../platform/work/work.ts';

/** What the router has not said by then goes by the estimate in this round, and is asked for in the next. */
const LONGEST_LEARNING_MS = 1100;
const LONGEST_PLACING_MS = 100;

type RoadsOf = (driver: RoundDriver) => RoadTimes | null;

async function learnLegs(byWeight: readonly LikelyLeg[][], roadsOf: RoadsOf): Promise<void> {
  const until = elapsed() + LONGEST_LEARNING_MS;
  for (const legs of byWeight) {
    const learning = [...groupBy(legs, ({ driver }) => roadsOf(driver))].map(([roads, own]) => {
      const wanted = new WantedLegs();
      for (const { from, to } of own) wanted.add(from, to);
      return roads?.learn(wanted.rows, until - elapsed());
    });
    await Promise.all(learning);
    if (elapsed() >= until) return;
  }
}

function knownOf(wanted: readonly LikelyLeg[], roadsOf: RoadsOf): RoundTravel['legs'] {
  const legs: RoundTravel['legs'] = {};
  for (const { driver, from, to } of wanted) {
    const roads = roadsOf(driver);
    const leg = roads?.knownLeg(from, to) ?? roads?.knownLeg(to, from);
    if (!leg) continue;
    const known: KnownLegs = legs[modeOf(driver)] ?? new Map();
    legs[modeOf(driver)] = known.set(
      spotOf(from),
      (known.get(spotOf(from)) ?? new Map()).set(spotOf(to), leg),
    );
  }
  return legs;
}

function withDoorTimes(
  { orders, drivers }: Omit<Round, 'travel'>,
  travelIn: TravelIn,
): Pick<Round, 'orders' | 'drivers'> {
  const timed = <S extends Stop>(stop: S, where: Parameters<TravelIn>[0]): S => ({
    ...stop,
    service_seconds: doorSeconds(travelIn(where).pace, stop),
  });
  return {
    orders: orders.map((order) => ({
      ...order,
      pickup: timed(order.pickup, order.demand),
      delivery: timed(order.delivery, order.demand),
    })),
    drivers: drivers.map((driver) => ({ ...driver, route: driver.route.map((stop) => timed(stop, driver)) })),
  };
}

/** Adds how long things take, as the matcher's thread can ask nobody. */
export async function withTravel(reading: Reading, round: Omit<Round, 'travel'>): Promise<Round> {
  const travelIn = await loadTravel(reading);
  const roads = new Map(round.drivers.map((driver) => [driver, travelIn(driver).roadsFor(driver)]));
  const roadsOf: RoadsOf = (driver) => valueAt(roads, driver);
  const wanted = round.drivers.some(roadsOf) ? likelyLegs(round.orders, round.drivers) : [];
  await learnLegs(wanted, roadsOf);
  const motions = new Map(round.drivers.map((driver) => [driver.id, travelIn(driver).motionOf(driver)]));
  return {
    ...round,
    ...withDoorTimes(round, travelIn),
    travel: { motions, legs: knownOf(wanted.flat(), roadsOf) },
  };
}

/** A driver who accepts never waits for the router, so the legs that will place the order on their route are asked for now. */
export async function learnPlaces(from: Reading, round: Round, offers: readonly Choice[]): Promise<void> {
  const [orders, drivers] = [keyedById(round.orders), keyedById(round.drivers)];
  const pairs = offers.flatMap(({ order_id, drivers: asked }) =>
    asked.map(({ id }) => ({ driver: valueAt(drivers, id), order: valueAt(orders, order_id) })),
  );
  const crowded = [...groupBy(pairs, ({ driver }) => driver)].filter(
    ([{ route }, own]) => route.length + own.length > 1,
  );
  if (crowded.length === 0 || Object.keys(round.travel.legs).length === 0) return;
  const fetching: Promise<unknown>[] = [];
  // Each fetch starts once all that is lacking has been noted.
  const trying: FetchingFirst = {
    ...from,
    fetchFirst: (fetch) => void fetching.push(setImmediate(from).then(fetch)),
  };
  const travelIn = await loadTravel(trying);
  for (const [driver, own] of crowded)
    withOrders<Stop>(
      startFrom(travelIn, driver),
      driver.route,
      own.map(({ order }) => [order.pickup, order.delivery]),
    );
  // The next round does not wait for the rest.
  await Promise.race([Promise.all(fetching), sleep(LONGEST_PLACING_MS, undefined, { ref: false })]);
}
