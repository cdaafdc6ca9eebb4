import type { FastifyRequest } from 'fastify';
import type { UntrustedProxy } from '../../../../domain/platform/health.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { log } from '../../../runtime/log.ts';
import type { Api } from '../routes/route.ts';
import { claimedAddress, isOnOwnNetwork } from './callers.ts';

declare module 'fastify' {
  interface FastifyInstance {
    /** The proxy that makes callers look alike, as this admin's request or another of the last hour shows it. */
    untrustedProxy: (adminsRequest: FastifyRequest) => UntrustedProxy | null;
  }
}

const REMEMBERED_SECONDS = 3600;

/** Waybill speaks plain HTTP, so a page that the browser has from another scheme or host came through a proxy. */
function isRelayed({ headers, raw }: FastifyRequest): boolean {
  return (
    Boolean(headers.via ?? headers.forwarded ?? headers['x-real-ip'] ?? headers['x-forwarded-proto']) ||
    raw.httpVersion === '1.0' ||
    headers.referer?.startsWith(`http://${headers.host}/`) === false
  );
}

function describe(request: FastifyRequest, cause: UntrustedProxy['cause']): UntrustedProxy {
  const proxies = (request.ips ?? [request.ip]).map((address) => address.replace(/^::ffff:/, ''));
  return { cause, address: proxies.at(-1) ?? '', setting: `WAYBILL_TRUST_PROXY=${proxies.join(',')}` };
}

/** What a server saw is kept in its memory, since the remedy takes a restart. */
export function watchForProxies(http: Api): void {
  let last: { proxy: UntrustedProxy; at: string } | undefined;

  http.addHook('onRequest', async (request) => {
    // A stranger on the internet must not be able to have the Health page recommend their address.
    if (!claimedAddress(request) || !isOnOwnNetwork(request.ip)) return;
    const proxy = describe(request, 'not_trusted');
    if (!last) log.warn({ remedy: proxy.setting }, 'Requests come through a proxy that is not trusted');
    last = { proxy, at: http.app.clock() };
  });

  http.decorate('untrustedProxy', (request) => {
    if (claimedAddress(request)) return describe(request, 'not_trusted');
    if (!request.headers['x-forwarded-for'] && isRelayed(request)) return describe(request, 'names_nobody');
    return last && secondsBetween(last.at, http.app.clock()) < REMEMBERED_SECONDS ? last.proxy : null;
  });
}
