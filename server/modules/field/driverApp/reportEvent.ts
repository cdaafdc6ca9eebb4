import * as z from 'zod';
import { keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import {
  choice,
  code,
  flag,
  id,
  instant,
  line,
  note,
  optional,
  point,
} from '../../../../domain/entities/fields.ts';
import { LEFT_WITH, PROBLEMS } from '../../../../domain/field/problems.ts';
import type { StatedReason } from '../../../../domain/orders/events.ts';
import { statusInput } from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { phoneTime } from '../../dispatch/drivers/recordPositions.ts';
import { isReasonFor } from '../../firm/network/orderResolutions.ts';
import { failPickup } from '../../lifecycle/commands/failPickup.ts';
import { forceStatus } from '../../lifecycle/commands/forceStatus.ts';
import { returnGoods } from '../../lifecycle/commands/returnGoods.ts';
import { undoArrival } from '../../lifecycle/commands/undoArrival.ts';
import type { PhoneReport } from '../../lifecycle/events/events.ts';
import { addMessage, logMessage } from '../../lifecycle/events/orderLog.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import { jobsOf } from '../../lifecycle/goods/jobs.ts';
import { findParcels, leaveParcels } from '../../lifecycle/goods/missingParcels.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { conflict, invalid, notFound } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';
import { doorNoteInput, saveDoorNote } from '../doorNotes/doorNotes.ts';
import { proofsOf } from '../proofs/constraints.ts';
import { followSplits, hasMovedIn, unknownSplits } from './followSplits.ts';
import { hasHeld } from './keepReport.ts';
import { noteMissedAddress } from './missedEdits.ts';
import { movesGoods } from './streetSteps.ts';
import { takeReportedStep } from './takeReportedStep.ts';

export const eventInput = z.object({
  origin: optional(line()),
  event_type: choice([
    'status_change',
    'returned',
    'message',
    'undo_arrival',
    'pickup_failed',
    'parcels_found',
    'door_note',
  ]).default('status_change'),
  order_status: statusInput.optional(),
  /** The step is only a plan, such as setting off. It is dropped unless the order is the driver's and has this status. */
  only_from: statusInput.optional(),
  job_id: optional(id()),
  occurred_at: optional(instant()),
  /** The phone's clock as it sends, from which its error is worked out. */
  sent_at: optional(instant()),
  client_id: optional(code()),
  /** The step waited for a signal, so the driver has long gone on and a refusal is of no use to them. */
  offline: optional(flag()),
  location: optional(point()),
  /** A message, a note on the door, or more on why a visit failed or where a delivery was left. */
  text: optional(note()),
  order_resolution_id: optional(id()),
  problem: optional(choice(PROBLEMS)),
  left_with: optional(choice(LEFT_WITH)),
  /** With `pickup_done`: those that stay at the site. */
  missing_parcel_ids: optional(z.array(id()).max(1000)),
  undelivered_parcel_ids: optional(z.array(id()).max(1000)),
  /** The order's parcels as the phone showed them, some of which may have been split off since. */
  parcel_ids: optional(z.array(id()).max(1000)),
});
type EventInput = z.output<typeof eventInput>;

/** For how long after an order has ended its driver may still write on its door. */
const NOTE_MINUTES = 24 * 60;

function needed<Name extends keyof EventInput>(event: EventInput, name: Name): NonNullable<EventInput[Name]> {
  const value = event[name];
  if (!value) throw invalid({ [name]: 'required' });
  return value;
}

async function wasHeardBefore(
  work: Work,
  order_id: number,
  client_id: string | null | undefined,
): Promise<boolean> {
  if (!client_id) return false;
  const heard = work.db
    .selectFrom('order_events')
    .select('id')
    .where((row) => row.and({ order_id, client_id }));
  return Boolean(await heard.executeTakeFirst());
}

async function reasonsIn(
  work: Work,
  order: OrderRow,
  { order_resolution_id, text, offline, problem, left_with }: EventInput,
): Promise<StatedReason> {
  const more = {
    ...(text && { resolution_additional_info: text }),
    ...(left_with && { left_with }),
    ...(problem && { reason: translate((await settingsFor(work)).language, `problems.${problem}`) }),
  };
  if (!order_resolution_id) return more;
  const found = await work.db
    .selectFrom('order_resolutions')
    .select('reason')
    .where('id', '=', order_resolution_id)
    .where(isReasonFor([order.company_id]))
    .executeTakeFirst();
  // The reason may have been deleted while the phone had no signal.
  if (!found && offline) return more;
  if (!found) throw invalid({ order_resolution_id: 'no_such_record' });
  return { ...more, order_resolution_id, reason: found.reason };
}

async function shortfallOf(
  work: Work,
  { id, cash_due, currency }: OrderRow,
  driverId: number,
): Promise<string> {
  const proofs = await proofsOf(work, [id]);
  const taken =
    proofs.findLast(({ kind, user_id }) => kind === 'collect_money' && user_id === driverId)?.amount ?? 0;
  const { language } = await settingsFor(work);
  const { money } = formatIn(language);
  return translate(language, 'problems.taken_of', {
    taken: money(taken, currency),
    due: money(cash_due, currency),
  });
}

async function applyStep(
  work: Work,
  driverId: number,
  order: OrderRow,
  jobs: Job[],
  event: EventInput,
  report: PhoneReport & { occurred_at: Instant },
): Promise<OrderRow> {
  const at = report.occurred_at;
  const { missing_parcel_ids } = event;
  if (event.order_status === 'pickup_done' && missing_parcel_ids?.length)
    await leaveParcels(work, order, jobs, driverId, missing_parcel_ids, report);
  const step = {
    ...{ order, jobs, at, report },
    to: event.event_type === 'returned' ? undefined : needed(event, 'order_status'),
    location: event.location,
    details: await reasonsIn(work, order, event),
    undeliveredIds: event.undelivered_parcel_ids ?? [],
  };
  const did = step.to ?? ('returned' as const);
  const isDated = Boolean(event.occurred_at);
  const mayMissSplit = movesGoods({ did }) && (isDated || event.parcel_ids);
  const splits = mayMissSplit ? await unknownSplits(work, order.id, step, event.parcel_ids) : [];
  const undeliveredIds = step.undeliveredIds.filter((id) => !hasMovedIn(splits, id));
  const taken = await takeReportedStep(
    work,
    driverId,
    { ...step, undeliveredIds },
    { offline: event.offline, isDated },
  );
  const { details } = step;
  const whole = {
    driverId,
    did,
    at,
    details,
    undeliveredIds: step.undeliveredIds,
    clientId: event.client_id,
  };
  await followSplits(work, splits, whole, event.parcel_ids);
  if (event.offline && did === 'delivery_done') await noteMissedAddress(work, order.id, driverId, at);
  if (event.problem === 'cash_short' && did === 'delivery_done')
    await raiseTicket(work, 'cash_short', order.id, {
      driverId,
      text: await shortfallOf(work, order, driverId),
    });
  return taken;
}

async function applyEvent(
  work: Work,
  driverId: number,
  order: OrderRow,
  jobs: Job[],
  event: EventInput,
): Promise<OrderRow> {
  const occurred_at = phoneTime(work, event.occurred_at, 'occurred_at', event.sent_at);
  const report = { job_id: event.job_id, client_id: event.client_id, occurred_at };
  if (event.only_from && (order.status !== event.only_from || order.user_id !== driverId)) return order;
  switch (event.event_type) {
    case 'message':
      await logMessage(work, order.id, needed(event, 'text'), report);
      return order;
    case 'door_note': {
      const { text } = parse(z.object({ text: doorNoteInput }), event);
      if (order.ended_at && order.ended_at < addMinutes(occurred_at, -NOTE_MINUTES))
        throw conflict('order_ended');
      await saveDoorNote(work, order, valueAt(keyedById(jobs), needed(event, 'job_id')), text, occurred_at);
      return order;
    }
    case 'undo_arrival':
      return undoArrival(work, order, driverId, report);
    case 'parcels_found':
      return findParcels(work, order, driverId, needed(event, 'parcel_ids'), report);
    case 'pickup_failed':
      if (!event.problem) needed(event, 'text');
      return failPickup(work, order, driverId, report, await reasonsIn(work, order, event));
    default:
      return applyStep(work, driverId, order, jobs, event, report);
  }
}

/** A phone resends what it is unsure of, so an event heard before succeeds and changes nothing. */
export async function reportAsDriver(
  work: Work,
  driverId: number,
  orderId: number,
  event: EventInput,
): Promise<OrderRow> {
  const order = await lockOrder(asSystem(work), orderId);
  const jobs = await jobsOf(work, orderId);
  const isTheirs = order.user_id === driverId || jobs.some((job) => job.user_id === driverId);
  if (!isTheirs && !(await hasHeld(work, orderId, driverId))) throw notFound('order_not_found');
  if (event.job_id && !jobs.some((job) => job.id === event.job_id))
    throw invalid({ job_id: 'no_such_record' });
  const isPast = event.offline || event.occurred_at;
  if (order.awaits_release && !isPast && event.event_type !== 'message') throw conflict('run_not_released');
  return (await wasHeardBefore(work, orderId, event.client_id))
    ? order
    : applyEvent(work, driverId, order, jobs, event);
}

export async function reportAsOffice(
  work: Work,
  orderId: number,
  event: EventInput,
): Promise<{ id: number }> {
  if (event.event_type === 'message')
    return addMessage(work, orderId, needed(event, 'text')).then(() => ({ id: orderId }));
  if (event.event_type === 'returned') return returnGoods(work, await lockOrder(work, orderId));
  if (event.event_type !== 'status_change') throw invalid({ event_type: 'drivers_only' });
  return forceStatus(work, orderId, needed(event, 'order_status'));
}
