import type { FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import type { Limit } from './limitFailures.ts';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Some proxies add the port, which differs with each connection. An IPv4 address in IPv6 form is read as IPv4. */
function readAddress(text = ''): Address | undefined {
  const bare = text.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

/** One home or phone has a whole /64 to itself, and can call from any address in it. */
export function networkOf(text: string | undefined, bits = 64): string {
  const address = readAddress(text);
  if (!address) return 'unknown';
  if (!(address instanceof ipaddr.IPv6)) return address.toString();
  return `${new ipaddr.IPv6(address.parts.map((part, index) => (index < bits / 16 ? part : 0)))}/${bits}`;
}

/** A /48 may be one stranger's tunnel, or many customers of one provider. */
const CALLERS_IN_A_SITE = 10;

/** A limit for the network that `address` is in, and for IPv6 a wider one for its /48. */
export function forNetwork(address: string, limit: Omit<Limit, 'key'>): Limit[] {
  const [own, site] = [networkOf(address), networkOf(address, 48)];
  const wider = { ...limit, key: site, failures: limit.failures * CALLERS_IN_A_SITE };
  return [{ ...limit, key: own }, ...(site === own ? [] : [wider])];
}

export const isOnOwnNetwork = (address: string): boolean =>
  ['loopback', 'private', 'uniqueLocal', 'linkLocal', 'carrierGradeNat'].includes(
    readAddress(address)?.range() ?? '',
  );

/** Whom `request.ip` says it is calling for. Nothing vouches for that, as it is no trusted proxy. */
export function claimedAddress({ headers, ips }: FastifyRequest): string | undefined {
  const hops = String(headers['x-forwarded-for'] ?? '').split(',');
  return hops.at(-(ips?.length ?? 1))?.trim() || undefined;
}

/**
 * Tells callers apart behind a proxy on the firm's own network that nobody has declared. Anyone on that network can
 * forge it, so it may divide shares of the server's effort, and must never be all that limits a guess.
 */
export function apparentCaller(request: FastifyRequest): string {
  const claimed = isOnOwnNetwork(request.ip) && claimedAddress(request);
  return claimed ? `${networkOf(request.ip)} for ${networkOf(claimed)}` : networkOf(request.ip);
}
