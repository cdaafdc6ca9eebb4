import { OPEN_INVITATION_STATUSES } from '../../../../domain/dispatch/runs.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { recordAnswer } from '../../lifecycle/drivers/invitations.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { setDispatchTime } from '../../lifecycle/orders/dispatchClock.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { answerRunInvitation } from '../runs/runDriver.ts';
import { takenBy, takeOrder } from './assignOrder.ts';

/** Answers wait their turn at the order's lock, so the first acceptance wins. False is an answer given before. */
async function answer(
  work: Work,
  driverId: number,
  id: number,
  status: 'accepted' | 'declined',
): Promise<[OrderRow, boolean]> {
  const mine = work.db
    .selectFrom('invitations')
    .selectAll()
    .where((row) => row.and({ id, user_id: driverId }));
  const orderId = (await mine.executeTakeFirst())?.order_id;
  if (!orderId) throw notFound();
  const order = await lockOrder(asSystem(work), orderId);

  const invitation = await mine.executeTakeFirstOrThrow();
  if (order.user_id && order.user_id !== driverId && status === 'accepted')
    throw await takenBy(work, order.user_id);
  if (invitation.status === status && (status === 'declined' || order.user_id === driverId))
    return [order, false];
  await recordAnswer(work, invitation, status);
  return [order, true];
}

/** Gives the run's orders, or nothing if the invitation is to one order. */
async function answerIfRun(
  work: Work,
  user_id: number,
  id: number,
  status: 'accepted' | 'declined',
): Promise<OrderRow[] | undefined> {
  const mine = work.db
    .selectFrom('invitations')
    .select('run_id')
    .where((row) => row.and({ id, user_id }));
  const run_id = (await mine.executeTakeFirst())?.run_id;
  return run_id ? answerRunInvitation(work, { id, run_id, user_id }, status) : undefined;
}

export async function acceptInvitation(work: Work, driverId: number, id: number): Promise<OrderRow> {
  const onRun = await answerIfRun(work, driverId, id, 'accepted');
  if (onRun?.[0]) return onRun[0];
  if (onRun) throw conflict('run_empty');
  const [order, isNew] = await answer(work, driverId, id, 'accepted');
  return isNew ? takeOrder(work, order, driverId, 'accepted') : order;
}

export async function declineInvitation(work: Work, driverId: number, id: number): Promise<void> {
  if (await answerIfRun(work, driverId, id, 'declined')) return;
  const [order, isNew] = await answer(work, driverId, id, 'declined');
  if (!isNew) return;
  await logEvent(work, order.id, { event_type: 'invitation_declined' });

  // Once everyone has said no, the next round need not wait for the timeout.
  const open = work.db
    .selectFrom('invitations')
    .select('id')
    .where('order_id', '=', order.id)
    .where('status', 'in', OPEN_INVITATION_STATUSES);
  if (await open.executeTakeFirst()) return;
  await setDispatchTime(work, [order.id], work.now);
}
