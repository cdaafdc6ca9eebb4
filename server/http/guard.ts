import type { FastifyRequest } from 'fastify';
import type { KeyScope } from '../../domain/access/apiKeys.ts';
import { scopesFor } from '../../domain/access/apiKeys.ts';
import { can } from '../../domain/access/policy.ts';
import { shareOf } from '../db/shares.ts';
import { findKeyViewer } from '../modules/firm/apiKeys/keyViewer.ts';
import { findViewer, wasWiped } from '../modules/firm/sessions/findViewer.ts';
import { RequestShares, SESSION_ALLOWANCE } from '../modules/platform/limits/requestShares.ts';
import { forbidden, Refusal, unauthenticated } from '../modules/platform/refusals/refusal.ts';
import type { Api } from '../modules/platform/routes/route.ts';
import { tokenOf } from '../modules/platform/routes/route.ts';
import { hashToken } from '../modules/platform/secrets/tokens.ts';
import { inBatches } from '../modules/platform/work/inBatches.ts';
import type { Viewer } from '../modules/platform/work/viewer.ts';

function checkScopes({ method, routeOptions }: FastifyRequest, held: readonly KeyScope[]): void {
  const opening = scopesFor(method, routeOptions.url ?? '');
  if (opening.length === 0) throw forbidden('not_for_keys');
  if (!opening.some((scope) => held.includes(scope)))
    throw new Refusal(403, 'scope_needed', { scope: opening.join(', ') });
}

/** Holds every route added after it to the access policy, and to stating its reply. */
export function guardRoutes(http: Api): void {
  http.decorateRequest('viewer', null);
  http.decorate('accessRules', []);

  http.addHook('onRoute', ({ method, url, config, schema }) => {
    if (!config?.access) throw new Error(`${method} ${url} has no access rule`);
    if (!schema?.response && !schema?.hide) throw new Error(`${method} ${url} has no reply shape`);
    for (const each of [method].flat()) http.accessRules.push({ method: each, url, access: config.access });
  });

  async function lookUp(token?: string): Promise<Viewer | null> {
    const app = { ...http.app, db: shareOf(http.app.db, `token ${hashToken(token ?? '')}`) };
    return (await findViewer(app, token)) ?? (await findKeyViewer(app, token));
  }
  // A burst of posts with one token shares look-ups. Each starts after its requests came, so none sees a stale
  // answer. A page's few reads would only wait for each other.
  const sharedLookUp = inBatches<string, Viewer | null>(async (tokens) => {
    const viewer = await lookUp(tokens[0]);
    return tokens.map(() => viewer);
  }, Number.POSITIVE_INFINITY);

  const shares = new RequestShares();

  http.addHook('onRequest', async (request, reply) => {
    const { access } = request.routeOptions.config;
    const token = tokenOf(request);
    const caller = token && !request.ws && request.routeOptions.url !== '/healthz' && hashToken(token);
    if (caller) reply.raw.once('close', shares.admit(caller));
    if (request.is404 || access === 'public') return;

    request.viewer = await (token && request.method === 'POST' ? sharedLookUp(token, token) : lookUp(token));
    if (!request.viewer)
      throw (await wasWiped(http.app, token)) ? new Refusal(401, 'wiped') : unauthenticated();
    if (caller && !request.viewer.apiKey) shares.allow(caller, SESSION_ALLOWANCE);
    if (
      !access ||
      !can(request.viewer.role, access.subject, access.action) ||
      request.viewer.closed.includes(access.subject)
    )
      throw forbidden();
    if (request.viewer.apiKey) checkScopes(request, request.viewer.apiKey.scopes);
  });
}
