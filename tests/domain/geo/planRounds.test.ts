import { describe, expect, test } from 'vitest';
import { range } from '../../../domain/collections/lists.ts';
import { Checker } from '../../../server/planning/routes/check/Checker.ts';
import { validateProblem } from '../../../server/planning/routes/validateProblem.ts';
import { drop, drops, ordersOn, problemOf, solve, van } from '../../support/planProblems.ts';

const check = (problem, sequence) => new Checker(problem).route({ vehicle: 1, ...sequence });
const timesOf = ({ steps }) => steps.map(({ kind, arrival }) => [kind, arrival]);
const workOf = ({ steps }) => steps.at(-1).arrival - steps[0].arrival;

test('a setup is spent once for stops at one place', () => {
  const orders = range(1, 3).map((id) => drop(id, {}, { place: 2, setup: 100, service: 10 }));
  const [route] = solve(problemOf(orders, [van({ shift: [0, 530] })])).routes;
  expect(route.steps.map(({ setup, service }) => [setup, service])).toEqual([
    [0, 0],
    [100, 110],
    [0, 10],
    [0, 10],
    [0, 0],
  ]);
});

describe('reloads', () => {
  const orders = [drop(1, { amount: [2], availableAt: 50 }), drop(2, { amount: [2], availableAt: 900 })];

  test('a trip leaves when it is loaded and its goods are ready', () => {
    const sequence = { visits: drops(1, 2), reloads: [1] };
    const route = check(
      problemOf(orders, [van({ capacity: [2], maxReloads: 1, reloadService: 60 })]),
      sequence,
    );
    expect(route.violations).toEqual([]);
    expect(timesOf(route)).toEqual([
      ['start', 50],
      ['delivery', 150],
      ['reload', 250],
      ['delivery', 1100],
      ['end', 1300],
    ]);
    expect(check(problemOf(orders, [van()]), sequence).violations).toMatchObject([
      { rule: 'max_reloads', by: 1 },
    ]);
  });

  test('an urgent order does not wait for goods that come later', () => {
    const urgent = [drop(1, {}, { windows: [[0, 500]] }), orders[1]];
    expect(solve(problemOf(urgent, [van({ maxReloads: 1 })])).routes).toMatchObject([
      { visits: drops(1, 2), reloads: [1] },
    ]);
    expect(solve(problemOf(urgent, [van()])).unplanned).toMatchObject([{ reason: 'no_room' }]);
  });

  test('a locked route keeps the reloads that it starts with', () => {
    const vehicle = van({ capacity: [2], maxReloads: 1, locked: drops(2, 1), lockedFirst: 2 });
    const start = [{ vehicle: 1, visits: drops(2, 1), reloads: [1] }];
    expect(solve({ ...problemOf(orders, [vehicle]), start }).routes).toMatchObject([
      { ...start[0], violations: [] },
    ]);
  });
});

test.each([
  ['has ended', drop(5), false],
  ['is still out', drop(6), true],
  ['sets out afterwards', drop(6, { availableAt: 1001 }), false],
])('a break unless done, on a route that %s', (_, order, isTaken) => {
  const breaks = [{ id: 1, duration: 60, windows: [[900, 1000]], unlessDone: true }];
  const [route] = solve(problemOf([order], [van({ breaks })])).routes;
  expect(route.steps.some(({ kind }) => kind === 'break')).toBe(isTaken);
});

describe('a group', () => {
  const orders = range(1, 4).map((id) => drop(id, { amount: [1] }));

  test('stays on one vehicle, in its sequence', () => {
    const vans = [1, 2].map((id) => van({ capacity: [2], end: undefined }, id));
    const problem = { ...problemOf(orders, vans), groups: [{ orders: [1, 4], sequence: drops(4, 1) }] };
    expect(solve(problem).routes.map(ordersOn).sort()).toEqual([
      [2, 3],
      [4, 1],
    ]);
    for (const visits of [drops(1, 4), drops(4)])
      expect(check(problem, { visits }).violations).toMatchObject([{ rule: 'group' }]);
  });

  test('is left out whole, with what it lacks', () => {
    const vans = [van({ capacity: [1] }), van({ capacity: [2] }, 2)];
    const { unplanned } = solve({ ...problemOf(orders, vans), groups: [{ orders: [1, 2, 3] }] });
    expect(unplanned).toEqual(
      [1, 2, 3].map((order) => ({ order, reason: 'over_capacity', by: 1, dimension: 0 })),
    );
  });
});

test('a favour wins where it saves more than it costs, and is not in the cost', () => {
  const vans = [van(), van({ fixedCost: 100 }, 2)];
  const planFor = (saves) => solve(problemOf([drop(1, { favours: [{ vehicle: 2, saves }] })], vans));
  expect(planFor(99)).toMatchObject({ cost: 200, routes: [{ vehicle: 1 }] });
  expect(planFor(101)).toMatchObject({ cost: 300, routes: [{ vehicle: 2 }] });
});

test('planning again takes in a new order and leaves the rest alone', () => {
  const orders = range(1, 7).map((id) => drop(id, { amount: [1] }));
  const vans = range(1, 4).map((id) => van({ capacity: [3] }, id));
  const start = [
    { vehicle: 2, visits: drops(6, 7, 5) },
    { vehicle: 4, visits: drops(4, 3, 2) },
  ];
  expect(solve({ ...problemOf(orders, vans), start }).routes).toMatchObject([{ visits: drops(1) }, ...start]);
});

test('balance uses every vehicle, and counts work outside the route', () => {
  const orders = range(1, 24).map((id) => drop(id, {}, { place: 1, service: 600 }));
  const vans = [van(), van({ fixedCost: 1e7 }, 2), van({ extraWork: 1800 }, 3), van({ maxStops: 3 }, 4)];
  const { routes } = solve({ ...problemOf(orders, vans), balance: true });
  expect(routes.map(workOf)).toEqual([5000, 5000, 3200, 2000]);
});

test.each([
  ['no start to reload at', problemOf([drop(1)], [van({ start: undefined, maxReloads: 1 })])],
  ['has a pickup', problemOf([drop(1, { pickup: { place: 2 }, availableAt: 5 })], [van()])],
  ['a setup', problemOf([drop(1, {}, { setup: -1 })], [van()])],
  ['in a group already', { ...problemOf([drop(1)], [van()]), groups: [{ orders: [1] }, { orders: [1] }] }],
  [
    'not its own',
    { ...problemOf([drop(1), drop(2)], [van()]), groups: [{ orders: [1], sequence: drops(2) }] },
  ],
  [
    'locked whole',
    { ...problemOf([drop(1), drop(2)], [van({ locked: drops(1) })]), groups: [{ orders: [1, 2] }] },
  ],
])('a problem is refused with "%s"', (cause, problem) => {
  expect(() => validateProblem(problem)).toThrow(cause);
});

test('balance gives each block of the day as many vehicles as its work needs', () => {
  const block = (count, first, opens) =>
    range(first, first + count - 1).map((id) =>
      drop(id, {}, { place: 1 + (id % 3), service: 300, windows: [[opens, opens + 7200]] }),
    );
  const orders = [...block(12, 1, 0), ...block(36, 13, 14_400), ...block(24, 49, 28_800)];
  const vans = range(1, 6).map((id) => van({}, id));
  const days = solve({ ...problemOf(orders, vans), balance: true }, 40_000).routes.map(workOf);
  expect(days).toHaveLength(6);
  expect(Math.max(...days) / Math.min(...days)).toBeLessThan(1.25);
});
