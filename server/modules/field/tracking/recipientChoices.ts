import { isDeepStrictEqual } from 'node:util';
import { nth } from '../../../../domain/collections/lists.ts';
import { mayBeLeft } from '../../../../domain/field/leave.ts';
import { LEFT_WITH, type LeftWith } from '../../../../domain/field/problems.ts';
import type { RecipientChoices } from '../../../../domain/field/tracking.ts';
import type { Job, Leave } from '../../../../domain/orders/parts.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { annotateJob } from '../../lifecycle/goods/writeJobs.ts';
import { conflict, forbidden } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { constraintsOf } from '../proofs/constraints.ts';
import { dayAtDoor, moveStateOf } from './recipientMoves.ts';

const allows = (settings: Settings, leftWith: LeftWith): boolean =>
  leftWith === 'neighbour' ? settings.recipient_may_name_neighbour : settings.recipient_may_name_safe_place;

/** Those that the order's proofs and cash leave possible. */
async function waysToLeave(reading: Reading, order: OrderRow, delivery: Job): Promise<LeftWith[]> {
  if (order.ended_at) return [];
  const { rules } = nth(await constraintsOf(reading, [order], [delivery]), 0);
  return LEFT_WITH.filter((each) => mayBeLeft(each, rules, order.cash_due));
}

/** Where it is left takes the link itself: the driver knows the phone number, and a neighbour may know the email. */
export async function recipientChoices(
  reading: Reading,
  order: OrderRow,
  delivery: Job,
  settings: Settings,
  hasLink: boolean,
): Promise<RecipientChoices> {
  const { leave, window_start_at, window_end_at } = delivery;
  const isAsked = hasLink && (leave || LEFT_WITH.some((each) => allows(settings, each)));
  const ways = isAsked ? await waysToLeave(reading, order, delivery) : [];
  return {
    ...{ day: await dayAtDoor(reading, order, delivery), window_start_at, window_end_at },
    move: await moveStateOf(reading, order, delivery, settings),
    may_leave_with: ways.filter((each) => allows(settings, each)),
    leave: leave && ways.includes(leave.with) ? leave : null,
  };
}

/** Null takes it back, which is always allowed. */
export async function chooseWhereToLeave(
  work: Work,
  order: OrderRow,
  delivery: Job,
  { leave }: { leave: Leave | null },
  hasLink: boolean,
): Promise<void> {
  if (order.ended_at) throw conflict('order_ended');
  if (!hasLink) throw forbidden('needs_tracking_link');
  if (isDeepStrictEqual(leave, delivery.leave)) return;
  if (leave && !allows(await settingsFor(work, order), leave.with)) throw forbidden('recipient_may_not');
  if (leave && !(await waysToLeave(work, order, delivery)).includes(leave.with))
    throw conflict('must_be_handed_over');
  await annotateJob(work, delivery.id, { leave });
  await logEvent(work, order.id, {
    event_type: 'recipient_instructed',
    job_id: delivery.id,
    details: { leave_with: leave?.with ?? null, text: leave?.text ?? null },
  });
}
