import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { countLook } from '../../platform/limits/countLook.ts';
import { countAttempt } from '../../platform/limits/limitFailures.ts';
import { ignoreFailure, watched } from '../../platform/outside/states.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { answerError, asRefusal } from '../../platform/routes/errors.ts';
import type { Api } from '../../platform/routes/route.ts';
import { languageOf, PUBLIC } from '../../platform/routes/route.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { describeRefusal, translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { reading } from '../../platform/work/work.ts';
import { readPayment } from '../payments/rules.ts';
import { AMOUNT_FAULTS, startCheckout } from './checkout.ts';
import { takesCards } from './payLink.ts';
import type { Standing } from './payPage.ts';
import { sendNotice, sendPayPage } from './payPage.ts';
import { isUnderWay, sessionsOf } from './sessions.ts';

// Each for one invoice.
const LOOKS = { name: 'pay page', failures: 120, seconds: 60 };
const CHECKOUTS = { name: 'checkout', failures: 20, seconds: 600 };
/** Back from Stripe, the page looks for the event this often. */
const REFRESH = { seconds: 3, times: 20 };

async function openLink(
  request: FastifyRequest,
  token: string,
  limit: typeof LOOKS,
): Promise<{ invoice: StoredStatement; settings: Settings }> {
  const { app } = request.server;
  const settings = await settingsFor(app);
  if (!takesCards(settings)) throw notFound();
  const invoice = await app.db
    .selectFrom('statements')
    .selectAll()
    .where((row) => row.and({ pay_token: token, kind: 'invoice' }))
    .executeTakeFirst();
  if (!invoice) {
    await countLook(request, `pay link ${token}`);
    throw notFound();
  }
  await countAttempt(app, { ...limit, key: invoice.id });
  return { invoice, settings };
}

/** Having come back from Stripe proves nothing, and only holds back the button. */
async function standingOf(app: App, invoice: StoredStatement, hasReturned: boolean): Promise<Standing> {
  const sessions = await sessionsOf(app, invoice);
  const [last] = sessions;
  if (invoice.balance <= 0) {
    const paid = last?.payment_id ? await readPayment(reading(app, null), last.payment_id) : undefined;
    return paid && !paid.reversed_at ? 'paid' : 'settled';
  }
  if (
    sessions.some((each) => isUnderWay(each, invoice, app.clock())) ||
    (hasReturned && last?.state === 'open')
  )
    return 'confirming';
  return last?.state === 'failed' ? 'failed' : 'due';
}

/** The link on an invoice. Mail scanners follow links, so a GET only shows the page, and its button goes to Stripe. */
export async function payRoutes(api: Api): Promise<void> {
  const { app } = api;
  const params = z.object({ token: z.string().max(100) });
  const querystring = z.object({
    returned: z.coerce.number().int().min(1).max(REFRESH.times).optional(),
    problem: z.enum([...AMOUNT_FAULTS, 'unreachable']).optional(),
  });

  api.setErrorHandler((error: Error, request, reply) => {
    const [refusal, language] = [asRefusal(error), languageOf(request)];
    if (![404, 429].includes(refusal.status)) return answerError(error, request, reply);
    const isGone = refusal.status === 404;
    if (!isGone) reply.header('retry-after', refusal.params.seconds);
    const text = isGone
      ? translate(language, 'cards.page.no_link')
      : describeRefusal(refusal, language).message;
    return sendNotice(reply.code(refusal.status), language, translate(language, 'cards.pay'), text);
  });

  api.get(
    '/pay/:token',
    { config: PUBLIC, schema: { hide: true, params, querystring } },
    async (request, reply) => {
      const { returned, problem } = request.query;
      const { invoice, settings } = await openLink(request, request.params.token, LOOKS);
      const standing = await standingOf(app, invoice, Boolean(returned));
      if (standing === 'confirming' && returned && returned < REFRESH.times)
        reply.header('refresh', `${REFRESH.seconds}; url=?returned=${returned + 1}`);
      const isPayable = standing === 'due' || standing === 'failed';
      return sendPayPage(
        reply,
        invoice,
        (isPayable && problem) || standing,
        invoice.language ?? settings.language,
      );
    },
  );

  api.post('/pay/:token', { config: PUBLIC, schema: { hide: true, params } }, async (request, reply) => {
    const { invoice, settings } = await openLink(request, request.params.token, CHECKOUTS);
    const start = (): ReturnType<typeof startCheckout> => startCheckout(app, settings, invoice.id);
    const { url, problem } = (await watched(reading(app, null), 'stripe', start).catch(ignoreFailure)) ?? {
      problem: 'unreachable',
    };
    return reply.redirect(url ?? `/pay/${invoice.pay_token}${problem ? `?problem=${problem}` : ''}`, 303);
  });
}
