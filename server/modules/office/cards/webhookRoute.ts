import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import { STRIPE_EVENTS } from '../../../../domain/billing/cards.ts';
import { instantAt } from '../../../../domain/time/instants.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, PUBLIC } from '../../platform/routes/route.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { transact } from '../../platform/work/work.ts';
import { hearOfBookingSession } from '../bookingPage/takePayment.ts';
import { hearOfRefund, recordRefunds, stripeRefund } from './refundEvents.ts';
import { hearOfSession, stripeSession } from './sessionEvents.ts';
import { signedEvent } from './stripeApi.ts';

const PATH = '/stripe/webhook';

const stripeEvent = z.object({
  type: z.string(),
  created: z.int().min(0).max(1e11).optional(),
  data: z.object({ object: z.unknown() }),
});

async function hear(app: App, { type, created, data }: z.output<typeof stripeEvent>): Promise<void> {
  if (!STRIPE_EVENTS.some((wanted) => wanted === type)) return;
  const at = created ? instantAt(created * 1000) : app.clock();
  const heard = type.startsWith('refund.')
    ? parse(stripeRefund, data.object)
    : parse(stripeSession, data.object);
  await transact(app, null, async (work) => {
    if (!('payment_status' in heard)) return hearOfRefund(work, heard);
    if (!(await hearOfBookingSession(work, heard))) await hearOfSession(work, type, heard, at);
  });
  if (heard.payment_intent) await recordRefunds(app, heard.payment_intent);
}

/** A plugin of its own, as a signature is of the body's very bytes. */
export async function stripeWebhookRoutes(api: Api): Promise<void> {
  const { app } = api;
  takeFileBodies(api);

  api.post(PATH, { config: PUBLIC, schema: { response: { 200: nothing } } }, async ({ body, headers }) => {
    // The key is not needed, so payments under way are still heard of after it is taken out.
    const { stripe_webhook_secret } = await settingsFor(app);
    if (!stripe_webhook_secret) throw notFound();
    const event = await signedEvent(
      body as Buffer,
      String(headers['stripe-signature']),
      stripe_webhook_secret,
    );
    await hear(app, parse(stripeEvent, event));
    return {};
  });

  const setUp = z.object({ url: z.string(), events: z.array(z.string()) });
  api.get(PATH, { config: allow('integrations', 'edit'), schema: { response: { 200: setUp } } }, () => ({
    url: `${app.publicUrl}${api.prefix}${PATH}`,
    events: [...STRIPE_EVENTS],
  }));
}
