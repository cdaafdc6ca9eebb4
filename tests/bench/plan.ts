import { existsSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { planRoutes } from '../../server/modules/geo/planner/planRoutes.ts';
import { finishPlan } from '../../server/planning/routes/finishPlan.ts';
import { visitsOf } from '../../server/planning/routes/problem.ts';
import { searchRoutes } from '../../server/planning/routes/searchRoutes.ts';
import { instancesIn } from './plan/instances.ts';
import { planLargeDay } from './plan/largeDay.ts';
import { findOrTools } from './plan/orTools.ts';
import { roadProblems } from './plan/roadProblems.ts';

const TARGETS = { solomon: 0.4, lilim100: 0.3, x: 0.8, gh1000: 2 };
const USAGE =
  'plan DIR [--parts gaps,threads,or-tools,roads,large] [--only PATTERN] [--seed N] [--cpu-time] [--roads FILE] [--long SECONDS] [--python PATH]';
const OPTIONS = {
  parts: { type: 'string', default: 'gaps,threads,or-tools,roads,large' },
  only: { type: 'string', default: '' },
  seed: { type: 'string', default: '1' },
  'cpu-time': { type: 'boolean', default: false },
  roads: { type: 'string' },
  long: { type: 'string', default: '30' },
  python: { type: 'string', default: 'python3' },
} as const;

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const percent = (gap) => `${gap.toFixed(2)}%`;

/** On a busy machine the clock measures the other programs. This counts only the time that the search was given. */
function planInCpuTime(problem, { seconds, seed }) {
  const end = cpuSeconds() + seconds;
  let began;
  const timeSpent = () => {
    const now = cpuSeconds();
    began ??= now;
    return now >= end ? 1 : (now - began) / (end - began);
  };
  return finishPlan(problem, searchRoutes(problem, { seed, timeSpent }).sequences);
}

/** Only a plan that serves every order has a gap. */
async function compare(title, instances, solve, targets = {}) {
  console.log(`\n${title}: gap to the best known cost`);
  for (const set of new Set(instances.map((instance) => instance.set))) {
    const members = instances.filter((instance) => instance.set === set);
    const gaps = [];
    for (const { name, best, read } of members) {
      const { problem, costOf } = read();
      const plan = await solve(problem, Math.max(2, problem.orders.flatMap(visitsOf).length / 100));
      const gap = (costOf(plan) / best - 1) * 100;
      if (plan.unplanned.length === 0) gaps.push(gap);
      console.error(
        `  ${name}: ${plan.unplanned.length > 0 ? `${plan.unplanned.length} left out` : percent(gap)}`,
      );
    }
    const mean = gaps.reduce((a, b) => a + b, 0) / gaps.length;
    const isMet = gaps.length === members.length && mean <= targets[set];
    const verdict = set in targets ? `; target ${targets[set]}% ${isMet ? 'met' : 'MISSED'}` : '';
    console.log(
      `${set}: mean ${gaps.length > 0 ? percent(mean) : 'none'}, ${gaps.length} of ${members.length} fully served${verdict}`,
    );
  }
}

async function compareOnRoads(problems, solve, long) {
  console.log(`\nRoad matrix: 3 s against ${long} s`);
  for (const { name, problem } of problems) {
    const [quick, slow] = [await solve(problem, 3), await solve(problem, long)];
    const [a, b] = [quick, slow].map(({ cost, unplanned }) => `${cost} with ${unplanned.length} left out`);
    console.log(`${name}: ${a} against ${b}, ${percent((quick.cost / slow.cost - 1) * 100)}`);
  }
}

export default async function plan(args) {
  const {
    values,
    positionals: [folder],
  } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (!folder) throw new Error(`Name a folder with a best-known.csv: ${USAGE}`);
  const wants = (part) => values.parts.split(',').includes(part);
  const isChosen = ({ set = '', name }) => new RegExp(values.only).test(`${set}/${name}`);
  const instances = instancesIn(folder).filter(isChosen);
  const seed = Number(values.seed);
  const inThreads = (threads) => (problem, seconds) => planRoutes(problem, { seconds, seed, threads });
  const alone = values['cpu-time']
    ? (problem, seconds) => planInCpuTime(problem, { seconds, seed })
    : inThreads(1);
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`,
  );

  // First, so that the peak of memory is its own.
  if (wants('large')) await planLargeDay(seed);
  if (wants('gaps')) await compare('One thread', instances, alone, TARGETS);
  if (wants('threads')) await compare('Two threads', instances, inThreads(2));
  if (wants('or-tools')) {
    const orTools = findOrTools(values.python);
    if (orTools) await compare(`OR-Tools ${orTools.version}`, instances, orTools.solve);
    else console.log(`\nOR-Tools is not installed for ${values.python}.`);
  }
  if (wants('roads')) {
    const file = values.roads ?? join(folder, '../newport/road-matrix-200.json');
    if (existsSync(file))
      await compareOnRoads(roadProblems(file).filter(isChosen), alone, Number(values.long));
    else console.log('\nThere is no road matrix. Name one with --roads.');
  }
}
