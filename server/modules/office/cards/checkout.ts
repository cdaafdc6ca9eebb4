import { sql } from 'kysely';
import type Stripe from 'stripe';
import { chargeFor, toStripeUnits } from '../../../../domain/billing/cards.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { ignoreFailure } from '../../platform/outside/states.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { payLink } from './payLink.ts';
import { invoiceOf, isUnderWay, markOf, reuseOrEnd, sessionsOf } from './sessions.ts';
import { callStripe } from './stripeApi.ts';

export const AMOUNT_FAULTS = ['amount_too_small', 'amount_too_large'] as const;

/** With neither, there is nothing to pay just now, and the invoice's page says why. */
export interface Checkout {
  url?: string;
  problem?: (typeof AMOUNT_FAULTS)[number] | 'unreachable';
}

function paramsFor(
  app: App,
  settings: Settings,
  invoice: StoredStatement,
): Stripe.Checkout.SessionCreateParams {
  const { number, balance, currency } = invoice;
  const language = invoice.language ?? settings.language;
  const name = `${translate(language, 'statements.kinds.invoice')} ${number}`;
  const link = payLink(app.publicUrl, invoice);
  const unit_amount = toStripeUnits(chargeFor(balance, currency), currency);
  return {
    mode: 'payment',
    line_items: [
      { quantity: 1, price_data: { currency: currency.toLowerCase(), unit_amount, product_data: { name } } },
    ],
    // It would charge in the payer's own currency.
    adaptive_pricing: { enabled: false },
    client_reference_id: number,
    metadata: markOf(invoice),
    payment_intent_data: { description: `${name} · ${invoice.name}` },
    locale: language,
    success_url: `${link}?returned=1`,
    cancel_url: link,
  };
}

/** Nobody is sent to a session before its row is stored, and an invoice has one open row. So it has one way to be paid. */
async function keepSession(
  app: App,
  invoice: StoredStatement,
  stripe_id: string,
  latest: number,
): Promise<boolean> {
  const now = app.clock();
  const { rows } =
    await sql`insert into card_sessions (stripe_id, statement_id, balance, state, created_at, checked_at)
    select ${stripe_id}, id, balance, 'open', ${now}, ${now} from statements
    where id = ${invoice.id} and balance = ${invoice.balance}
      and not exists (select from card_sessions where statement_id = ${invoice.id} and id > ${latest} and state <> 'expired')
    on conflict do nothing returning id`.execute(app.db);
  return rows.length > 0;
}

/** Gives nothing where it changed something or was overtaken, and must look again. */
async function tryCheckout(
  app: App,
  settings: Settings,
  statement_id: number,
): Promise<Checkout | undefined> {
  const invoice = await invoiceOf(app, { statement_id });
  const sessions = await sessionsOf(app, invoice);
  if (invoice.balance <= 0 || sessions.some((each) => isUnderWay(each, invoice, app.clock()))) return {};
  const open = sessions.find(({ state }) => state === 'open');
  if (open) {
    const url = await reuseOrEnd(app, settings, open, invoice.balance);
    return url ? { url } : undefined;
  }
  const params = paramsFor(app, settings, invoice);
  const made = await callStripe(settings, (stripe) => stripe.checkout.sessions.create(params), AMOUNT_FAULTS);
  if (typeof made === 'string') return { problem: made };
  if (made.url && (await keepSession(app, invoice, made.id, sessions[0]?.id ?? 0))) return { url: made.url };
  await callStripe(settings, (stripe) => stripe.checkout.sessions.expire(made.id)).catch(ignoreFailure);
}

const MOST_TRIES = 4;

/** Where to send someone who wants to pay the invoice's balance. */
export async function startCheckout(app: App, settings: Settings, statementId: number): Promise<Checkout> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const checkout = await tryCheckout(app, settings, statementId);
    if (checkout) return checkout;
  }
  return { problem: 'unreachable' };
}
