import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { vi } from 'vitest';
import { whenDone } from './whenDone.ts';

/** A local server that records each request, until the test ends. With a `status` of null it never answers. */
export async function useEndpoint(status = 200) {
  const endpoint = { status, heard: [] };
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    endpoint.heard.push({
      url: request.url,
      headers: request.headers,
      body: bytes.toString(),
      bytes,
      status: endpoint.status,
    });
    if (endpoint.status) response.writeHead(endpoint.status, endpoint.headers).end(endpoint.body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  whenDone(() => server.close().closeAllConnections());
  return Object.assign(endpoint, { port: server.address().port });
}

export function allowPrivateAddresses() {
  vi.stubEnv('WAYBILL_ALLOW_PRIVATE_WEBHOOKS', '1');
  whenDone(() => vi.unstubAllEnvs());
}
