import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { sql } from 'kysely';
import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import { company } from '../../../../domain/entities/company.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { webhookDeliveryReply } from '../../../../domain/platform/webhooks.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { refuseUnseen } from '../records/readRecords.ts';
import { inScope } from '../records/scope.ts';
import { refuseShared } from '../records/sharedRecords.ts';
import { conflict, notFound } from '../refusals/refusal.ts';
import { act } from '../routes/act.ts';
import { type Api, allow, byId, readingFor } from '../routes/route.ts';
import { seal } from '../secrets/seal.ts';
import { newWebhookSecret, postWebhook } from './postWebhook.ts';
import { resumeWebhooks } from './stopWebhooks.ts';

const MOST_SHOWN = 100;
/** How long the secret before goes on signing beside a new one. */
const OVERLAP_MINUTES = 24 * 60;

/** A company's webhooks tell of all its orders, so they are for those who see them all. */
async function inReach(request: FastifyRequest, companyId: number): Promise<number> {
  await refuseUnseen(readingFor(request), company, companyId);
  await refuseShared(readingFor(request), company, companyId);
  return companyId;
}

export function webhookRoutes(api: Api): void {
  const { db, clock } = api.app;
  const config = allow('companies', 'edit');

  api.get(
    '/companies/:id/webhooks',
    { config, schema: { params: byId, response: { 200: z.array(webhookDeliveryReply) } } },
    async (request) =>
      db
        .selectFrom('webhook_deliveries')
        .select(['id', 'order_id', 'payload', 'tries', 'due_at', 'delivered_at', 'last_error', 'created_at'])
        .where('company_id', '=', await inReach(request, request.params.id))
        .where(
          sql<boolean>`exists (select from orders where id = order_id and ${inScope(request.viewer, 'orders')})`,
        )
        .orderBy('id', 'desc')
        .limit(MOST_SHOWN)
        .execute(),
  );

  api.post(
    '/companies/:id/webhooks/secret',
    { config, schema: { params: byId, response: { 200: z.object({ secret: z.string() }) } } },
    async (request) => {
      const secret = newWebhookSecret();
      await db
        .updateTable('companies')
        .set({
          webhook_secret: await seal(db, secret),
          old_webhook_secret: sql`webhook_secret`,
          old_webhook_secret_until: addMinutes(clock(), OVERLAP_MINUTES),
        })
        .where('id', '=', await inReach(request, request.params.id))
        .execute();
      return { secret };
    },
  );

  api.post(
    '/companies/:id/webhooks/test',
    { config, schema: { params: byId, response: { 200: nothing } } },
    async (request) => {
      const company_id = await inReach(request, request.params.id);
      const failure = await postWebhook(api.app, company_id, randomUUID(), {
        type: 'test',
        timestamp: clock(),
        data: { company_id },
      });
      if (failure) throw conflict('webhook_refused', { cause: failure.cause });
      await act(request, (work) => resumeWebhooks(work, company_id));
      return {};
    },
  );

  const params = z.object({ id: id(), delivery_id: id() });
  api.post(
    '/companies/:id/webhooks/:delivery_id/replay',
    { config, schema: { params, response: { 200: nothing } } },
    async (request) => {
      const key = { id: request.params.delivery_id, company_id: await inReach(request, request.params.id) };
      const queued = db
        .updateTable('webhook_deliveries')
        .set({ tries: 0, due_at: clock() })
        .where((row) => row.and(key));
      if (!(await queued.returning('id').executeTakeFirst())) throw notFound();
      await act(request, (work) => resumeWebhooks(work, key.company_id));
      return {};
    },
  );
}
