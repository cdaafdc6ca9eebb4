import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { useAgent } from 'request-filtering-agent';

const PATIENCE_MILLISECONDS = 15_000;

export const mayCallPrivate = (): boolean => process.env.WAYBILL_ALLOW_PRIVATE_WEBHOOKS === '1';

/** As one line. A reply that breaks off gives what had come. */
async function startOf(response: http.IncomingMessage, characters: number): Promise<string> {
  let text = '';
  try {
    for await (const chunk of response.setEncoding('utf8')) {
      text += chunk;
      if (text.length >= characters) break;
    }
  } catch {
    // The status says enough.
  }
  return text
    .slice(0, characters)
    .replace(/[\s\p{C}]+/gu, ' ')
    .trim();
}

/** Calls an address that a user gave us, which may not lead into our own network, and follows no redirect. */
export async function callOutside(
  method: string,
  url: string,
  headers: http.OutgoingHttpHeaders,
  body?: Uint8Array | string,
): Promise<http.IncomingMessage> {
  const agent = useAgent(url, { allowPrivateIPAddress: mayCallPrivate() });
  const { request } = new URL(url).protocol === 'https:' ? https : http;
  const sending = request(url, {
    method,
    headers,
    agent,
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
  return (await once(sending.end(body), 'response'))[0];
}

/** Gives the reply's status and headers, and of a refusal's body the first `excerptLength` characters. */
export async function postOutside(
  url: string,
  headers: http.OutgoingHttpHeaders,
  body: Uint8Array | string,
  excerptLength = 0,
): Promise<{ status: number; headers: http.IncomingHttpHeaders; excerpt: string }> {
  const response = await callOutside('POST', url, headers, body);
  const status = response.statusCode ?? 0;
  const excerpt = status >= 300 && excerptLength > 0 ? await startOf(response, excerptLength) : '';
  response.destroy();
  return { status, headers: response.headers, excerpt };
}
