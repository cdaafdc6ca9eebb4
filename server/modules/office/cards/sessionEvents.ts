import * as z from 'zod';
import { chargeFor, fromStripeUnits, toStripeUnits } from '../../../../domain/billing/cards.ts';
import { id } from '../../../../domain/entities/fields.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { earlier, later } from '../../../../domain/time/instants.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import type { CardSession } from '../../../db/tables/cards.ts';
import { changeState } from '../../platform/outside/states.ts';
import { todayIn } from '../../platform/records/region.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockBooks } from '../payments/books.ts';
import { recordPayment } from '../payments/recordPayment.ts';
import type { Bill } from './sessions.ts';
import { invoiceOf, markOf, moveSession, tellOffice } from './sessions.ts';

export const stripeCurrency = z
  .string()
  .regex(/^[a-z]{3}$/i)
  .toUpperCase();

export const stripeSession = z.object({
  id: z.string(),
  payment_status: z.string(),
  amount_total: z.int().nullish(),
  currency: stripeCurrency.nullish(),
  payment_intent: z.string().nullish(),
  metadata: z.record(z.string(), z.string()).nullish(),
});
export type StripeSession = z.output<typeof stripeSession>;

/** What Stripe took. */
export function chargeIn(
  { id, payment_intent, amount_total, currency }: StripeSession,
  invoice: Bill,
): Parameters<typeof tellOffice>[3] {
  const paidIn = currency ?? invoice.currency;
  return { id: payment_intent ?? id, amount: fromStripeUnits(amount_total ?? 0, paidIn), currency: paidIn };
}

async function reportMismatch(work: Work, invoice: StoredStatement, heard: StripeSession): Promise<void> {
  await tellOffice(work, invoice, 'mismatch', chargeIn(heard, invoice));
  await changeState(work, 'stripe', {
    failed_at: work.now,
    last_error: `The payment ${heard.payment_intent ?? heard.id} for ${invoice.number} was not as asked, and is not recorded`,
  });
}

/** Another program's session on the same account is none of our business. One of ours that has lost its row is. */
async function hearOfUnknown(work: Work, heard: StripeSession): Promise<void> {
  const statementId = id().safeParse(heard.metadata?.waybill_statement).data;
  if (!statementId) return;
  const invoice = await work.db
    .selectFrom('statements')
    .selectAll()
    .where('id', '=', statementId)
    .executeTakeFirst();
  if (!invoice || markOf(invoice).waybill_check !== heard.metadata?.waybill_check) return;
  const times = { created_at: work.now, checked_at: work.now };
  await work.db
    .insertInto('card_sessions')
    .values({
      stripe_id: heard.id,
      statement_id: invoice.id,
      balance: invoice.balance,
      state: 'unknown',
      ...times,
    })
    .execute();
  await reportMismatch(work, invoice, heard);
}

async function takePayment(
  work: Work,
  session: CardSession,
  heard: StripeSession,
  at: Instant,
): Promise<void> {
  const invoice = await invoiceOf(work, session);
  const { currency, city_id } = invoice;
  const amount = chargeFor(session.balance, currency);
  const row = work.db.updateTable('card_sessions').where('id', '=', session.id);
  if (heard.currency !== currency || heard.amount_total !== toStripeUnits(amount, currency)) {
    if (session.state === 'mismatch') return;
    await row.set({ state: 'mismatch', checked_at: work.now }).execute();
    return reportMismatch(work, invoice, heard);
  }
  const { payment_intent = null } = heard;
  const reference = payment_intent ?? heard.id;
  // An event can be days late.
  const paid_on = await todayIn({ ...work, now: later(session.created_at, earlier(at, work.now)) }, city_id);
  const payment = await recordPayment(work, {
    ...{ statement_id: invoice.id, amount, method: 'card', paid_on, reference },
    external_id: `stripe ${heard.id}`,
  });
  await row.set({ state: 'paid', payment_intent, payment_id: payment.id }).execute();
  if (invoice.balance < session.balance)
    await tellOffice(work, invoice, 'overpaid', { id: reference, amount: payment.unallocated });
}

/** A session only moves forward, so events may come in any order and any number of times. */
export async function hearOfSession(
  work: Work,
  type: string,
  heard: StripeSession,
  at: Instant,
): Promise<void> {
  await lockBooks(work);
  const stored = work.db.selectFrom('card_sessions').selectAll().where('stripe_id', '=', heard.id);
  const session = await stored.forUpdate().executeTakeFirst();
  const isPaid = heard.payment_status === 'paid' && /completed|succeeded/.test(type);
  if (!session) return isPaid ? hearOfUnknown(work, heard) : undefined;
  // Its row outlasts a reversal of its payment.
  if (session.state === 'paid' || session.state === 'unknown') return;
  if (isPaid) return takePayment(work, session, heard, at);

  if (type.endsWith('.async_payment_failed') && ['open', 'pending'].includes(session.state))
    await failSession(work, session);
  else if (session.state === 'open')
    await moveSession(work, session, type.endsWith('.expired') ? 'expired' : 'pending');
}

export async function failSession(work: Work, session: CardSession): Promise<void> {
  if (await moveSession(work, session, 'failed'))
    await tellOffice(work, await invoiceOf(work, session), 'failed', {
      id: session.stripe_id,
      amount: session.balance,
    });
}
