import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { range } from '../../../domain/collections/lists.ts';
import { newMatrix } from '../../../server/planning/routes/problem.ts';

function planeTravel(points, round) {
  const size = points.length;
  const durations = newMatrix(size);
  for (const [a, [ax, ay]] of points.entries()) {
    for (const [b, [bx, by]] of points.entries())
      durations[a * size + b] = round(Math.hypot(ax - bx, ay - by));
  }
  return { plane: { size, durations } };
}

const fleet = (count, capacity, shift) =>
  range(1, count).map((id) => ({ id, start: 0, end: 0, profile: 'plane', capacity: [capacity], shift }));

const numbers = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));

function partsOf(text) {
  return {
    header: (name) => Number(new RegExp(`^${name}\\s*:\\s*(\\S+)`, 'm').exec(text)?.[1]),
    section(name) {
      const rows = new RegExp(`${name}_SECTION([^A-Z]+)`).exec(text)?.[1];
      return rows ? numbers(rows).map((row) => row.slice(1)) : undefined;
    },
  };
}

/** VRPLIB. With windows each trip is cut to one decimal; without, it is rounded to a whole number. */
function readVrplib(text) {
  const { header, section } = partsOf(text);
  const [points, demands, releases] = ['NODE_COORD', 'DEMAND', 'RELEASE_TIME'].map(section);
  const windows = section('TIME_WINDOW')?.map((window) => window.map((time) => time * 10));
  const service = (header('SERVICE_TIME') || 0) * 10;
  const orders = range(1, points.length - 1).map((id) => ({
    id,
    amount: demands[id],
    availableAt: releases && releases[id][0] * 10,
    delivery: { place: id, service, windows: windows && [windows[id]] },
  }));
  const vehicles = fleet(header('VEHICLES') || orders.length, header('CAPACITY'), windows?.[0]).map(
    (vehicle) => ({ ...vehicle, maxReloads: releases && orders.length }),
  );
  const travel = planeTravel(points, windows ? (length) => Math.floor(length * 10) : Math.round);
  return { problem: { orders, vehicles, travel }, costOf: (plan) => plan.cost / (windows ? 10 : 1) };
}

/** VRPLIB with a row for each vehicle. Its costs are in hundredths, and each trip is rounded to one decimal. */
function readMixedFleet(text) {
  const { section } = partsOf(text);
  const [points, demands] = ['NODE_COORD', 'DEMAND'].map(section);
  const [fixed, rates] = ['VEHICLES_FIXED_COST', 'VEHICLES_UNIT_DISTANCE_COST'].map(section);
  const orders = range(1, points.length - 1).map((id) => ({
    id,
    amount: demands[id],
    delivery: { place: id },
  }));
  const vehicles = section('CAPACITY').map((capacity, id) => ({
    ...{ id, start: 0, end: 0, profile: 'plane', capacity },
    fixedCost: (fixed?.[id][0] ?? 0) * 10,
    costPerSecond: rates?.[id][0] ?? 100,
  }));
  const travel = planeTravel(points, (length) => Math.round(length * 10));
  return { problem: { orders, vehicles, travel }, costOf: (plan) => plan.cost / 1000 };
}

/** Li & Lim's lengths are not rounded. Ours are rounded up, so a plan is valid, and it is costed unrounded. */
function readLiLim(text, vehicleCount) {
  const SCALE = 10_000;
  const [[, capacity], ...rows] = numbers(text);
  const stopAt = (place) => {
    const [opens, closes, service] = rows[place].slice(4, 7).map((time) => time * SCALE);
    return { place, service, windows: [[opens, closes]] };
  };
  const orders = rows
    .filter((row) => row[8] > 0)
    .map((row) => ({ id: row[0], amount: [row[3]], pickup: stopAt(row[0]), delivery: stopAt(row[8]) }));
  const points = rows.map((row) => row.slice(1, 3));
  const travel = planeTravel(points, (length) => Math.ceil(length * SCALE));
  const length = (a, b) => Math.hypot(points[a][0] - points[b][0], points[a][1] - points[b][1]);
  const costOf = (plan) =>
    plan.routes
      .flatMap(({ steps }) => steps.slice(1).map((step, index) => length(steps[index].place, step.place)))
      .reduce((a, b) => a + b, 0);
  return {
    problem: { orders, vehicles: fleet(vehicleCount, capacity, stopAt(0).windows[0]), travel },
    costOf,
  };
}

/** The instances that `best-known.csv` lists. Each is read when it is asked for. */
export function instancesIn(folder) {
  return parse(readFileSync(join(folder, 'best-known.csv')), { columns: true }).map((row) => ({
    name: row.instance,
    set: row.file.split('/')[0],
    best: Number(row.cost),
    read() {
      const text = readFileSync(join(folder, row.file), 'utf8');
      if (row.file.endsWith('.vrp'))
        return text.includes('CAPACITY_SECTION') ? readMixedFleet(text) : readVrplib(text);
      // The best known fleets of the larger ones took hours to find, so they get one vehicle more.
      return readLiLim(text, Number(row.vehicles) + (row.file.startsWith('lilim100') ? 0 : 1));
    },
  }));
}
