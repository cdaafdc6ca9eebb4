import { sum } from '../collections/lists.ts';
import { A_MOMENT, type Leg, overlap, type Span } from './legs.ts';
import type { Costs } from './pastVehicle.ts';

const HOUR = 3600;

/** Whole shares in proportion to the weights, which add up to `amount`. With no weight at all they are equal. */
function shareOut(amount: number, weights: readonly number[]): number[] {
  const whole = sum(weights);
  let [weighed, given] = [0, 0];
  return weights.map((weight, index) => {
    weighed += weight;
    const share = Math.round(amount * (whole ? weighed / whole : (index + 1) / weights.length)) - given;
    given += share;
    return share;
  });
}

const hoursOf = ([from, to]: Span): Span[] =>
  Array.from({ length: Math.ceil((to - from) / HOUR) }, (_, hour) => [
    from + hour * HOUR,
    Math.min(to, from + (hour + 1) * HOUR),
  ]);

/** Each clocked hour goes to the legs in it, by the time that each took. An hour with none is idle. */
export function shareHours(
  pay: number,
  clocked: readonly Span[],
  legs: readonly Leg[],
): { idle: number; shares: number[] } {
  let idleSeconds = 0;
  let weights = legs.map(() => 0);
  for (const hour of clocked.flatMap(hoursOf)) {
    const worked = legs.map(({ span, part }) => overlap(span, hour) * part);
    const [length, busy] = [hour[1] - hour[0], sum(worked)];
    if (busy === 0) idleSeconds += length;
    else weights = weights.map((weight, index) => weight + (length * (worked[index] ?? 0)) / busy);
  }
  const [idle = 0, ...shares] = shareOut(pay, [idleSeconds, ...weights]);
  return { idle, shares };
}

export interface Drive {
  seconds: number;
  metres: number;
  /** It ends an outing that began before midnight, whose day out is counted already. */
  isCarriedOver: boolean;
}

/** What one vehicle cost on one day, for each of its drives. Each bears its own time and distance, and the day out goes by time. */
export function shareVehicle(costs: Costs, drives: readonly Drive[]): number[] {
  const running = drives.map(
    ({ seconds, metres }) =>
      ((costs.cost_per_km ?? 0) * metres) / 1000 + ((costs.cost_per_hour ?? 0) * seconds) / HOUR,
  );
  const times = drives.map(({ seconds, isCarriedOver }) => (isCarriedOver ? 0 : Math.max(A_MOMENT, seconds)));
  const fixed = shareOut(sum(times) > 0 ? (costs.fixed_cost ?? 0) : 0, times);
  return shareOut(Math.round(sum(running)), running).map((share, index) => share + (fixed[index] ?? 0));
}
