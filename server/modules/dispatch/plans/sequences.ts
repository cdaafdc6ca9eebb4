import type { PlanVisit } from '../../../../domain/dispatch/drafts.ts';
import type { Sequence } from '../../../planning/routes/plan.ts';
import type { PlanModel } from './PlanModel.ts';

// A run has a pickup for every order. The planner has none for what is loaded at the depot, and counts reloads.

export type Stops = Pick<Sequence, 'visits' | 'reloads'>;

export function asSequence(model: PlanModel, planned: readonly PlanVisit[]): Stops {
  const visits: Sequence['visits'] = [];
  const reloads = new Set<number>();
  for (const { order_id, kind } of planned) {
    if (kind === 'delivery' || !model.isLoadedAtDepot(model.order(order_id)))
      visits.push({ order: order_id, kind });
    else if (visits.length > 0) reloads.add(visits.length);
  }
  return { visits, reloads: [...reloads] };
}

/** Each trip begins with its loading, in which what is delivered last goes in first. */
export function asVisits(model: PlanModel, { visits, reloads = [] }: Stops): PlanVisit[] {
  return [0, ...reloads].flatMap((first, trip) => {
    const made = visits.slice(first, reloads[trip]);
    const loaded = made.filter(({ order }) => model.isLoadedAtDepot(model.order(order))).reverse();
    return [
      ...loaded.map(({ order }) => ({ order_id: order, kind: 'pickup' as const })),
      ...made.map(({ order, kind }) => ({ order_id: order, kind })),
    ];
  });
}
