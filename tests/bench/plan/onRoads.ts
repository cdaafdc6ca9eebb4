import { range } from '../../../domain/collections/lists.ts';
import { planRoutes } from './built.ts';
import { oneVan, roadProblems, rotaDay } from './roadProblems.ts';

export const percent = (gap) => `${gap.toFixed(2)}%`;
const over = (cost, other) => percent((cost / other - 1) * 100);
const alone = (problem, seconds, seed) => planRoutes(problem, { seconds, seed, threads: 1 });

export async function compareDays(travel, { seed, long, isChosen }) {
  console.log(`\nRoad matrix: 3 s against ${long} s; target 1.5%`);
  for (const { name, problem } of roadProblems(travel, seed).filter(isChosen)) {
    const [quick, slow] = [await alone(problem, 3, seed), await alone(problem, long, seed)];
    const [a, b] = [quick, slow].map(({ cost, unplanned }) => `${cost} with ${unplanned.length} left out`);
    console.log(`${name}: ${a} against ${b}, ${over(quick.cost, slow.cost)}`);
  }
}

export async function planOneVan(travel, { seed, optimum }) {
  const gaps = [];
  for (const each of range(seed, seed + 9))
    gaps.push(over((await alone(oneVan(travel), 3, each)).cost, optimum));
  console.log(`\nOne van, 3 s, ten seeds, over ${optimum}: ${gaps.join(' ')}; target 0.3%`);
}

export async function shareWork(travel, { seed }) {
  console.log('\nSix drivers: the longest day over the shortest; target 1.25');
  for (const [drops, seconds] of [
    [120, 2],
    [300, 3],
  ]) {
    for (const day of range(seed, seed + 2)) {
      const problem = rotaDay(travel, drops, day);
      const [even, cheapest] = [
        await alone({ ...problem, balance: true }, seconds, seed),
        await alone(problem, seconds, seed),
      ];
      const days = even.routes.map(({ steps }) => steps.at(-1).arrival - steps[0].arrival);
      const waiting = even.routes.flatMap(({ steps }) => steps).reduce((sum, step) => sum + step.waiting, 0);
      console.log(
        `${drops} drops: ${(Math.max(...days) / Math.min(...days)).toFixed(3)} on ${days.length} routes,`,
        `${even.unplanned.length} left out, ${Math.round(waiting / 60)} min of waiting;`,
        `${over(even.cost, cheapest.cost)} more driving than the cheapest plan, on ${cheapest.routes.length}`,
      );
    }
  }
}
