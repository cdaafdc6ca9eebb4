import { createHash } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { type Company, company } from '../../../../domain/entities/company.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { LARGEST_LOGO } from '../../../../domain/firm/network.ts';
import { imageTypeOf } from '../../platform/images/images.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { refuseShared } from '../../platform/records/sharedRecords.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import { PICTURE } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, PUBLIC, readingFor } from '../../platform/routes/route.ts';
import { uploadToSend } from '../../platform/uploads/readUpload.ts';
import { saveUpload } from '../../platform/uploads/saveUpload.ts';
import type { Work } from '../../platform/work/work.ts';
import { admitToLogo } from './admitToLogo.ts';
import { companies } from './rules.ts';

async function removeLogo(work: Work, company_id: number): Promise<void> {
  await lockRecord(work, company, company_id);
  await work.db.deleteFrom('company_logos').where('company_id', '=', company_id).execute();
}

function setLogo(request: FastifyRequest, company_id: number, content: Uint8Array): Promise<Company> {
  const content_type = imageTypeOf(content, 'logo');
  const edition = createHash('sha256').update(content).digest('hex').slice(0, 12);
  return saveUpload(request.server.app, content, (keep) =>
    act(request, async (work) => {
      await removeLogo(work, company_id);
      await work.db
        .insertInto('company_logos')
        .values({ company_id, content_type, ...(await keep(work)) })
        .execute();
      return updateRecord(work, companies, company_id, {
        logo_url: `/api/v2/companies/${company_id}/logo?v=${edition}`,
      });
    }),
  );
}

/** A plugin of its own, as the upload's body is the file itself. */
export async function logoRoutes(api: Api): Promise<void> {
  takeFileBodies(api);

  const editing = {
    config: allow('companies', 'edit'),
    schema: { params: byId, response: { 200: replyOf(company) } },
  };
  api.put('/companies/:id/logo', { ...editing, bodyLimit: LARGEST_LOGO }, async (request) => {
    // Before a file is written for it.
    const { id } = await readRecord<Company>(readingFor(request), tableSource(company), request.params.id);
    await refuseShared(readingFor(request), company, id);
    return setLogo(request, id, (request.body as Buffer | undefined) ?? new Uint8Array());
  });
  api.delete('/companies/:id/logo', editing, (request) =>
    act(request, async (work) => {
      await removeLogo(work, request.params.id);
      return updateRecord(work, companies, request.params.id, { logo_url: null });
    }),
  );

  api.get(
    '/companies/:id/logo',
    { config: PUBLIC, schema: { params: byId, response: { 200: PICTURE } } },
    async (request, reply) => {
      await admitToLogo(request, request.params.id);
      const logo = await api.app.db
        .selectFrom('company_logos')
        .selectAll()
        .where('company_id', '=', request.params.id)
        .executeTakeFirst();
      if (!logo) throw notFound();
      const bytes = await uploadToSend(reply, logo, logo.content_type);
      if (request.url.includes('?v=')) reply.header('cache-control', 'public, max-age=31536000, immutable');
      return reply.send(bytes);
    },
  );
}
