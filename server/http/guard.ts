import type { FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import type { KeyScope } from '../../domain/access/apiKeys.ts';
import { scopesFor } from '../../domain/access/apiKeys.ts';
import { can } from '../../domain/access/policy.ts';
import { nth } from '../../domain/collections/lists.ts';
import { shareOf } from '../db/shares.ts';
import { findKeyViewer } from '../modules/firm/apiKeys/keyViewer.ts';
import { findViewer, wasWiped } from '../modules/firm/sessions/findViewer.ts';
import { apparentCaller } from '../modules/platform/limits/callers.ts';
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

  // A made-up token has no share of its own, or a stream of them would each go first, having used nothing.
  const goodTokens = new LRUCache<string, true>({ max: 50_000 });
  async function lookUp(request: FastifyRequest): Promise<Viewer | null> {
    const token = tokenOf(request);
    const hash = hashToken(token ?? '');
    const caller = goodTokens.get(hash) ? `token ${hash}` : `network ${apparentCaller(request)}`;
    const app = { ...http.app, db: shareOf(http.app.db, caller) };
    const viewer = (await findViewer(app, token)) ?? (await findKeyViewer(app, token));
    if (viewer) goodTokens.set(hash, true);
    else if (await wasWiped(app, token)) throw new Refusal(401, 'wiped');
    return viewer;
  }
  // A burst of posts with one token shares look-ups. Each starts after its requests came, so none sees a stale
  // answer. A page's few reads would only wait for each other.
  const sharedLookUp = inBatches<FastifyRequest, Viewer | null>(async (requests) => {
    const viewer = await lookUp(nth(requests, 0));
    return requests.map(() => viewer);
  }, Number.POSITIVE_INFINITY);

  const shares = new RequestShares();

  http.addHook('onRequest', async (request, reply) => {
    const { access } = request.routeOptions.config;
    const token = tokenOf(request);
    const caller = token && !request.ws && request.routeOptions.url !== '/healthz' && hashToken(token);
    if (caller) reply.raw.once('close', shares.admit(caller));
    if (request.is404 || access === 'public') return;

    request.viewer = await (token && request.method === 'POST'
      ? sharedLookUp(token, request)
      : lookUp(request));
    if (!request.viewer) throw unauthenticated();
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
