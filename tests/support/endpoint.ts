import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { vi } from 'vitest';
import { whenDone } from './whenDone.ts';

/**
 * A local server that records each request, until the test ends. With a `status` of null it never answers.
 * `refusalOf` may give another status for a request.
 */
export async function useEndpoint(status = 200, refusalOf = () => undefined) {
  const endpoint = { status, heard: [] };
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    const answer = refusalOf(request.headers, bytes) ?? endpoint.status;
    endpoint.heard.push({
      url: request.url,
      headers: request.headers,
      body: bytes.toString(),
      bytes,
      status: answer,
    });
    if (answer) response.writeHead(answer, endpoint.headers).end(endpoint.body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  whenDone(() => server.close().closeAllConnections());
  return Object.assign(endpoint, { port: server.address().port });
}

export function allowPrivateAddresses() {
  vi.stubEnv('WAYBILL_ALLOW_PRIVATE_WEBHOOKS', '1');
  whenDone(() => vi.unstubAllEnvs());
}
