import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { useAgent } from 'request-filtering-agent';

const PATIENCE_MILLISECONDS = 15_000;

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

/**
 * Posts to an address that a user gave us, which may not lead into our own network, and follows no redirect. Gives the
 * reply's status and headers, and of a refusal's body the first `excerptLength` characters.
 */
export async function postOutside(
  url: string,
  headers: http.OutgoingHttpHeaders,
  body: Uint8Array | string,
  excerptLength = 0,
): Promise<{ status: number; headers: http.IncomingHttpHeaders; excerpt: string }> {
  const agent = useAgent(url, { allowPrivateIPAddress: process.env.WAYBILL_ALLOW_PRIVATE_WEBHOOKS === '1' });
  const { request } = new URL(url).protocol === 'https:' ? https : http;
  const sending = request(url, {
    method: 'POST',
    headers,
    agent,
    signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
  });
  const [response] = (await once(sending.end(body), 'response')) as [http.IncomingMessage];
  const status = response.statusCode ?? 0;
  const excerpt = status >= 300 && excerptLength > 0 ? await startOf(response, excerptLength) : '';
  response.destroy();
  return { status, headers: response.headers, excerpt };
}
