import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { useAgent } from 'request-filtering-agent';

const PATIENCE_MILLISECONDS = 15_000;

/** Posts to an address that a user gave us, which may not lead into our own network. Gives the reply's status and headers, and follows no redirect. */
export async function postOutside(
  url: string,
  headers: http.OutgoingHttpHeaders,
  body: Uint8Array | string,
): Promise<{ status: number; headers: http.IncomingHttpHeaders }> {
  const agent = useAgent(url, { allowPrivateIPAddress: process.env.WAYBILL_ALLOW_PRIVATE_WEBHOOKS === '1' });
  const { request } = new URL(url).protocol === 'https:' ? https : http;
  const sending = request(url, {
    method: 'POST',
    headers,
    agent,
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
  const [response] = (await once(sending.end(body), 'response')) as [http.IncomingMessage];
  response.destroy();
  return { status: response.statusCode ?? 0, headers: response.headers };
}
