import type { FastifyRequest } from 'fastify';
import { can } from '../../domain/access.ts';
import type { KeyScope } from '../../domain/apiKeys.ts';
import { scopesFor } from '../../domain/apiKeys.ts';
import { findKeyViewer } from '../modules/apiKeys/keyViewer.ts';
import { findViewer, wasWiped } from '../modules/sessions/findViewer.ts';
import { forbidden, Problem, unauthenticated } from '../problems.ts';
import type { Api } from './route.ts';

/** Takes `Token token=T` and `Bearer token=T`, with or without quotes, and a plain `Bearer T`. */
export function tokenOf(request: FastifyRequest): string | undefined {
  return /^(?:Token|Bearer)\s+(?:token=)?"?([\w-]+)"?\s*$/i.exec(request.headers.authorization ?? '')?.[1];
}

function checkScopes({ method, routeOptions }: FastifyRequest, held: readonly KeyScope[]): void {
  const opening = scopesFor(method, routeOptions.url ?? '');
  if (opening.length === 0) throw forbidden('not_for_keys');
  if (!opening.some((scope) => held.includes(scope)))
    throw new Problem(403, 'scope_needed', { scope: opening.join(', ') });
}

/** Holds every route added after it to the access policy. */
export function guardRoutes(http: Api): void {
  http.decorateRequest('viewer', null);
  http.decorate('accessRules', []);

  http.addHook('onRoute', ({ method, url, config }) => {
    if (!config?.access) throw new Error(`${method} ${url} has no access rule`);
    for (const each of [method].flat()) http.accessRules.push({ method: each, url, access: config.access });
  });

  http.addHook('onRequest', async (request) => {
    const { access } = request.routeOptions.config;
    if (request.is404 || access === 'public') return;

    const token = tokenOf(request);
    request.viewer = (await findViewer(http.app, token)) ?? (await findKeyViewer(http.app, token));
    if (!request.viewer)
      throw (await wasWiped(http.app, token)) ? new Problem(401, 'wiped') : unauthenticated();
    if (
      !access ||
      !can(request.viewer.role, access.subject, access.action) ||
      request.viewer.closed.includes(access.subject)
    )
      throw forbidden();
    if (request.viewer.apiKey) checkScopes(request, request.viewer.apiKey.scopes);
  });
}
