import { readFileSync } from 'node:fs';
import { range } from '../../../domain/collections/lists.ts';
import { seededRandom } from '../../../domain/collections/random.ts';
import { newMatrix } from '../../../server/planning/routes/problem.ts';

const HOUR = 3600;
const many = (count, vehicle) => range(1, count).map(() => vehicle);

/** Each gives its vehicles, and what it adds to a plain delivery. */
const DAYS = {
  'mixed fleet': () => [
    [
      ...many(2, { capacity: [400], fixedCost: 2400 }),
      ...many(4, { capacity: [200], fixedCost: 1300 }),
      ...many(8, { capacity: [80], fixedCost: 400, speedFactor: 1.2 }),
    ],
    () => ({}),
  ],
  limits: () => [
    [
      ...many(4, { capacity: [250], maxStops: 35, maxDistance: 30_000 }),
      ...many(4, { capacity: [150], maxDrivingTime: 2400 }),
      ...many(4, { capacity: [100], maxStops: 15, maxDistance: 45_000 }),
    ],
    () => ({}),
  ],
  'windows, breaks': (upTo) => [
    range(1, 10).map((id) => ({
      capacity: [id % 2 ? 250 : 120],
      fixedCost: id % 2 ? 900 : 500,
      shift: [0, 8 * HOUR],
      breaks: [{ id: 1, duration: 1800, windows: [[3 * HOUR, 4.5 * HOUR]] }],
    })),
    (place) => {
      const opens = upTo(6) * HOUR;
      return { delivery: { place, service: 300, windows: [[opens, opens + (1 + upTo(1)) * HOUR]] } };
    },
  ],
  'skills, depots': (upTo) => [
    range(1, 10).map((id) => ({
      start: id % 3,
      end: id % 2 ? id % 3 : undefined,
      capacity: [120 + 20 * id, 30],
      skills: [id % 3, id % 4],
      shift: [0, 3 * HOUR],
    })),
    () => ({ amount: [1 + upTo(9), 1], skills: upTo(3) ? [] : [upTo(3)] }),
  ],
  pairs: (upTo) => [
    range(1, 8).map((id) => ({ capacity: [id % 2 ? 40 : 20], shift: [0, 5 * HOUR], maxStops: 40 })),
    (place) => {
      const opens = upTo(3) * HOUR;
      if (place % 2) return null;
      return {
        pickup: { place: place - 1, service: 120, windows: [[opens, opens + HOUR]] },
        delivery: { place, service: 120, windows: [[opens, opens + 2 * HOUR]] },
      };
    },
  ],
  'too few vans': (upTo) => [
    range(1, 4).map((id) => ({ capacity: [150 + 30 * id], shift: [0, 2.5 * HOUR], maxDistance: 40_000 })),
    () => ({ priority: upTo(4) ? 0 : 10 }),
  ],
};

/** A square matrix of road times, whose first place is the depot. */
export function readRoads(file) {
  const { seconds: durations, metres: distances } = JSON.parse(readFileSync(file, 'utf8'));
  const size = durations.length;
  const matrix = (rows) =>
    newMatrix(size).map((_, cell) => Math.round(rows[Math.floor(cell / size)][cell % size]));
  return { road: { size, durations: matrix(durations), distances: matrix(distances) } };
}

const VAN = { profile: 'road', start: 0, end: 0 };

/** Each seed gives other loads, windows and skills. */
export function roadProblems(travel, seed) {
  const { size } = travel.road;
  return Object.entries(DAYS).map(([name, make], index) => {
    const random = seededRandom(index + 1 + (seed - 1) * 1_000_003);
    const upTo = (most) => Math.floor(random() * (most + 1));
    const [fleet, detailsAt] = make(upTo);
    const orders = range(1, size - 1).flatMap((place) => {
      const details = detailsAt(place);
      return details
        ? { id: place, amount: [1 + upTo(9)], delivery: { place, service: 120 }, ...details }
        : [];
    });
    const vehicles = fleet.map((vehicle, id) => ({ id, ...VAN, ...vehicle }));
    return { name, problem: { orders, vehicles, travel } };
  });
}

export const oneVan = (travel) => ({
  orders: range(1, travel.road.size - 1).map((place) => ({ id: place, delivery: { place } })),
  vehicles: [{ id: 1, ...VAN }],
  travel,
});

/** Six drivers with lunch breaks and vans of three sizes. Two to five minutes at each door, and a window at one in five. */
export function rotaDay(travel, drops, seed) {
  const random = seededRandom(Math.imul(seed, 0x9e3779b1));
  const upTo = (most) => Math.floor(random() * (most + 1));
  const orders = range(1, drops).map((id) => {
    const opens = upTo(Math.floor(drops / 100)) * HOUR;
    const windows = upTo(4) === 0 ? [[opens, opens + 2 * HOUR]] : undefined;
    return {
      id,
      amount: [1 + upTo(9)],
      delivery: { place: 1 + upTo(travel.road.size - 2), service: 120 + upTo(180), windows },
    };
  });
  const vehicles = range(1, 6).map((id) => ({
    ...{ id, ...VAN, shift: [0, 9 * HOUR] },
    capacity: [Math.round(drops * [0.9, 1.3, 2][id % 3])],
    breaks: [{ id: 1, duration: 1800, windows: [[3 * HOUR, 4.5 * HOUR]], unlessDone: true }],
  }));
  return { orders, vehicles, travel };
}
