import type { DriverChoiceReason } from '../../../domain/dispatch/reasons.ts';
import { decideByDistance } from './byDistance.ts';
import type { Round, Rules, WaitingOrder } from './model.ts';
import { RoundTiming } from './RoundTiming.ts';
import { decideTogether } from './together.ts';
import { Workload } from './Workload.ts';

export interface Choice {
  order_id: number;
  /** The version that the choice was made for. */
  version: number;
  drivers: { id: number; name: string }[];
  rules: Rules;
  why: DriverChoiceReason;
}

export const mostUrgentFirst = (orders: readonly WaitingOrder[]): WaitingOrder[] =>
  orders.toSorted(
    (a, b) =>
      b.priority - a.priority || a.delivery.deadline_at.localeCompare(b.delivery.deadline_at) || a.id - b.id,
  );

/** Who is offered or given which waiting order, each by its own strategy. */
export function decideRound(round: Round): Choice[] {
  const workload = new Workload();
  const timing = new RoundTiming(round.travel);
  const byUrgency = mostUrgentFirst(round.orders);
  const weighed = byUrgency.filter(({ rules }) => rules.driver_selection_strategy === 'v2_ranking');
  const plain = byUrgency.filter(({ rules }) => rules.driver_selection_strategy !== 'v2_ranking');
  const cityIds = [...new Set(weighed.map(({ demand }) => demand.city_id))];
  const decisions = [
    ...plain.flatMap((order) => decideByDistance(round, order, workload, timing) ?? []),
    ...cityIds.flatMap((cityId) =>
      decideTogether(
        round,
        weighed.filter(({ demand }) => demand.city_id === cityId),
        workload,
        timing,
      ),
    ),
  ];
  return decisions.map(({ order, drivers, why }) => ({
    order_id: order.id,
    version: order.version,
    rules: order.rules,
    drivers: drivers.map(({ id, name }) => ({ id, name })),
    why,
  }));
}
