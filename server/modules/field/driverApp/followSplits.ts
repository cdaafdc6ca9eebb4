import { sql } from 'kysely';
import type { OrderEvent } from '../../../../domain/orders/events.ts';
import { eventsOf, logOf } from '../../lifecycle/events/events.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import type { RefusedStep } from './keepReport.ts';
import { keepReport } from './keepReport.ts';

// A driver who has not heard of a split still carries all the parcels as one order, so their step is true of both.

type Step = Omit<RefusedStep, 'refusal' | 'jobId'>;
type ParcelIds = readonly number[] | null | undefined;

/** The splits that moved parcels which the phone showed. If it does not say which, those made after the step. */
export async function unknownSplits(
  work: Work,
  orderId: number,
  { at }: Pick<Step, 'at'>,
  shownIds: ParcelIds,
): Promise<OrderEvent[]> {
  const splits = await logOf(work, orderId).where(sql<boolean>`event_type = 'split_into'`).execute();
  return splits.filter(({ occurred_at, details: { moved_parcels = [] } }) =>
    moved_parcels.some(({ before }) => (shownIds ? shownIds.includes(before) : occurred_at > at)),
  );
}

export const hasMovedIn = (splits: readonly OrderEvent[], parcelId: number): boolean =>
  splits.some(({ details }) => details.moved_parcels?.some(({ before }) => before === parcelId));

/** Records the step on each order that was split off, and on any that was split off that in turn. */
export async function followSplits(
  work: Work,
  splits: readonly OrderEvent[],
  step: Step,
  shownIds: ParcelIds,
): Promise<void> {
  for (const { details } of splits) {
    const { order_id, moved_parcels = [] } = details;
    if (!order_id) continue;
    const onCopy = (ids: readonly number[]): number[] =>
      moved_parcels.filter(({ before }) => ids.includes(before)).map(({ after }) => after);
    const own = { ...step, undeliveredIds: onCopy(step.undeliveredIds) };
    const copy = await lockOrder(asSystem(work), order_id);
    await keepReport(work, copy, await eventsOf(work, order_id), { ...own, refusal: 'split_off' });
    const shown = shownIds && onCopy(shownIds);
    await followSplits(work, await unknownSplits(work, order_id, step, shown), own, shown);
  }
}
