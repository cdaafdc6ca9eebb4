import type { FastifyRequest } from 'fastify';
import type { LinkCode } from '../../../../domain/field/driverDay.ts';
import { linkCodeReply } from '../../../../domain/field/driverDay.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { linkCode } from '../../platform/pdf/linkCode.ts';
import { notFound, Refusal } from '../../platform/refusals/refusal.ts';
import { media } from '../../platform/routes/replies.ts';
import { type Api, allow, PUBLIC, viewerOf } from '../../platform/routes/route.ts';
import { hashToken, newToken } from '../../platform/secrets/tokens.ts';
import type { App } from '../../platform/work/app.ts';
import { transact, type Work } from '../../platform/work/work.ts';
import { readOsmAnd } from './osmAnd.ts';
import { type PositionIntake, positionIntake } from './positionIntake.ts';
import { positionsInput } from './recordPositions.ts';

/** A new secret, which ends the one before. Traccar Client sets itself up from the code. */
async function setUpTracker(work: Work, driverId: number): Promise<LinkCode> {
  const secret = newToken(18);
  await lockDriver(work, driverId);
  await work.db
    .updateTable('driver_states')
    .set({ tracker_hash: hashToken(secret) })
    .where('user_id', '=', driverId)
    .execute();
  return linkCode(
    `${work.publicUrl}/api/mobile/v1/osmand?id=${secret}&accuracy=high&distance=30&interval=30`,
  );
}

/** A tracker resends for ever whatever is refused, so a known one's bad or off-duty position is dropped with a 200. */
async function receive(app: App, record: PositionIntake, fields: Record<string, unknown>): Promise<void> {
  const { secret, positions } = readOsmAnd(fields);
  const driver = await app.db
    .selectFrom('driver_states')
    .innerJoin('users', 'users.id', 'driver_states.user_id')
    .select(['id', 'clocked_in_at'])
    .select((row) =>
      row
        .exists(
          row
            .selectFrom('runs')
            .select('runs.id')
            .whereRef('runs.user_id', '=', 'users.id')
            .where('ended_at', 'is', null),
        )
        .as('has_work'),
    )
    .where((row) => row.and({ tracker_hash: hashToken(secret), status: 'active', user_type: 'driver' }))
    .where('archived_at', 'is', null)
    .executeTakeFirst();
  if (!driver) throw notFound();
  const usable = positionsInput.safeParse(positions).data;
  if (!usable || !(driver.clocked_in_at || driver.has_work)) return;
  try {
    await record(driver.id, usable);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** A plugin of its own, as a tracker may post a form. */
export async function trackerRoutes(api: Api): Promise<void> {
  api.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string' },
    (_request, body, done) => done(null, Object.fromEntries(new URLSearchParams(body as string))),
  );
  const record = positionIntake(api.app);
  const handler = async ({ query, body }: FastifyRequest): Promise<string> => {
    await receive(api.app, record, { ...(query as object), ...(typeof body === 'object' && body) });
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
