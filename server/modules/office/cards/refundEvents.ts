import { sql } from 'kysely';
import * as z from 'zod';
import { fromStripeUnits } from '../../../../domain/billing/cards.ts';
import type { CardRefund } from '../../../db/tables/cards.ts';
import { conflict, Refusal } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { transact } from '../../platform/work/work.ts';
import { billOfBooking } from '../bookingPage/bookings.ts';
import { lockBooks } from '../payments/books.ts';
import { recordPayment } from '../payments/recordPayment.ts';
import { reversePayment } from '../payments/reversePayment.ts';
import { stripeCurrency } from './sessionEvents.ts';
import type { Bill } from './sessions.ts';
import { invoiceOf, tellOffice } from './sessions.ts';

export const stripeRefund = z.object({
  id: z.string(),
  amount: z.int().positive(),
  currency: stripeCurrency,
  status: z.string().nullish(),
  payment_intent: z.string().nullish(),
});

interface CardPayment {
  payment_id: number | null;
  bill: Bill;
}

async function cardPaymentOf(store: Pick<Reading, 'db'>, intent: string): Promise<CardPayment | undefined> {
  const session = await store.db
    .selectFrom('card_sessions')
    .selectAll()
    .where('payment_intent', '=', intent)
    .executeTakeFirst();
  if (session) return { payment_id: session.payment_id, bill: await invoiceOf(store, session) };
  const booking = await store.db
    .selectFrom('public_bookings')
    .selectAll()
    .where('payment_intent', '=', intent)
    .executeTakeFirst();
  return booking?.payment_id
    ? { payment_id: booking.payment_id, bill: await billOfBooking(store, booking) }
    : undefined;
}

const sumOf = ({
  stripe_id,
  amount,
  currency,
}: CardRefund): { id: string; amount: number; currency: string } => ({
  id: stripe_id,
  amount: fromStripeUnits(amount, currency),
  currency,
});

/** Keeps the refund for `recordRefunds`, or undoes it. One that has failed stays so, whatever is heard later. */
export async function hearOfRefund(work: Work, heard: z.output<typeof stripeRefund>): Promise<void> {
  const { id: stripe_id, amount, currency, status, payment_intent } = heard;
  const hasFailed = status === 'failed' || status === 'canceled';
  if (!payment_intent || status === 'requires_action') return;
  await lockBooks(work);
  const refund = await work.db
    .insertInto('card_refunds')
    .values({ stripe_id, payment_intent, amount, currency, state: 'waiting', created_at: work.now })
    .onConflict((clash) => clash.column('stripe_id').doUpdateSet({ stripe_id }))
    .returningAll()
    .executeTakeFirstOrThrow();
  if (!hasFailed || refund.state === 'failed') return;
  await work.db
    .updateTable('card_refunds')
    .set({ state: 'failed' })
    .where('stripe_id', '=', stripe_id)
    .execute();
  if (refund.payment_id) await reversePayment(work, refund.payment_id);
  const paid = await cardPaymentOf(work, payment_intent);
  if (paid) await tellOffice(work, paid.bill, 'refund_failed', sumOf(refund));
}

/** Says whether it was still waiting. */
async function claim(work: Work, { stripe_id }: CardRefund, state: CardRefund['state']): Promise<boolean> {
  await lockBooks(work);
  const waiting = work.db
    .updateTable('card_refunds')
    .where((row) => row.and({ stripe_id, state: 'waiting' }));
  return Boolean(await waiting.set({ state }).returning('stripe_id').executeTakeFirst());
}

async function recordRefund(
  work: Work,
  { payment_id, bill }: CardPayment,
  refund: CardRefund,
): Promise<void> {
  if (!(await claim(work, refund, 'recorded'))) return;
  const { id: reference, amount, currency } = sumOf(refund);
  if (currency !== bill.currency) throw conflict('payment_mixes_accounts');
  // The office may have entered it by hand first.
  const entered = await work.db
    .selectFrom('payments')
    .select('id')
    .where((row) => row.and({ payment_id, amount, method: 'card' }))
    .where(
      sql<boolean>`reversed_at is null and not exists (select from card_refunds where card_refunds.payment_id = payments.id)`,
    )
    .executeTakeFirst();
  const { id } =
    entered ??
    (await recordPayment(work, {
      kind: 'refund',
      payment_id,
      amount,
      reference,
      external_id: `stripe ${reference}`,
    }));
  await work.db
    .updateTable('card_refunds')
    .set({ payment_id: id })
    .where('stripe_id', '=', reference)
    .execute();
}

/** Puts in the books the refunds of a payment that is there. Whichever of their events comes last does so. */
export async function recordRefunds(app: App, intent: string): Promise<void> {
  const paid = await cardPaymentOf(app, intent);
  if (!paid) return;
  const waiting = app.db
    .selectFrom('card_refunds')
    .where((row) => row.and({ payment_intent: intent, state: 'waiting' }));
  for (const refund of await waiting.selectAll().orderBy('created_at').execute()) {
    try {
      await transact(app, null, (work) => recordRefund(work, paid, refund));
    } catch (error) {
      if (!(error instanceof Refusal) || error.status >= 500) throw error;
      await transact(app, null, async (work) => {
        if (await claim(work, refund, 'refused'))
          await tellOffice(work, paid.bill, 'refund_refused', sumOf(refund));
      });
    }
  }
}
