import { join } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyReply } from 'fastify';
import { resolveSettings } from '../../domain/settings/index.ts';
import { notFound } from '../modules/platform/refusals/refusal.ts';
import { type Page, pagePolicy } from '../modules/platform/routes/pagePolicy.ts';
import { NO_BODY } from '../modules/platform/routes/replies.ts';
import { type Api, PUBLIC } from '../modules/platform/routes/route.ts';
import { settingsFor } from '../modules/platform/settings/settingsFor.ts';

/** Each entry is a folder of `src` with an HTML page of its own. */
const ENTRIES = {
  admin: ['/admin', '/admin/*', '/auth', '/auth/*', '/reports/company/:id/daily-preorders'],
  book: ['/book', '/book/:token'],
  driver: ['/driver'],
  track: ['/track', '/track/:company_id/:external_id'],
};

export async function servePages(http: Api, webRoot: string): Promise<void> {
  await http.register(fastifyStatic, { serve: false, preCompressed: true });
  const hidden = { config: PUBLIC, schema: { hide: true } };

  async function sendPage(reply: FastifyReply, page: Page): Promise<FastifyReply> {
    // With the store down the page must still load, to say so.
    const settings = await settingsFor(http.app).catch(() => resolveSettings([]));
    return reply
      .headers({ 'cache-control': 'no-cache', 'content-security-policy': pagePolicy(page, settings) })
      .sendFile(`${page}/index.html`, webRoot, { cacheControl: false });
  }

  for (const [entry, paths] of Object.entries(ENTRIES)) {
    for (const path of paths) http.get(path, hidden, (_request, reply) => sendPage(reply, entry as Page));
  }
  http.get('/', { ...hidden, schema: { hide: true, response: { 302: NO_BODY } } }, (_request, reply) =>
    reply.redirect('/auth'),
  );

  // A service worker may control only what is at or below its own folder.
  for (const file of ['driver-worker.js', 'driver.webmanifest', 'driver-192.png', 'driver-512.png']) {
    http.get(`/${file}`, hidden, (_request, reply) =>
      reply
        .headers({ 'cache-control': 'no-cache', 'content-security-policy': "default-src 'self'" })
        .sendFile(file, webRoot, { cacheControl: false }),
    );
  }

  // An asset's name holds a hash of its content, so it can be cached for good.
  http.get<{ Params: { file: string } }>('/assets/:file', hidden, (request, reply) =>
    reply
      .header('vary', 'accept-encoding')
      .sendFile(request.params.file, join(webRoot, 'assets'), { maxAge: '1y', immutable: true }),
  );

  http.setNotFoundHandler((request, reply) => {
    const wantsPage = request.method === 'GET' && request.headers.accept?.includes('text/html');
    if (!wantsPage || /^\/(api|assets)\//.test(request.url)) throw notFound();
    return sendPage(reply.code(404), 'admin');
  });
}
