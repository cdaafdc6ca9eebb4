import type { FastifyRequest } from 'fastify';
import { linkCodeReply } from '../../../../domain/field/driverDay.ts';
import { media } from '../../platform/routes/replies.ts';
import { type Api, allow, PUBLIC, viewerOf } from '../../platform/routes/route.ts';
import { transact } from '../../platform/work/work.ts';
import { positionIntake } from './positionIntake.ts';
import { hearTracker, setUpTracker } from './trackers.ts';

/** After a gap in the signal a tracker sends its old positions one by one, and the driver has long since gone on. */
const LIVE_SECONDS = 120;

/** A plugin of its own, as a tracker may post a form. */
export async function trackerRoutes(api: Api): Promise<void> {
  api.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string' },
    (_request, body, done) => done(null, Object.fromEntries(new URLSearchParams(body as string))),
  );
  const record = positionIntake(api.app, LIVE_SECONDS);
  const handler = async ({ query, body }: FastifyRequest): Promise<string> => {
    await hearTracker(api.app, record, { ...(query as object), ...(typeof body === 'object' && body) });
    return '';
  };
  const options = { config: PUBLIC, schema: { response: { 200: media('text/plain') } } };
  api.get('/osmand', { ...options, exposeHeadRoute: false }, handler);
  api.post('/osmand', options, handler);
  api.post(
    '/tracker',
    { config: allow('driver_app', 'use'), schema: { response: { 200: linkCodeReply } } },
    (request) => transact(api.app, viewerOf(request), (work) => setUpTracker(work, viewerOf(request).id)),
  );
}
