import ipaddr from 'ipaddr.js';
import * as z from 'zod';
import type { PhoneReach } from '../../../../domain/firm/setUp.ts';
import { callService, ServiceFailure } from '../../platform/outside/callService.ts';

const HEALTHY = z.object({ status: z.literal('ok') });

function isThisComputer(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(address)
    ? ipaddr.process(address).range() === 'loopback'
    : /(^|\.)localhost$/.test(hostname);
}

/** The server calls its own public address as a phone would, and checks the certificate as strictly. */
export async function phoneReach(url: string): Promise<PhoneReach> {
  const { protocol, hostname } = new URL(url);
  if (isThisComputer(hostname)) return { url, verdict: 'this_computer', cause: null };
  if (protocol !== 'https:') return { url, verdict: 'no_https', cause: null };
  try {
    await callService({ url: `${url}/healthz`, answer: HEALTHY, timeoutSeconds: 5 });
    return { url, verdict: 'reachable', cause: null };
  } catch (error) {
    if (!(error instanceof ServiceFailure)) throw error;
    const isOfCertificate = !error.httpStatus && /CERT|SIGNATURE|SSL|TLS/.test(error.reason);
    return { url, verdict: isOfCertificate ? 'bad_certificate' : 'no_answer', cause: error.reason };
  }
}
