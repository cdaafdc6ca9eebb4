import { addSeconds, secondsBetween } from '../../../domain/instants.ts';
import type { BookingInput, Quote } from '../../../domain/orders/booking.ts';
import type { VisitInput } from '../../../domain/orders/input.ts';
import { rateCard } from '../../../domain/orders/serviceRules.ts';
import { invalid } from '../../problems.ts';
import { may } from '../../viewer.ts';
import type { Reading } from '../../work.ts';
import { visitFields } from './createOrder.ts';
import { draftOrder, type OrderDraft, priceLines } from './draftOrder.ts';
import { type NewMoneyLine, totalOf } from './money.ts';
import { renamingFields } from './renamingFields.ts';

const SHARED_FIELDS = /^(pickup\.|(company_id|place_id|service_id|job_at)$)/;

/** Names a drop's bad field by its place in the booking. */
export const forDrop = <T>(index: number, step: Promise<T>): Promise<T> =>
  step.catch((error: unknown) => {
    throw renamingFields(error, (name) => (SHARED_FIELDS.test(name) ? name : `drops.${index}.${name}`));
  });

const withoutTimes = (visit: VisitInput): VisitInput => ({
  ...(visitFields(visit) as VisitInput),
  window_start_at: null,
  window_end_at: null,
});

/** From the last drop back to the pickup. It gets as long again as the way out, unless the service ends at a fixed hour. */
async function draftReturn(reading: Reading, last: OrderDraft): Promise<OrderDraft> {
  const { input, pickup, company, service, jobAt, deadlineAt } = last;
  const allowed = service?.deadline_time ? 0 : Math.max(0, secondsBetween(jobAt, deadlineAt));
  const back = await draftOrder(reading, company.id, {
    ...withoutTimes(pickup),
    ...(!pickup.email && !pickup.phone && { email: input.email, phone: input.phone }),
    pickup: withoutTimes(input),
    place_id: input.place_id,
    service_id: input.service_id,
    assign_policy: input.assign_policy,
    reference: input.reference,
    exception_ids: input.exception_ids,
    deadline_at: addSeconds(deadlineAt, allowed),
  });
  return { ...back, jobAt, serviceAreaId: last.serviceAreaId, wayPointId: last.wayPointId };
}

/** The delivery fee stands for the pickup, which a booking pays for once. */
const withoutFee = (draft: OrderDraft): OrderDraft => ({
  ...draft,
  lines: priceLines(
    { ...rateCard(draft.company, draft.service), delivery_fee: 0 },
    draft.settings,
    draft.distance,
  ),
});

export async function draftBooking(
  reading: Reading,
  companyId: number | null | undefined,
  { drops, return_trip, in_sequence: _, ...shared }: BookingInput,
): Promise<OrderDraft[]> {
  const drafts: OrderDraft[] = [];
  for (const [index, drop] of drops.entries()) {
    const draft = await forDrop(index, draftOrder(reading, companyId, { ...drop, ...shared }));
    // An order with no pin cannot be assigned, and would part from the others.
    if (draft.distance === null && (drops.length > 1 || return_trip))
      throw invalid({
        [draft.pickup.location ? `drops.${index}.location` : 'pickup.location']: 'pin_for_booking',
      });
    drafts.push(draft);
  }
  const last = drafts.at(-1);
  if (return_trip && last) drafts.push(await draftReturn(reading, last));
  return drafts.map((draft, index) => (index === 0 ? draft : withoutFee(draft)));
}

/** What a booking would cost, and when it would be due. Nothing is stored. */
export async function quoteBooking(
  reading: Reading,
  companyId: number | null | undefined,
  input: BookingInput,
): Promise<Quote> {
  const drafts = await draftBooking(reading, companyId, input);
  const pricesOf = (lines: NewMoneyLine[]): Pick<Quote, 'price_for_company' | 'price_for_driver'> => ({
    price_for_company: totalOf(lines, 'charge'),
    price_for_driver: may(reading.actor, 'orders', 'read_pay') ? totalOf(lines, 'pay') : null,
  });
  const { currency, time_zone } = (drafts[0] as OrderDraft).city;
  const orders = drafts.map(
    ({ input: { address_line_1 }, distance, distance_estimated, deadlineAt, lines }) => ({
      address_line_1,
      distance,
      distance_estimated,
      deadline_at: deadlineAt,
      ...pricesOf(lines),
    }),
  );
  return { ...pricesOf(drafts.flatMap(({ lines }) => lines)), currency, time_zone, orders };
}
