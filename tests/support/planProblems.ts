import { range } from '../../domain/collections/lists.ts';
import { seededRandom } from '../../domain/collections/random.ts';
import { newMatrix, UNREACHABLE, visitsOf } from '../../server/planning/routes/problem.ts';

/** Places along one road, `gap` seconds and ten times as many metres apart. */
export function straightRoad(size, gap = 100) {
  const durations = newMatrix(size).map((_, cell) => gap * Math.abs(Math.floor(cell / size) - (cell % size)));
  return { van: { size, durations, distances: durations.map((seconds) => seconds * 10) } };
}

/** A problem with a random mix of every feature, on matrices that are asymmetric and break the triangle rule. */
export function randomProblem(seed, mostOrders = 25) {
  const random = seededRandom(Math.imul(seed, 0x9e3779b1));
  const upTo = (most) => Math.floor(random() * (most + 1));
  const rates = new Map();
  // Each feature is wholly absent from some problems, so that the search's short cuts are tested too.
  const maybe = (feature, make) => {
    if (!rates.has(feature)) rates.set(feature, random() < 0.5 ? 0 : random());
    return random() < rates.get(feature) ? make() : undefined;
  };
  const size = 2 + upTo(mostOrders);
  const windows = () => {
    let time = upTo(1500);
    const later = () => (time += upTo(900));
    return range(0, upTo(2)).map(() => [later(), later()]);
  };
  const amount = () => [upTo(6), upTo(3)];
  const stop = () => ({ place: upTo(size - 1), service: upTo(60), windows: maybe('windows', windows) });
  const matrix = () => newMatrix(size).map((_, cell) => (cell % (size + 1) ? 1 + upTo(400) : 0));
  const profile = () => ({
    size,
    durations: matrix().map(
      (seconds) => (seconds && random() < 0.2 && maybe('gaps', () => UNREACHABLE)) || seconds,
    ),
    distances: matrix(),
    costs: maybe('costs', matrix),
  });

  const vehicles = range(1, 1 + upTo(4)).map((id) => ({
    id,
    profile: maybe('bikes', () => 'bike') ?? 'van',
    start: maybe('openStart', () => true) ? undefined : upTo(1),
    end: maybe('openEnd', () => true) ? undefined : upTo(1),
    speedFactor: maybe('speed', () => 0.5 + random()),
    capacity: maybe('capacity', () => [5 + upTo(20), 3 + upTo(10)]),
    skills: maybe('hasSkills', () => [upTo(1)]),
    shift: maybe('shift', () => [upTo(500), 1500 + upTo(3000)]),
    breaks: maybe('breaks', () =>
      range(0, upTo(1)).map((id) => ({ id, duration: upTo(300), windows: windows() })),
    ),
    maxStops: maybe('maxStops', () => upTo(8)),
    maxDrivingTime: maybe('maxDriving', () => upTo(1500)),
    maxDistance: maybe('maxDistance', () => upTo(1500)),
    fixedCost: maybe('fixed', () => upTo(1000)),
    costPerMetre: maybe('perMetre', random),
    locked: undefined,
    lockedFirst: undefined,
  }));
  const orders = range(1, 1 + upTo(mostOrders)).map((id) => ({
    id,
    ...(maybe('pairs', () => ({ pickup: stop(), delivery: stop() })) ??
      maybe('pickups', () => ({ pickup: stop() })) ?? {
        delivery: stop(),
        takeBack: maybe('takeBack', amount),
      }),
    amount: amount(),
    skills: maybe('skills', () => [upTo(1)]),
    priority: maybe('priority', () => upTo(100)),
    vehicle: random() < 0.2 ? maybe('tied', () => 1 + upTo(vehicles.length - 1)) : undefined,
  }));
  for (const [index, vehicle] of vehicles.entries()) {
    vehicle.locked = maybe('locked', () => orders.slice(2 * index, 2 * index + 2).flatMap(visitsOf));
    vehicle.lockedFirst = vehicle.locked && upTo(2);
  }
  return { orders, vehicles, travel: { van: profile(), bike: profile() } };
}
