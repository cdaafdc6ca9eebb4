import * as z from 'zod';
import { secret } from '../../../../domain/entities/fields.ts';
import { trackerRoutes } from '../../dispatch/drivers/trackerRoutes.ts';
import { callerOf } from '../../firm/sessions/accessLog.ts';
import { signInByCode } from '../../firm/sessions/signInCode.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, languageOf, PUBLIC, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { transact } from '../../platform/work/work.ts';
import { proofUploadRoute } from '../proofs/routes.ts';
import { acceptTerms, driverDay, pulseOf } from './driverDay.ts';
import { pushKeys, subscribeToPush, subscriptionInput } from './push.ts';

/** What a driver's app needs beyond the orders themselves. */
export function phoneRoutes(api: Api): void {
  const config = allow('driver_app', 'use');
  api.register(proofUploadRoute);
  api.register(trackerRoutes);

  api.post('/sessions/code', { config: PUBLIC, schema: { body: z.object({ code: secret() }) } }, (request) =>
    transact(api.app, null, (work) => signInByCode(work, callerOf(request, 'driver'), request.body.code)),
  );
  api.get('/day', { config }, (request) => driverDay(api.app, viewerOf(request)));
  api.get('/pulse', { config }, async (request) => ({
    pulse: await pulseOf(readingFor(request), viewerOf(request).id),
  }));
  api.post('/terms/accept', { config }, async (request) => {
    await act(request, (work) => acceptTerms(work, viewerOf(request).id));
    return {};
  });

  api.get('/push_key', { config }, async () => ({ key: (await pushKeys(api.app)).publicKey }));
  api.put('/push_subscription', { config, schema: { body: subscriptionInput } }, async (request) => {
    await act(request, (work) =>
      subscribeToPush(work, viewerOf(request).id, request.body, languageOf(request)),
    );
    return {};
  });
}
