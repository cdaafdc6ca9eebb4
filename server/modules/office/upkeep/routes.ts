import { z } from 'zod';
import { askForDuty, retryDuty } from '../../platform/duties/oversight.ts';
import { type Api, allow } from '../../platform/routes/route.ts';
import { readHealth } from './health.ts';
import { BACK_UP } from './scheduledBackups.ts';

export function upkeepRoutes(api: Api): void {
  const config = allow('health', 'edit');
  api.get('/health', { config: allow('health', 'read') }, () => readHealth(api.app));
  api.post('/health/backups', { config }, async (_request, reply) => {
    await askForDuty(api.app, BACK_UP);
    return reply.code(202).send({});
  });
  api.post(
    '/health/jobs/:id/retry',
    { config, schema: { params: z.object({ id: z.uuid() }) } },
    async (request, reply) => {
      await retryDuty(api.app, request.params.id);
      return reply.code(202).send({});
    },
  );
}
