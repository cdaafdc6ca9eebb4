import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { finishPlan } from '../../../server/planning/routes/finishPlan.ts';

/** OR-Tools as a peer, if that Python has it. Its routes pass the same checker as ours. */
export function findOrTools(python) {
  const probe = spawnSync(python, ['-c', 'import ortools; print(ortools.__version__)'], { encoding: 'utf8' });
  if (probe.status !== 0) return null;
  return {
    version: probe.stdout.trim(),
    solve(problem, seconds) {
      const { orders, vehicles, travel } = problem;
      const input = JSON.stringify({ orders, vehicles, seconds, durations: [...travel.plane.durations] });
      const routes = execFileSync(python, [join(import.meta.dirname, 'or_tools.py')], {
        input,
        encoding: 'utf8',
      });
      return finishPlan(problem, JSON.parse(routes));
    },
  };
}
