import { randomUUID } from 'node:crypto';
import fastifyWebsocket from '@fastify/websocket';
import Fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import * as z from 'zod';
import { graphqlRoutes } from '../graphql/routes.ts';
import { runAliasRoute } from '../modules/dispatch/runs/commandRoutes.ts';
import { shortLinkRoute } from '../modules/field/tracking/routes.ts';
import { payRoutes } from '../modules/office/cards/payRoutes.ts';
import { supersetRoute } from '../modules/office/reports/routes.ts';
import { watchForProxies } from '../modules/platform/limits/untrustedProxy.ts';
import { answerError } from '../modules/platform/routes/errors.ts';
import { noticeHangUps } from '../modules/platform/routes/hangUp.ts';
import { LARGEST_BODY, readInput } from '../modules/platform/routes/input.ts';
import { type Api, PUBLIC } from '../modules/platform/routes/route.ts';
import { limitTransfers, SLOWEST_BODY_MILLISECONDS } from '../modules/platform/routes/transfers.ts';
import type { App } from '../modules/platform/work/app.ts';
import { log } from '../runtime/log.ts';
import { consoleRoutes, driverRoutes } from './apiRoutes.ts';
import { guardRoutes } from './guard.ts';
import { sendSecurityHeaders } from './headers.ts';
import { serveMetrics } from './metrics.ts';
import { servePages } from './pages.ts';
import { serveReference } from './reference.ts';
import { logRequests } from './requestLog.ts';
import { trustedProxies } from './trustedProxies.ts';

const LARGEST_SOCKET_MESSAGE = 64 * 1024;
const SLOWEST_HEADERS_MILLISECONDS = 20_000;
/** Room for a 255-character external id in a tracking path, percent-encoded. */
const LONGEST_PATH_PART = 2400;

/** The whole HTTP side, not yet listening. */
export async function buildHttp(app: App, webRoot: string): Promise<Api> {
  const http = Fastify({
    loggerInstance: log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true, requestIdLogLabel: 'request_id' }),
    genReqId: () => randomUUID(),
    bodyLimit: LARGEST_BODY,
    requestTimeout: SLOWEST_BODY_MILLISECONDS.long,
    http: { headersTimeout: SLOWEST_HEADERS_MILLISECONDS, connectionsCheckingInterval: 5000 },
    trustProxy: trustedProxies(),
    forceCloseConnections: 'idle',
    frameworkErrors: answerError,
    routerOptions: { maxParamLength: LONGEST_PATH_PART, ignoreTrailingSlash: true },
  }).withTypeProvider<ZodTypeProvider>();

  http.decorate('app', app);
  http.setErrorHandler(answerError);
  noticeHangUps(http);
  logRequests(http);
  watchForProxies(http);
  readInput(http);
  await http.register(fastifyWebsocket, { options: { maxPayload: LARGEST_SOCKET_MESSAGE } });
  await sendSecurityHeaders(http);
  // Before the guard, which refuses any route with no access rule.
  await serveReference(http);
  guardRoutes(http);
  limitTransfers(http);
  serveMetrics(http);

  http.get(
    '/healthz',
    { config: PUBLIC, schema: { response: { 200: z.object({ status: z.string() }) } } },
    async () => {
      await app.bus.check();
      return { status: 'ok' };
    },
  );
  await http.register(consoleRoutes, { prefix: '/api/v2' });
  await http.register(runAliasRoute, { prefix: '/api' });
  await http.register(supersetRoute, { prefix: '/api' });
  await http.register(driverRoutes, { prefix: '/api/mobile/v1' });
  await http.register(graphqlRoutes);
  shortLinkRoute(http);
  await http.register(payRoutes);
  await servePages(http, webRoot);
  return http;
}
