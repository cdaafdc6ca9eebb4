import { nth } from '../../../../domain/collections/lists.ts';
import type { BookingInput } from '../../../../domain/orders/booking.ts';
import type { VisitInput } from '../../../../domain/orders/input.ts';
import { wayBackDeadline } from '../../../../domain/orders/times.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { firstLines } from '../../lifecycle/money/priceOrders.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { draftAtAnyHour, draftOrder, type OrderDraft } from './draftOrder.ts';
import { lookUpsFor } from './lookUps.ts';
import { renamingFields } from './renamingFields.ts';
import { visitFields } from './visitFields.ts';

const SHARED_FIELDS = /^(pickup\.|(company_id|place_id|service_id|job_at)$)/;

/** Names a drop's bad field by its place in the booking. */
export const ofDrop = (index: number, error: unknown): unknown =>
  renamingFields(error, (name) => (SHARED_FIELDS.test(name) ? name : `drops.${index}.${name}`));

const withoutTimes = (visit: VisitInput): VisitInput => ({
  ...(visitFields(visit) as VisitInput),
  window_start_at: null,
  window_end_at: null,
});

/** From the last drop back to the pickup. */
async function draftReturn(reading: Reading, last: OrderDraft): Promise<OrderDraft> {
  const { input, pickup, company, service, jobAt, deadlineAt } = last;
  const back = await draftAtAnyHour(reading, company.id, {
    ...withoutTimes(pickup),
    ...(!pickup.email && !pickup.phone && { email: input.email, phone: input.phone }),
    pickup: withoutTimes(input),
    place_id: input.place_id,
    service_id: input.service_id,
    assign_policy: input.assign_policy,
    reference: input.reference,
    exception_ids: input.exception_ids,
  });
  return {
    ...back,
    // It ends at the pickup, and not at a customer's door.
    input: { ...back.input, service_seconds: pickup.service_seconds },
    jobAt,
    deadlineAt: wayBackDeadline({ job_at: jobAt, deadline_at: deadlineAt }, service),
    quotation: {
      ...back.quotation,
      terms: { ...back.quotation.terms, surcharges: last.quotation.terms.surcharges },
    },
    serviceAreaId: last.serviceAreaId,
    wayPointId: last.wayPointId,
  };
}

/** Slots that run out must not put a booking's last drops on another day, with a pickup that nobody pays for. */
function refuseSecondDay(drafts: readonly OrderDraft[], drops: BookingInput['drops']): void {
  const dayOf = ({ jobAt, city }: OrderDraft): string => localDay(jobAt, city.time_zone);
  const isUntimed = (index: number): boolean => !drops[index]?.window_start_at && !drops[index]?.day;
  const [index, first] = [drafts.length - 1, drafts.find((_, each) => isUntimed(each))];
  const latest = nth(drafts, index);
  if (first && isUntimed(index) && (first.slotPlace || latest.slotPlace) && dayOf(first) !== dayOf(latest))
    throw invalid({ [`drops.${index}.window_start_at`]: 'drops_need_one_day' });
}

export async function draftBooking(
  reading: Reading,
  companyId: number | null | undefined,
  { drops, return_trip, in_sequence: _, ...shared }: BookingInput,
): Promise<OrderDraft[]> {
  const drafts: OrderDraft[] = [];
  const orders = drops.map((drop) => ({ ...drop, ...shared }));
  const lookUps = lookUpsFor(reading, orders);
  for (const [index, order] of orders.entries()) {
    const draft = await draftOrder(reading, companyId, order, lookUps).catch((error) =>
      Promise.reject(ofDrop(index, error)),
    );
    // An order with no pin cannot be assigned, and would part from the others.
    if (draft.distance === null && (drops.length > 1 || return_trip))
      throw invalid({
        [draft.pickup.location ? `drops.${index}.location` : 'pickup.location']: 'pin_for_booking',
      });
    drafts.push(draft);
    refuseSecondDay(drafts, drops);
  }
  const last = drafts.at(-1);
  if (return_trip && last) drafts.push(await draftReturn(reading, last));
  const lines = firstLines(drafts.map(({ quotation }) => quotation));
  return drafts.map((draft, index) => ({ ...draft, lines: lines[index] ?? [] }));
}
