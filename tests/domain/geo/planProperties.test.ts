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
      const [first, second] = visitsOf(problem.orders[order - 1]);
      for (const { id: vehicle } of problem.vehicles) {
        const visits = sequences.find((sequence) => sequence.vehicle === vehicle)?.visits ?? [];
        if (checker.route({ vehicle, visits }).violations.length > 0) continue;
        for (let at = 0; at <= visits.length; at++) {
          const tried = visits.toSpliced(at, 0, ...(second ? [first, second] : [first]));
          expect(checker.route({ vehicle, visits: tried }).violations).not.toEqual([]);
        }
      }
    }
  });
});

test('a seed and a number of iterations repeat exactly', () => {
  forSeeds(20, (seed) => {
    const run = () => searchRoutes(randomProblem(seed, 40), { seed, iterations: 300 });
    expect(run()).toEqual(run());
  });
});
