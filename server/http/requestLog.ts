import type { Api } from '../modules/platform/routes/route.ts';

/** A line names the route's pattern and never the address, which may hold a tracking key or a token. */
export function logRequests(http: Api): void {
  http.addHook('onRequest', async (request, reply) => void reply.header('x-request-id', request.id));
  http.addHook('onResponse', async ({ log, method, routeOptions, viewer }, { statusCode, elapsedTime }) => {
    const route = routeOptions.url;
    log.info({ method, route, status: statusCode, ms: Math.round(elapsedTime), user: viewer?.id }, 'Request');
  });
}
