import { sql } from 'kysely';
import type { OrderEvent } from '../../../../domain/orders/events.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { eventsOf, logOf } from '../../lifecycle/events/events.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import { parcelsOf } from '../../lifecycle/goods/custody.ts';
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

/** Whether the split-off parcels had left the site with someone else, so that this driver cannot have taken them. */
async function wentWithAnother(
  work: Work,
  copy: OrderRow,
  log: readonly OrderEvent[],
  driverId: number,
): Promise<boolean> {
  const isFollowed = log.some(
    ({ actor_id, details }) => actor_id === driverId && details.refusal === 'split_off',
  );
  if (isFollowed || copy.user_id === driverId) return false;
  const parcels = await parcelsOf(work, copy.id);
  return parcels.some(({ holder, holder_user_id }) => holder !== 'site' && holder_user_id !== driverId);
}

/** Records the step on each order that was split off, and on any that was split off that in turn. */
export async function followSplits(
  work: Work,
  splits: readonly OrderEvent[],
  step: Step,
  shownIds: ParcelIds,
): Promise<void> {
  const { driverId } = step;
  for (const { order_id: originalId, details } of splits) {
    const { order_id, moved_parcels = [] } = details;
    if (!order_id) continue;
    const onCopy = (ids: readonly number[]): number[] =>
      moved_parcels.filter(({ before }) => ids.includes(before)).map(({ after }) => after);
    const own = { ...step, undeliveredIds: onCopy(step.undeliveredIds) };
    const copy = await lockOrder(asSystem(work), order_id);
    const log = await eventsOf(work, order_id);
    if (await wentWithAnother(work, copy, log, driverId))
      await raiseTicket(work, 'report_kept', originalId, { driverId });
    else await keepReport(work, copy, log, { ...own, refusal: 'split_off' });
    const shown = shownIds && onCopy(shownIds);
    await followSplits(work, await unknownSplits(work, order_id, step, shown), own, shown);
  }
}
