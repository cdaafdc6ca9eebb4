import { range } from '../../domain/collections/lists.ts';
import { seededRandom } from '../../domain/collections/random.ts';
import { finishPlan } from '../../server/planning/routes/finishPlan.ts';
import { newMatrix, UNREACHABLE, visitsOf } from '../../server/planning/routes/problem.ts';
import { searchRoutes } from '../../server/planning/routes/searchRoutes.ts';

/** Places along one road, `gap` seconds and ten times as many metres apart. */
function straightRoad(size, gap = 100) {
  const durations = newMatrix(size).map((_, cell) => gap * Math.abs(Math.floor(cell / size) - (cell % size)));
  return { van: { size, durations, distances: durations.map((seconds) => seconds * 10) } };
}

export const van = (more, id = 1) => ({ id, profile: 'van', start: 0, end: 0, ...more });
export const drop = (id, more, stop) => ({ id, delivery: { place: id, ...stop }, ...more });
export const drops = (...ids) => ids.map((order) => ({ order, kind: 'delivery' }));
export const problemOf = (orders, vehicles) => ({ orders, vehicles, travel: straightRoad(10) });
export const solve = (problem, iterations = 2000) =>
  finishPlan(problem, searchRoutes(problem, { seed: 1, iterations }).sequences);
export const ordersOn = (route) => route.visits.map(({ order }) => order);

/** The features that take the search off its fast path. */
const NOT_PLAIN =
  'setup breaks reloads pairs pickups takeBack available locked groups balance favours bikes speed perMetre'.split(
    ' ',
  );

/** A problem with a random mix of every feature, on matrices that are asymmetric and break the triangle rule. */
export function randomProblem(seed, mostOrders = 25) {
  const random = seededRandom(Math.imul(seed, 0x9e3779b1));
  const upTo = (most) => Math.floor(random() * (most + 1));
  const rates = new Map();
  // Each feature is wholly absent from some problems, so that the search's short cuts are tested too.
  const isPlain = random() < 0.3;
  const maybe = (feature, make) => {
    if (!rates.has(feature))
      rates.set(feature, random() < 0.5 || (isPlain && NOT_PLAIN.includes(feature)) ? 0 : random());
    return random() < rates.get(feature) ? make() : undefined;
  };
  const size = 2 + upTo(mostOrders);
  const windows = () => {
    let time = upTo(1500);
    const later = () => (time += upTo(900));
    return range(0, isPlain ? 0 : upTo(2)).map(() => [later(), later()]);
  };
  const amount = () => [upTo(6), upTo(3)];
  const stop = () => ({
    place: upTo(size - 1),
    setup: maybe('setup', () => upTo(200)),
    service: upTo(60),
    windows: maybe('windows', windows),
  });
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
      range(0, upTo(1)).map((id) => ({
        id,
        duration: upTo(300),
        windows: windows(),
        unlessDone: maybe('unlessDone', () => true),
      })),
    ),
    maxStops: maybe('maxStops', () => upTo(8)),
    maxDrivingTime: maybe('maxDriving', () => upTo(1500)),
    maxDistance: maybe('maxDistance', () => upTo(1500)),
    fixedCost: maybe('fixed', () => upTo(1000)),
    costPerMetre: maybe('perMetre', random),
    maxReloads: undefined,
    reloadService: maybe('reloadService', () => upTo(200)),
    extraWork: maybe('extraWork', () => upTo(600)),
    locked: undefined,
    lockedFirst: undefined,
  }));
  const orders = range(1, 1 + upTo(mostOrders)).map((id) => ({
    id,
    ...(maybe('pairs', () => ({ pickup: stop(), delivery: stop() })) ??
      maybe('pickups', () => ({ pickup: stop() })) ?? {
        delivery: stop(),
        takeBack: maybe('takeBack', amount),
        availableAt: maybe('available', () => upTo(2500)),
      }),
    amount: amount(),
    skills: maybe('skills', () => [upTo(1)]),
    favours: maybe('favours', () => [{ vehicle: 1 + upTo(vehicles.length), saves: upTo(500) }]),
    priority: maybe('priority', () => upTo(100)),
    vehicle: random() < 0.2 ? maybe('tied', () => 1 + upTo(vehicles.length - 1)) : undefined,
  }));
  for (const [index, vehicle] of vehicles.entries()) {
    vehicle.locked = maybe('locked', () => orders.slice(2 * index, 2 * index + 2).flatMap(visitsOf));
    vehicle.lockedFirst = vehicle.locked && maybe('lockedFirst', () => upTo(2));
    if (vehicle.start !== undefined) vehicle.maxReloads = maybe('reloads', () => upTo(3));
  }
  const shuffled = (list) =>
    list
      .map((item) => [random(), item])
      .sort((a, b) => a[0] - b[0])
      .map(([, item]) => item);
  const locked = vehicles.flatMap((vehicle) => vehicle.locked ?? []).map(({ order }) => order);
  const free = shuffled(orders.filter(({ id }) => !locked.includes(id)));
  const groups = range(0, 3).flatMap(
    () =>
      maybe('groups', () => {
        const members = free.splice(0, 2 + upTo(2));
        const listed = members.flatMap(visitsOf).filter(() => random() < 0.7);
        return { orders: members.map(({ id }) => id), sequence: maybe('sequence', () => listed) };
      }) ?? [],
  );
  // Anything at all: unknown orders and vehicles, an order twice, half a pair, and reloads that may not be made.
  const anyRoute = (vehicle) => ({
    vehicle,
    visits: shuffled([...orders, { id: 999, delivery: {} }])
      .slice(0, upTo(8))
      .flatMap(visitsOf)
      .slice(upTo(1)),
    reloads: [upTo(8), upTo(8)],
  });
  return {
    ...{ orders, vehicles, groups, travel: { van: profile(), bike: profile() } },
    start: maybe('start', () => range(1, vehicles.length + 1).map(anyRoute)),
    balance: maybe('balance', () => true),
  };
}
