import { describe, expect, test } from 'vitest';
import { range } from '../../../domain/collections/lists.ts';
import { planRoutes } from '../../../server/modules/geo/planner/planRoutes.ts';
import { Checker } from '../../../server/planning/routes/check/Checker.ts';
import { UNREACHABLE } from '../../../server/planning/routes/problem.ts';
import { searchRoutes } from '../../../server/planning/routes/searchRoutes.ts';
import { drop, drops, ordersOn, problemOf, randomProblem, solve, van } from '../../support/planProblems.ts';

describe('the checker', () => {
  test('times a sequence, with its waiting, its break and its loads', () => {
    const orders = [
      drop(2, { amount: [3], takeBack: [1] }, { service: 50, windows: [[500, 600]] }),
      drop(6, { amount: [2] }),
    ];
    const vehicle = van({
      capacity: [5],
      fixedCost: 7,
      breaks: [{ id: 9, duration: 60, windows: [[700, 800]] }],
    });
    const route = new Checker(problemOf(orders, [vehicle])).route({ vehicle: 1, visits: drops(2, 6) });
    expect(route).toMatchObject({ cost: 1207, driving: 1200, distance: 12_000, violations: [] });
    expect(route.steps.map(({ kind, arrival, load }) => [kind, arrival, ...load])).toEqual([
      ['start', 300, 5],
      ['delivery', 500, 3],
      ['break', 700, 3],
      ['delivery', 1010, 1],
      ['end', 1610, 1],
    ]);
  });

  test('finds a pair out of order, an order on two routes, and a lock that was moved', () => {
    const orders = [drop(1), drop(2), drop(3, { pickup: { place: 4 } })];
    const checker = new Checker(problemOf(orders, [van({ locked: drops(1, 2) }), van({}, 2)]));
    const { violations } = checker.plan([
      { vehicle: 1, visits: drops(2, 1) },
      { vehicle: 2, visits: [...drops(1, 3), { order: 3, kind: 'pickup' }] },
    ]);
    expect(violations.map(({ rule, order }) => [rule, order])).toEqual([
      ['locked', 2],
      ['pair', 3],
      ['repeated', 1],
    ]);
  });
});

test.each([
  ['skills', undefined, {}, drop(5, { skills: [1] })],
  ['over_capacity', 1, { capacity: [9, 2] }, drop(5, { amount: [1, 3] })],
  ['time_window', 1, {}, drop(5, {}, { windows: [[0, 499]] })],
  ['shift', 1, { shift: [0, 999] }, drop(5)],
  ['max_distance', 1, { maxDistance: 9999 }, drop(5)],
  ['max_driving_time', 1, { maxDrivingTime: 999 }, drop(5)],
  ['max_stops', 1, { maxStops: 1 }, drop(5, { pickup: { place: 1 } })],
  ['unreachable', undefined, {}, drop(9)],
])('%s is both a violation and a reason to leave an order out', (rule, by, limits, order) => {
  const problem = problemOf([order], [van(limits)]);
  problem.travel.van.durations[9] = UNREACHABLE;
  expect(solve(problem).unplanned).toEqual([
    { order: order.id, reason: rule, by, dimension: rule === 'over_capacity' ? 1 : undefined },
  ]);
  const visits = [...(order.pickup ? [{ order: order.id, kind: 'pickup' }] : []), ...drops(order.id)];
  const { violations } = new Checker(problem).route({ vehicle: 1, visits });
  expect(violations.map((violation) => [violation.rule, violation.by])).toEqual([[rule, by]]);
});

test('with too few vehicles, priority counts first, then the number served, then cost', () => {
  const orders = range(1, 8).map((id) =>
    drop(id, { amount: [id === 1 ? 3 : 1], priority: id === 8 ? 1 : 0 }),
  );
  const { routes, unplanned } = solve(problemOf(orders, [van({ capacity: [4] })]));
  expect(ordersOn(routes[0])).toHaveLength(4);
  expect(ordersOn(routes[0])).toContain(8);
  expect(unplanned).toContainEqual({ order: 1, reason: 'no_room' });
});

test('one large vehicle is chosen where two small ones would cost more', () => {
  const orders = range(1, 8).map((id) => drop(id, { amount: [1] }));
  const small = { capacity: [4], fixedCost: 5000 };
  const plan = solve(
    problemOf(orders, [van(small), van(small, 2), van({ capacity: [8], fixedCost: 9000 }, 3)]),
  );
  expect(plan).toMatchObject({ cost: 10_600, routes: [{ vehicle: 3 }] });
});

test('a late order goes between locked stops, but never before those locked first', () => {
  const vehicle = van({ end: undefined, locked: drops(5, 2, 8), lockedFirst: 2 });
  expect(
    ordersOn(
      solve(
        problemOf(
          [2, 3, 5, 8].map((id) => drop(id)),
          [vehicle],
        ),
      ).routes[0],
    ),
  ).toEqual([5, 2, 3, 8]);
});

describe('in threads', () => {
  test('a seed and a number of iterations repeat exactly', async () => {
    const run = () => planRoutes(randomProblem(3, 60), { iterations: 500, seed: 9, threads: 2 });
    expect(await run()).toEqual(await run());
  });

  test.each([
    ['plain', {}],
    ['with reloads', { maxReloads: 1 }],
  ])('a large problem, %s, is shared out and put together whole', async (_, more) => {
    const orders = range(1, 420).map((id) => drop(id, { amount: [1 + (id % 3)] }, { place: 1 + (id % 9) }));
    const vans = range(1, 50).map((id) => van({ capacity: [id % 2 ? 20 : 25], ...more }, id));
    const run = (iterations) => planRoutes(problemOf(orders, vans), { iterations, threads: 3 });
    const plan = await run(1000);
    expect(plan.unplanned).toEqual([]);
    expect(plan.cost).toBeLessThan(searchRoutes(problemOf(orders, vans), { seed: 1, iterations: 0 }).price);
    expect(await run(1000)).toEqual(plan);
  });

  test('cancelling gives the best plan so far', async () => {
    const cancel = new AbortController();
    const problem = problemOf(
      range(1, 9).map((id) => drop(id)),
      [van()],
    );
    const options = { seconds: 3600, threads: 1, signal: cancel.signal, onProgress: () => cancel.abort() };
    expect(await planRoutes(problem, options)).toMatchObject({ cost: 1800, unplanned: [] });
  });

  test('a problem that makes no sense is refused', async () => {
    await expect(planRoutes(problemOf([drop(10)], [van()]))).rejects.toThrow('outside the matrix');
  });
});
