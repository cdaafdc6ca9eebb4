// npm run bench -- plan DIR: the instances that DIR/best-known.csv lists, in the columns instance, file, cost and vehicles.
// The search's constants were chosen on some of them. For `gaps`, this picks the others:
//   --only 'lilim100|/(C106|C204|C206|R104|R206|RC106|RC204|X-n101-|X-n502|X-n1001|C2_10|R1_10|RC2_10|X153|X200|X393|R207R|RC208R|LC2_4|LR1_4|LRC2_4)'
// Another run can move one instance by 0.5, so means that differ by 0.2 or less are a tie.
import { existsSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { visitsOf } from '../../server/planning/routes/problem.ts';
import { CHECKOUT } from './plan/built.ts';
import { byCommand } from './plan/command.ts';
import { instancesIn } from './plan/instances.ts';
import { planLargeDay } from './plan/largeDay.ts';
import { compareDays, percent, planOneVan, shareWork } from './plan/onRoads.ts';
import { findOrTools } from './plan/orTools.ts';
import { readRoads } from './plan/roadProblems.ts';

/** The larger Li & Lim instances have a spare vehicle, so their aim is only to serve everything. */
const TARGETS = { solomon: 0.2, lilim100: 0.3, x: 0.5, gh1000: 1.5, fleets: 1, trips: 1.5 };
const PARTS = 'gaps,threads,or-tools,roads,van,balance,large';
const USAGE = `plan DIR [--parts ${PARTS}] [--only PATTERN] [--seed N] [--against CHECKOUT] [--roads FILE] [--optimum SECONDS] [--long SECONDS] [--python PATH]`;
const OPTIONS = {
  parts: { type: 'string', default: PARTS },
  only: { type: 'string', default: '' },
  seed: { type: 'string', default: '1' },
  against: { type: 'string' },
  roads: { type: 'string' },
  optimum: { type: 'string', default: '9776' },
  long: { type: 'string', default: '30' },
  python: { type: 'string', default: 'python3' },
} as const;

/** OR-Tools is given one kind of vehicle, and neither it nor another checkout is given reloads. */
const without = (instances, ...sets) => instances.filter(({ set }) => !sets.includes(set));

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
  console.log(
    `${cpus()[0].model}, ${availableParallelism()} cores, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`,
  );

  // First, so that the peak of memory is its own.
  if (wants('large')) await planLargeDay(seed);
  if (wants('gaps'))
    await compare('One thread', instances, byCommand(CHECKOUT, { seed, threads: 1 }), TARGETS);
  if (values.against) {
    const other = byCommand(values.against, { seed, threads: 1, timeFactor: 2 });
    await compare(`${values.against}, with twice the time`, without(instances, 'trips'), other);
  }
  if (wants('threads')) await compare('Two threads', instances, byCommand(CHECKOUT, { seed, threads: 2 }));
  if (wants('or-tools')) {
    const orTools = findOrTools(values.python);
    if (orTools)
      await compare(`OR-Tools ${orTools.version}`, without(instances, 'trips', 'fleets'), orTools.solve);
    else console.log(`\nOR-Tools is not installed for ${values.python}.`);
  }

  if (!['roads', 'van', 'balance'].some(wants)) return;
  const file = values.roads ?? join(folder, '../newport/road-matrix-200.json');
  if (!existsSync(file)) return console.log('\nThere is no road matrix. Name one with --roads.');
  const travel = readRoads(file);
  if (wants('roads')) await compareDays(travel, { seed, isChosen, long: Number(values.long) });
  if (wants('van')) await planOneVan(travel, { seed, optimum: Number(values.optimum) });
  if (wants('balance')) await shareWork(travel, { seed });
}
