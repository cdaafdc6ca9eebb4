import { idsOf } from '../../../../domain/collections/lists.ts';
import type { PlanChoice } from '../../../../domain/dispatch/drafts.ts';
import type { PlanTerms } from '../../../../domain/dispatch/planning.ts';
import type { Arrangement, DraftState } from '../../../db/tables/plans.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { isSelected, type Selection } from '../warehouses/preOrders.ts';
import type { DraftKey } from './draftRows.ts';
import type { OnProgress } from './loadModel.ts';
import { digestOf, type OpenDay, openDay } from './openDay.ts';
import { loadPlanOrders } from './planOrders.ts';
import { changedTerms, type TermsInput } from './planScope.ts';
import { replanDay } from './replanDay.ts';

/** What a step leaves stored. With no state there is no draft. */
export interface DraftStep {
  terms: PlanTerms | null;
  state: DraftState | null;
}

function after(
  { routes, row, facts }: OpenDay,
  next: Arrangement,
  choice: PlanChoice | null,
): Omit<DraftState, 'digests'> {
  return { ...next, choice, previous: { routes, left_out: row?.state?.left_out ?? [], terms: facts.terms } };
}

/** An order that was edited stays marked so until a search has seen it. */
export const stepByHand = (day: OpenDay, next: Arrangement): DraftStep => ({
  terms: day.facts.terms,
  state: {
    ...after(day, next, day.row?.state?.choice ?? null),
    digests: { ...day.digests, ...day.row?.state?.digests },
  },
});

/** Null is all. A cutoff is a warehouse's. */
async function selected(
  reading: Reading,
  { place, time_zone, day }: DraftKey,
  selection: Selection,
): Promise<Set<number> | null> {
  if (!place || !selection.cutoff_time) return selection.order_ids ? new Set(selection.order_ids) : null;
  return new Set(
    idsOf(await loadPlanOrders(reading, isSelected(reading, { ...place, time_zone }, { ...selection, day }))),
  );
}

export async function stepByPlanning(
  reading: Reading,
  seen: OpenDay,
  input: TermsInput & Selection & { afresh?: boolean | null },
  onProgress: OnProgress,
): Promise<DraftStep> {
  const terms = changedTerms(seen.facts.terms, input);
  const day = await openDay(reading, seen.key, terms);
  const how = {
    afresh: input.afresh ?? false,
    only: await selected(reading, seen.key, input),
    formerTerms: seen.facts.terms,
  };
  if (day.facts.orders.length === 0) throw conflict('nothing_to_plan');
  const { choice, ...next } = await replanDay(reading, day, how, onProgress);
  const digests = Object.fromEntries(day.facts.orders.map((order) => [order.id, digestOf(order)]));
  return { terms, state: { ...after(seen, next, choice), digests } };
}

export function stepBack({ row }: OpenDay): DraftStep {
  if (!row?.state?.previous) throw conflict('nothing_to_undo');
  const { terms, ...before } = row.state.previous;
  return { terms, state: { ...row.state, ...before, previous: null, choice: null } };
}

/** The terms stay if routes were stored by them. */
export const discarding = ({ runs, facts }: OpenDay): DraftStep => ({
  terms: runs.length > 0 ? { ...facts.terms, use_estimate: false } : null,
  state: null,
});
