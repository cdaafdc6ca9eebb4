import helmet from '@fastify/helmet';
import type { Api } from '../modules/platform/routes/route.ts';

/** What every reply carries. A page replaces the content security policy with its own, from `pagePolicy.ts`. */
export async function sendSecurityHeaders(http: Api): Promise<void> {
  await http.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: { defaultSrc: ["'none'"], frameAncestors: ["'none'"] },
    },
    frameguard: { action: 'deny' },
    // Tile servers and Superset want to know the site, and must not learn the address, which may hold a key.
    referrerPolicy: { policy: 'strict-origin' },
    // A logo is shown in mail, and OpenReplay's player loads the console's styles.
    crossOriginResourcePolicy: false,
    strictTransportSecurity: false,
  });
  http.addHook('onRequest', async (request, reply) => {
    // Browsers heed this over HTTPS alone, so the same server can still be reached by its address on a LAN.
    if (request.protocol === 'https' || http.app.publicUrl.startsWith('https:'))
      reply.header('strict-transport-security', 'max-age=31536000');
    if (request.url.startsWith('/api/')) reply.header('cache-control', 'no-store');
  });
}
