import type { Settings } from '../../../../domain/settings/index.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import type { CardSession } from '../../../db/tables/cards.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { tellBookkeepers } from '../payments/tellBookkeepers.ts';
import { callStripe } from './stripeApi.ts';

/** Stripe ends a session after a day, and a payer needs time to finish. */
const SESSION_SECONDS = 23 * 3600;
/** For so long, a payment that the office must look into keeps the payer from making another. */
const DOUBT_SECONDS = 7 * 24 * 3600;

type Store = Pick<Reading, 'db'>;

export const invoiceOf = (
  { db }: Store,
  { statement_id }: Pick<CardSession, 'statement_id'>,
): Promise<StoredStatement> =>
  db.selectFrom('statements').selectAll().where('id', '=', statement_id).executeTakeFirstOrThrow();

/** The latest first. */
export const sessionsOf = ({ db }: Store, { id }: StoredStatement): Promise<CardSession[]> =>
  db
    .selectFrom('card_sessions')
    .selectAll()
    .where('statement_id', '=', id)
    .where('state', '<>', 'expired')
    .orderBy('id', 'desc')
    .execute();

/** By this a session is known for ours though its row is gone, as after a restore. */
export const markOf = ({ id, pay_token }: StoredStatement): Record<string, string> => ({
  waybill_statement: String(id),
  waybill_check: hashToken(pay_token),
});

/** Its money may have left the payer, and is not in the books. */
export function isUnderWay(
  { state, balance, checked_at }: CardSession,
  invoice: StoredStatement,
  now: string,
): boolean {
  const isInDoubt = ['unheard', 'mismatch', 'unknown'].includes(state);
  return (
    state === 'pending' ||
    (isInDoubt && balance === invoice.balance && secondsBetween(checked_at, now) < DOUBT_SECONDS)
  );
}

/** Says whether it was still as it was read. An event may have overtaken the reader. */
export async function moveSession(
  { db, now }: Pick<Reading, 'db' | 'now'>,
  session: CardSession,
  state: CardSession['state'],
): Promise<boolean> {
  const moved = db.updateTable('card_sessions').set({ state, checked_at: now });
  const asRead = moved.where((row) => row.and({ id: session.id, state: session.state }));
  return Boolean(await asRead.returning('id').executeTakeFirst());
}

/** Gives the address of an open session that can still pay this balance. Any other is ended, so that it cannot be paid. */
export async function reuseOrEnd(
  app: App,
  settings: Settings,
  session: CardSession,
  balance: number,
): Promise<string | undefined> {
  const { stripe_id, created_at } = session;
  const now = app.clock();
  // One that is missing was made under another account's key.
  const found = await callStripe(settings, (stripe) => stripe.checkout.sessions.retrieve(stripe_id), [
    'resource_missing',
  ]);
  const { status, url } = found === 'resource_missing' ? { status: 'expired', url: null } : found;
  if (status === 'open') {
    if (url && session.balance === balance && secondsBetween(created_at, now) < SESSION_SECONDS) return url;
    await callStripe(settings, (stripe) => stripe.checkout.sessions.expire(stripe_id));
  }
  await moveSession({ db: app.db, now }, session, status === 'complete' ? 'pending' : 'expired');
}

type News =
  'mismatch' | 'unheard' | 'overpaid' | 'failed' | 'refund_refused' | 'refund_failed' | 'refund_stuck';

/** What a card paid for: an invoice, or a booking from the public page. */
export type Bill = Pick<StoredStatement, 'city_id' | 'number' | 'name' | 'currency'>;

/** `id` is what Stripe's dashboard finds it by. */
export function tellOffice(
  work: Work,
  { city_id, number, name, currency: own }: Bill,
  news: News,
  { id, amount, currency = own }: { id: string; amount: number; currency?: string },
): Promise<void> {
  return tellBookkeepers(work, city_id, 'card_payment', (language) =>
    translate(language, `cards.news.${news}`, {
      ...{ number, name, id },
      amount: formatIn(language).money(amount, currency),
    }),
  );
}
