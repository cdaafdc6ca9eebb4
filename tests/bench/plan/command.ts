import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { range } from '../../../domain/collections/lists.ts';
import { finishPlan } from '../../../server/planning/routes/finishPlan.ts';

const asStop = (id, { place, service, windows }) => ({
  id,
  location_index: place,
  service,
  time_windows: windows,
});

/** Only what the public instances use. */
function asVroom({ orders, vehicles, travel: { plane } }) {
  const { size, durations } = plane;
  return {
    jobs: orders
      .filter(({ pickup }) => !pickup)
      .map(({ id, delivery, amount, availableAt }) => ({
        ...asStop(id, delivery),
        delivery: amount,
        available_at: availableAt,
      })),
    shipments: orders
      .filter(({ pickup }) => pickup)
      .map(({ id, pickup, delivery, amount }) => ({
        pickup: asStop(id, pickup),
        delivery: asStop(id, delivery),
        amount,
      })),
    vehicles: vehicles.map(
      ({ id, start, end, capacity, shift, maxReloads, fixedCost, costPerSecond = 1 }) => ({
        ...{ id, capacity, start_index: start, end_index: end, time_window: shift, max_reloads: maxReloads },
        costs: { fixed: fixedCost, per_hour: 3600 * costPerSecond },
      }),
    ),
    matrices: {
      car: {
        durations: range(0, size - 1).map((row) => [...durations.subarray(row * size, (row + 1) * size)]),
      },
    },
  };
}

function asSequence({ vehicle, steps }) {
  const sequence = { vehicle, visits: [], reloads: [] };
  for (const { type, id } of steps.slice(1, -1)) {
    if (type === 'reload') sequence.reloads.push(sequence.visits.length);
    else sequence.visits.push({ order: id, kind: type === 'pickup' ? type : 'delivery' });
  }
  return sequence;
}

/** Plans with `waybill plan` of a built checkout. Its reply is checked and costed here. */
export const byCommand =
  (checkout, { seed, threads, timeFactor = 1 }) =>
  (problem, seconds) => {
    const folder = mkdtempSync(join(tmpdir(), 'waybill-bench-'));
    try {
      const file = join(folder, 'problem.json');
      writeFileSync(file, JSON.stringify(asVroom(problem)));
      const flags = ['--seconds', seconds * timeFactor, '--seed', seed, '--threads', threads].map(String);
      const reply = execFileSync(
        process.execPath,
        [join(checkout, 'dist/server/cli/main.js'), 'plan', file, ...flags],
        {
          encoding: 'utf8',
          stdio: 'pipe',
          maxBuffer: 2 ** 28,
        },
      );
      return finishPlan(problem, JSON.parse(reply).routes.map(asSequence));
    } finally {
      rmSync(folder, { recursive: true });
    }
  };
