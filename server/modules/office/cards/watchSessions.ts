import { sql } from 'kysely';
import type { Settings } from '../../../../domain/settings/index.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import type { CardSession } from '../../../db/tables/cards.ts';
import { ignoreFailure, isResting, watched } from '../../platform/outside/states.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { takesCards } from './payLink.ts';
import { failSession } from './sessionEvents.ts';
import { invoiceOf, moveSession, reuseOrEnd, tellOffice } from './sessions.ts';
import { callStripe } from './stripeApi.ts';

const CHECK_SECONDS = 3600;
const MOST_A_TURN = 20;

/** Its event is overdue, or its method is slow. Stripe's answer here marks nothing paid. */
async function checkPending(app: App, settings: Settings, session: CardSession): Promise<void> {
  const found = await callStripe(
    settings,
    (stripe) => stripe.checkout.sessions.retrieve(session.stripe_id, { expand: ['payment_intent'] }),
    ['resource_missing'],
  );
  await transact(app, null, async (work) => {
    if (found === 'resource_missing') return moveSession(work, session, 'expired');
    const intent = typeof found.payment_intent === 'string' ? null : found.payment_intent;
    if (intent && ['requires_payment_method', 'canceled'].includes(intent.status))
      return failSession(work, session);
    if (found.payment_status !== 'paid') return moveSession(work, session, 'pending');
    const charge = { id: intent?.id ?? found.id, amount: session.balance };
    if (await moveSession(work, session, 'unheard'))
      await tellOffice(work, await invoiceOf(work, session), 'unheard', charge);
  });
}

/** Ends the sessions whose invoices have since been paid or credited, and asks after those that no event has settled. */
export async function watchCardSessions(app: App): Promise<void> {
  const moment = reading(app, null);
  const ago = (seconds: number): string => addSeconds(moment.now, -seconds);
  const { rows } = await sql<CardSession & { owed: number }>`
    select session.*, statements.balance as owed from card_sessions as session join statements on statements.id = statement_id
    where state in ('open', 'pending') and case when state = 'pending' then checked_at <= ${ago(CHECK_SECONDS)}
      else session.balance <> statements.balance or checked_at <= ${ago(CHECK_SECONDS)} end
    order by checked_at limit ${MOST_A_TURN}`.execute(app.db);
  if (rows.length === 0) return;
  const settings = await settingsFor(app);
  if (!takesCards(settings) || (await isResting(moment, 'stripe'))) return;
  await watched(moment, 'stripe', async () => {
    for (const session of rows) {
      if (session.state === 'pending') await checkPending(app, settings, session);
      else if (await reuseOrEnd(app, settings, session, session.owed))
        await moveSession(moment, session, 'open');
    }
  }).catch(ignoreFailure);
}
