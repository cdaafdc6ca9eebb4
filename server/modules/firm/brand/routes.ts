import { brandReply } from '../../../../domain/firm/brand.ts';
import { clientConfigReply } from '../../../../domain/platform/clientConfig.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { media } from '../../platform/routes/replies.ts';
import { type Api, PUBLIC } from '../../platform/routes/route.ts';
import { clientConfig } from '../../platform/settings/clientConfig.ts';
import { uploadToSend } from '../../platform/uploads/readUpload.ts';
import { brandOf } from './brandOf.ts';

/** What a page needs before anyone signs in. */
export function brandRoutes(api: Api): void {
  api.get(
    '/config',
    { config: PUBLIC, schema: { response: { 200: clientConfigReply.extend({ brand: brandReply }) } } },
    async () => ({ ...(await clientConfig(api.app)), brand: await brandOf(api.app) }),
  );

  api.get(
    '/brand/logo',
    { config: PUBLIC, schema: { response: { 200: media('image/png', 'image/jpeg') } } },
    async (request, reply) => {
      const logo = await api.app.db
        .selectFrom('firm_logos')
        .selectAll()
        .where('in_use', '=', true)
        .executeTakeFirst();
      if (!logo) throw notFound();
      const bytes = await uploadToSend(reply, logo, logo.content_type);
      if (request.url.endsWith(`?v=${logo.id}`)) reply.header('cache-control', 'public, max-age=86400');
      return reply.send(bytes);
    },
  );
}
