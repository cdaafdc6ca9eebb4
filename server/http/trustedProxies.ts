import type { FastifyServerOptions } from 'fastify';
import * as z from 'zod';

const ADDRESSES = z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]));

/** Whose `X-Forwarded-For` and `X-Forwarded-Proto` are believed: nobody's, unless the operator says so. */
export function trustedProxies(): FastifyServerOptions['trustProxy'] {
  const text = process.env.WAYBILL_TRUST_PROXY?.trim().toLowerCase();
  if (!text || text === 'false') return false;
  // Never every hop, as the farthest one is whatever the caller wrote.
  if (/^(\d+|true)$/.test(text)) return (_address, hop) => hop < (text === 'true' ? 1 : Number(text));
  const addresses = ADDRESSES.safeParse(text.split(/[\s,]+/));
  if (addresses.success) return addresses.data;
  throw new Error(
    'WAYBILL_TRUST_PROXY must be a number of proxies, or addresses such as 127.0.0.1,10.0.0.0/8',
  );
}
