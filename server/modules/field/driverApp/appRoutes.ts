import * as z from 'zod';
import { signedInReply } from '../../../../domain/access/account.ts';
import { nothing } from '../../../../domain/api/shapes.ts';
import { nth } from '../../../../domain/collections/lists.ts';
import { secret } from '../../../../domain/entities/fields.ts';
import { roadShapeReply } from '../../../../domain/geo/roads.ts';
import { trackerRoutes } from '../../dispatch/drivers/trackerRoutes.ts';
import { callerOf } from '../../firm/sessions/accessLog.ts';
import { signInByCode } from '../../firm/sessions/signInCode.ts';
import { shapeThrough } from '../../geo/travel/shapeThrough.ts';
import { whereaboutsOf } from '../../lifecycle/drivers/whereabouts.ts';
import { routeOf } from '../../lifecycle/runs/stops.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, languageOf, PUBLIC, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { proofUploadRoute } from '../proofs/routes.ts';
import { pushKeys, subscribeToPush, subscriptionInput } from '../push/subscriptions.ts';
import { dayRoutes } from './dayRoutes.ts';
import { acceptTerms } from './driverDay.ts';
import { reportsRoute } from './reportsRoute.ts';

/** What a driver's app needs beyond the orders themselves. */
export function phoneRoutes(api: Api): void {
  const config = allow('driver_app', 'use');
  api.register(proofUploadRoute);
  api.register(trackerRoutes);
  api.register(dayRoutes);
  reportsRoute(api);

  api.post(
    '/sessions/code',
    { config: PUBLIC, schema: { body: z.object({ code: secret() }), response: { 200: signedInReply } } },
    (request) => signInByCode(api.app, callerOf(request, 'driver'), request.body.code),
  );
  api.get('/route_line', { config, schema: { response: { 200: roadShapeReply } } }, async (request) => {
    const [reading, { id }] = [readingFor(request), viewerOf(request)];
    const driver = nth(await whereaboutsOf(reading, [id]), 0);
    const points = [driver, ...(await routeOf(reading, id))].flatMap(({ location }) => location ?? []);
    return shapeThrough(reading, driver, points);
  });
  api.post('/terms/accept', { config, schema: { response: { 200: nothing } } }, async (request) => {
    await act(request, (work) => acceptTerms(work, viewerOf(request).id));
    return {};
  });

  api.get(
    '/push_key',
    { config, schema: { response: { 200: z.object({ key: z.string() }) } } },
    async () => ({ key: (await pushKeys(api.app)).publicKey }),
  );
  api.put(
    '/push_subscription',
    { config, schema: { body: subscriptionInput, response: { 200: nothing } } },
    async (request) => {
      await act(request, (work) =>
        subscribeToPush(work, viewerOf(request).id, request.body, languageOf(request)),
      );
      return {};
    },
  );
}
