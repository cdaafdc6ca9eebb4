import type { DueLine } from '../../../../domain/money/ledger/dueLines.ts';
import { totalOf } from '../../../../domain/money/ledger/dueLines.ts';
import type { BookingInput, OrderQuote, Quote, QuotedOrder } from '../../../../domain/orders/booking.ts';
import type { OrderInput, VisitInput } from '../../../../domain/orders/input.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { draftBooking } from './draftBooking.ts';
import { draftOrder, type OrderDraft } from './draftOrder.ts';

/** A price does not depend on whom to tell, and a shop asks for one before it knows. */
export const withAnyContact = <V extends Pick<VisitInput, 'email'>>(visit: V): V => ({
  ...visit,
  email: visit.email ?? 'quote@example.invalid',
});

function pricesOf(
  { actor }: Reading,
  lines: DueLine[],
): Pick<Quote, 'price_for_company' | 'price_for_driver'> {
  return {
    price_for_company: totalOf(lines, 'charge'),
    price_for_driver: may(actor, 'orders', 'read_pay') ? totalOf(lines, 'pay') : null,
  };
}

function quoted(
  reading: Reading,
  { input, distance, distance_estimated, deadlineAt, lines }: OrderDraft,
): QuotedOrder {
  return {
    address_line_1: input.address_line_1,
    distance,
    distance_estimated,
    deadline_at: deadlineAt,
    ...pricesOf(reading, lines),
    lines: lines
      .filter(({ kind }) => kind === 'charge')
      .map(({ reason, amount, note = null }) => ({ reason, amount, note })),
  };
}

/** What an order would cost, and when it would be due. Nothing is stored. */
export async function quoteOrder(
  reading: Reading,
  companyId: number | null | undefined,
  input: OrderInput,
): Promise<OrderQuote> {
  const draft = await draftOrder(reading, companyId, withAnyContact(input));
  return { ...quoted(reading, draft), currency: draft.city.currency, time_zone: draft.city.time_zone };
}

export async function quoteBooking(
  reading: Reading,
  companyId: number | null | undefined,
  input: BookingInput,
): Promise<Quote> {
  const drafts = await draftBooking(reading, companyId, { ...input, drops: input.drops.map(withAnyContact) });
  const { currency, time_zone } = (drafts[0] as OrderDraft).city;
  return {
    ...pricesOf(
      reading,
      drafts.flatMap(({ lines }) => lines),
    ),
    currency,
    time_zone,
    orders: drafts.map((draft) => quoted(reading, draft)),
  };
}
