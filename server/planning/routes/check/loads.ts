import type { Step } from '../plan.ts';
import type { Order } from '../problem.ts';
import type { TimedStep } from './timeStops.ts';

const add = (load: number[], amount: number[] = [], sign = 1): number[] =>
  load.map((held, dimension) => held + sign * (amount[dimension] ?? 0));

/** Gives each step what is on board as the vehicle leaves it. */
export function withLoads(steps: TimedStep[], orders: Map<number, Order>, dimensions: number): Step[] {
  let load = new Array<number>(dimensions).fill(0);
  function loadTripAfter(index: number): void {
    for (const { kind, id = Number.NaN } of steps.slice(index + 1)) {
      if (kind === 'reload') return;
      if (kind === 'delivery' && !orders.get(id)?.pickup) load = add(load, orders.get(id)?.amount);
    }
  }

  return steps.map((step, index) => {
    const order = orders.get(step.id ?? Number.NaN);
    if (step.kind === 'start' || step.kind === 'reload') loadTripAfter(index);
    if (step.kind === 'pickup') load = add(load, order?.amount);
    if (step.kind === 'delivery') load = add(add(load, order?.amount, -1), order?.takeBack);
    return { ...step, load };
  });
}
