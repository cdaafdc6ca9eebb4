import { z } from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import { healthReply, secretsHealthReply } from '../../../../domain/platform/health.ts';
import { askForDuty, retryDuty } from '../../platform/duties/oversight.ts';
import { type Api, allow } from '../../platform/routes/route.ts';
import { confirmKeyCopy, secretsHealth } from '../../platform/secrets/keyCopy.ts';
import { readHealth } from './health.ts';
import { BACK_UP } from './scheduledBackups.ts';

export function upkeepRoutes(api: Api): void {
  const config = allow('health', 'edit');
  api.get(
    '/health',
    { config: allow('health', 'read'), schema: { response: { 200: healthReply } } },
    async (request) => ({ ...(await readHealth(api.app)), untrusted_proxy: api.untrustedProxy(request) }),
  );
  api.get(
    '/health/secrets',
    { config: allow('health', 'read'), schema: { response: { 200: secretsHealthReply } } },
    () => secretsHealth(api.app),
  );
  api.put(
    '/health/secrets/key_copy',
    { config, schema: { body: z.object({ key: z.string().max(1024) }), response: { 200: nothing } } },
    (request) => confirmKeyCopy(api.app, request.body.key).then(() => ({})),
  );
  api.post('/health/backups', { config, schema: { response: { 202: nothing } } }, async (_request, reply) => {
    await askForDuty(api.app, BACK_UP);
    return reply.code(202).send({});
  });
  api.post(
    '/health/jobs/:id/retry',
    { config, schema: { params: z.object({ id: z.uuid() }), response: { 202: nothing } } },
    async (request, reply) => {
      await retryDuty(api.app, request.params.id);
      return reply.code(202).send({});
    },
  );
}
