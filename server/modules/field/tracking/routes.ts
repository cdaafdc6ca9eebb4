import { z } from 'zod';
import { trackingReply } from '../../../../domain/field/tracking.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { NO_BODY, streamOf } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, PUBLIC } from '../../platform/routes/route.ts';
import { reading } from '../../platform/work/work.ts';
import { admitVisitor } from './admitVisitor.ts';
import { customerRoutes } from './customerRoutes.ts';
import { followTracking } from './followTracking.ts';
import { shortUrlOf, trackingUrlBehind } from './shortLinks.ts';
import { OpenStreams, sharesOf } from './streamShares.ts';
import { PATH, params, querystring } from './trackingPath.ts';
import { trackingView } from './trackingView.ts';
import { unlockInput, unlockTracking } from './unlockTracking.ts';

export function trackingRoutes(api: Api): void {
  customerRoutes(api);
  const streams = new OpenStreams();
  api.addHook('preClose', async () => streams.endAll());

  api.get(
    PATH,
    { config: PUBLIC, schema: { params, querystring, response: { 200: trackingReply } } },
    async (request) => {
      const { order, keyKind } = await admitVisitor(request, request.params, request.query.key);
      return trackingView(reading(api.app, null), order, keyKind);
    },
  );

  api.get(
    `${PATH}/live`,
    {
      config: PUBLIC,
      schema: { params, querystring, response: { 200: streamOf('text/event-stream', trackingReply) } },
      exposeHeadRoute: false,
    },
    async (request, reply) => {
      const { key } = request.query;
      const { order, keyKind } = await admitVisitor(request, request.params, key);
      const shares = sharesOf(request, order.id, keyKind !== null);
      const stream = streams.open(request, shares, () => followTracking(api.app, order.id, key));
      if (stream.destroyed) return reply.hijack();
      // The connection ends with the stream, so that a server that is stopping need not wait for it.
      return reply
        .type('text/event-stream')
        .headers({ connection: 'close', 'x-accel-buffering': 'no' })
        .send(stream);
    },
  );

  api.post(
    `${PATH}/unlock`,
    {
      config: PUBLIC,
      schema: {
        params,
        body: unlockInput,
        response: { 200: z.object({ key: z.string() }) },
      },
    },
    async (request) => ({
      key: await unlockTracking(request, request.params, request.body),
    }),
  );

  api.post(
    '/orders/:id/generate_short_url',
    {
      config: allow('orders', 'edit'),
      schema: { params: byId, response: { 200: z.object({ short_url: z.string() }) } },
    },
    (request) => act(request, async (work) => ({ short_url: await shortUrlOf(work, request.params.id) })),
  );
}

/** Outside `/api`, to keep the link short. */
export function shortLinkRoute(api: Api): void {
  const schema = { hide: true, params: z.object({ code: z.string().max(1000) }), response: { 302: NO_BODY } };
  api.get('/t/:code', { config: PUBLIC, schema }, async (request, reply) => {
    reply.header('cache-control', 'no-store');
    try {
      return reply.redirect(await trackingUrlBehind(request, request.params.code));
    } catch (error) {
      // A customer with a mistyped link is told so by the tracking page, in their language.
      if (error instanceof Refusal && request.headers.accept?.includes('text/html'))
        return reply.redirect('/track');
      throw error;
    }
  });
}
