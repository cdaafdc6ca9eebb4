import { timingSafeEqual } from 'node:crypto';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { queueHealth } from '../modules/office/upkeep/health.ts';
import { lastBackup } from '../modules/office/upkeep/scheduledBackups.ts';
import { failedDuties } from '../modules/platform/duties/oversight.ts';
import { Refusal } from '../modules/platform/refusals/refusal.ts';
import { media } from '../modules/platform/routes/replies.ts';
import { type Api, PUBLIC } from '../modules/platform/routes/route.ts';
import { hashToken } from '../modules/platform/secrets/tokens.ts';
import type { App } from '../modules/platform/work/app.ts';

/** Gives a function that reads them from the store. */
function storeGauges(app: App, registry: Registry): () => Promise<void> {
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `waybill_${name}`, help, labelNames, registers: [registry] });
  const up = gauge('store_up', 'Whether the store answered');
  const waiting = gauge('queue_waiting', 'Items in a queue', 'queue');
  const overdue = gauge('queue_overdue_seconds', 'How long its oldest item is past due', 'queue');
  const failed = gauge('failed_jobs', 'Scheduled jobs whose last turn failed');
  const backup = gauge('last_backup_timestamp_seconds', 'When the last good backup was made, or 0');

  async function read(): Promise<void> {
    for (const queue of await queueHealth(app)) {
      waiting.labels(queue.name).set(queue.waiting);
      overdue.labels(queue.name).set(queue.overdue_seconds);
    }
    failed.set((await failedDuties(app)).length);
    const last = await lastBackup(app);
    backup.set(last ? Date.parse(last.created_at) / 1000 : 0);
  }
  return () =>
    read().then(
      () => up.set(1),
      () => up.set(0),
    );
}

/** For Prometheus. There is no such route unless the operator sets a token. */
export function serveMetrics(http: Api): void {
  const token = process.env.WAYBILL_METRICS_TOKEN;
  if (!token) return;
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const readStore = storeGauges(http.app, registry);
  const requests = new Histogram({
    name: 'waybill_http_request_seconds',
    help: 'Time to answer a request',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.01, 0.05, 0.25, 1, 5],
    registers: [registry],
  });
  http.addHook('onResponse', async ({ method, routeOptions }, { statusCode, elapsedTime }) => {
    requests.labels(method, routeOptions.url ?? 'unknown', String(statusCode)).observe(elapsedTime / 1000);
  });

  const digest = (header = ''): Buffer => Buffer.from(hashToken(header));
  http.get(
    '/metrics',
    { config: PUBLIC, schema: { hide: true, response: { 200: media('text/plain') } } },
    async (request, reply) => {
      if (!timingSafeEqual(digest(request.headers.authorization), digest(`Bearer ${token}`)))
        throw new Refusal(401, 'wrong_metrics_token');
      await readStore();
      return reply.type(registry.contentType).send(await registry.metrics());
    },
  );
}
