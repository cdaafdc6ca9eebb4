import { createHash } from 'node:crypto';
import { disableTypes, imageSize, types } from 'image-size';
import { type Company, company } from '../../../domain/entities/company.ts';
import { LARGEST_LOGO, LOGO_TYPES } from '../../../domain/network.ts';
import { act } from '../../http/act.ts';
import { type Api, allow, byId, PUBLIC } from '../../http/route.ts';
import { invalid, notFound } from '../../problems.ts';
import type { Work } from '../../work.ts';
import { lockRecord } from '../records/readRecords.ts';
import { updateRecord } from '../records/saveRecord.ts';
import { companies } from './keepers.ts';

/** A small file can unpack into more than a customer's phone can hold. */
const LONGEST_SIDE = 8192;

// SVG can hold scripts, and browsers show few of the rest.
disableTypes(types.filter((type) => !(type in LOGO_TYPES)));

function measure(content: Uint8Array): ReturnType<typeof imageSize> {
  try {
    return imageSize(content);
  } catch {
    throw invalid({ logo: 'image' });
  }
}

/** The file's own header decides, whatever its name or the request says. */
function contentTypeOf(content: Uint8Array): string {
  const { type = '', width, height } = measure(content);
  const contentType = LOGO_TYPES[type];
  if (!contentType || !(width > 0 && height > 0)) throw invalid({ logo: 'image' });
  if (Math.max(width, height) > LONGEST_SIDE)
    throw invalid({ logo: ['image_size', { limit: LONGEST_SIDE }] });
  return contentType;
}

async function setLogo(work: Work, company_id: number, content: Uint8Array | null): Promise<Company> {
  await lockRecord(work, company, company_id);
  await work.db.deleteFrom('company_logos').where('company_id', '=', company_id).execute();
  if (!content) return updateRecord(work, companies, company_id, { logo_url: null });

  await work.db
    .insertInto('company_logos')
    .values({ company_id, content, content_type: contentTypeOf(content) })
    .execute();
  const edition = createHash('sha256').update(content).digest('hex').slice(0, 12);
  return updateRecord(work, companies, company_id, {
    logo_url: `/api/v2/companies/${company_id}/logo?v=${edition}`,
  });
}

/** A plugin of its own, as the upload's body is the file itself. */
export async function logoRoutes(api: Api): Promise<void> {
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'buffer', bodyLimit: LARGEST_LOGO }, (_request, body, done) =>
    done(null, body),
  );

  const editing = { config: allow('companies', 'edit'), schema: { params: byId } };
  api.put('/companies/:id/logo', editing, (request) =>
    act(request, (work) =>
      setLogo(work, request.params.id, (request.body as Buffer | undefined) ?? new Uint8Array()),
    ),
  );
  api.delete('/companies/:id/logo', editing, (request) =>
    act(request, (work) => setLogo(work, request.params.id, null)),
  );

  api.get('/companies/:id/logo', { config: PUBLIC, schema: { params: byId } }, async (request, reply) => {
    const logo = await api.app.db
      .selectFrom('company_logos')
      .selectAll()
      .where('company_id', '=', request.params.id)
      .executeTakeFirst();
    if (!logo) throw notFound();
    if (request.url.includes('?v=')) reply.header('cache-control', 'public, max-age=31536000, immutable');
    return reply
      .type(logo.content_type)
      .header('x-content-type-options', 'nosniff')
      .send(Buffer.from(logo.content));
  });
}
