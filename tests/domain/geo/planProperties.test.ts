import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Checker } from '../../../server/planning/routes/check/Checker.ts';
import { finishPlan } from '../../../server/planning/routes/finishPlan.ts';
import { visitsOf } from '../../../server/planning/routes/problem.ts';
import { searchRoutes } from '../../../server/planning/routes/searchRoutes.ts';
import { validateProblem } from '../../../server/planning/routes/validateProblem.ts';
import { randomProblem } from '../../support/planProblems.ts';

const forSeeds = (numRuns, holds) =>
  fc.assert(fc.property(fc.noBias(fc.nat()), holds), { seed: 5, numRuns, endOnFailure: true });

test('every plan passes the checker, and holds each order once or says why not', () => {
  forSeeds(400, (seed) => {
    const problem = randomProblem(seed);
    validateProblem(problem);
    const { sequences } = searchRoutes(problem, { seed, iterations: 200 });
    const checker = new Checker(problem);
    const ofLocks = problem.vehicles.flatMap(
      ({ id, locked = [] }) => checker.route({ vehicle: id, visits: locked }).violations,
    );
    expect(ofLocks).toEqual(expect.arrayContaining(checker.plan(sequences).violations));

    const plan = finishPlan(problem, sequences);
    const planned = plan.routes.flatMap((route) => [...new Set(route.visits.map((visit) => visit.order))]);
    const all = [...planned, ...plan.unplanned.map(({ order }) => order)].sort((a, b) => a - b);
    expect(all).toEqual(problem.orders.map(({ id }) => id));
  });
});

test('no order is left out that the checker would let onto a route', () => {
  forSeeds(150, (seed) => {
    const problem = randomProblem(seed, 8);
    const { sequences } = searchRoutes(problem, { seed, iterations: 1500 });
    const checker = new Checker(problem);
    for (const { order } of finishPlan(problem, sequences).unplanned) {
      if (problem.groups.some(({ orders }) => orders.includes(order))) continue;
      const [first, second] = visitsOf(problem.orders[order - 1]);
      for (const { id: vehicle } of problem.vehicles) {
        const { visits = [], reloads = [] } =
          sequences.find((sequence) => sequence.vehicle === vehicle) ?? {};
        if (checker.route({ vehicle, visits, reloads }).violations.length > 0) continue;
        for (let at = 0; at <= visits.length; at++) {
          const tried = visits.toSpliced(at, 0, ...(second ? [first, second] : [first]));
          const moved = reloads.map((index) => (index < at ? index : index + tried.length - visits.length));
          expect(checker.route({ vehicle, visits: tried, reloads: moved }).violations).not.toEqual([]);
        }
      }
    }
  });
});

test('a search from a plan never gives a worse one, favours counted, and with no steps gives the same', () => {
  forSeeds(100, (seed) => {
    const problem = { ...randomProblem(seed), balance: false };
    const scoreOf = ({ sequences, loss }) => {
      const { routes, cost } = finishPlan(problem, sequences);
      const saved = routes.flatMap(({ vehicle, visits }) =>
        [...new Set(visits.map(({ order }) => order))]
          .flatMap((id) => problem.orders[id - 1].favours ?? [])
          .filter((favour) => favour.vehicle === vehicle),
      );
      return { loss, cost: saved.reduce((sum, { saves }) => sum - saves, cost) };
    };
    const first = searchRoutes(problem, { seed, iterations: 300 });
    const again = (iterations) =>
      searchRoutes({ ...problem, start: first.sequences }, { seed: seed + 1, iterations });
    const [before, after] = [first, again(100)].map(scoreOf);
    expect(after.loss).toBeLessThanOrEqual(before.loss);
    // The search rounds the cost of each trip where time and distance are mixed.
    if (after.loss === before.loss)
      expect(after.cost).toBeLessThanOrEqual(before.cost + problem.orders.length);
    const same = again(0);
    if (same.loss === first.loss) expect(same.sequences).toEqual(first.sequences);
  });
});

test('a seed and a number of iterations repeat exactly', () => {
  forSeeds(20, (seed) => {
    const run = () => searchRoutes(randomProblem(seed, 40), { seed, iterations: 300 });
    expect(run()).toEqual(run());
  });
});
