import { sql } from 'kysely';
import * as z from 'zod';
import { imageTypeOf, isSlowToUnpack } from '../../platform/images/images.ts';
import { makePdf } from '../../platform/pdf/pdf.ts';
import { forbidden, invalid } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import { media, NO_BODY } from '../../platform/routes/replies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow } from '../../platform/routes/route.ts';
import { sendPicture } from '../../platform/uploads/readUpload.ts';
import { saveUpload } from '../../platform/uploads/saveUpload.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockBooks } from '../payments/books.ts';

/** Every invoice holds a copy. The console shrinks a larger picture before it sends it. */
const LARGEST_FIRM_LOGO = 512 * 1024;
const PRINTABLE = ['image/png', 'image/jpeg'];

/** One that PDFKit cannot draw would keep every invoice that bears it from printing. */
const canPrint = (content: Uint8Array): Promise<boolean> =>
  makePdf('', 'en', (pdf) => void pdf.addPage().image(Buffer.from(content))).then(
    () => true,
    () => false,
  );

async function retireLogo(work: Work): Promise<void> {
  if (work.actor?.closed.includes('firm_settings')) throw forbidden('whole_firm_only');
  await lockBooks(work);
  await work.db.updateTable('firm_logos').set({ in_use: false }).where('in_use', '=', true).execute();
  await sql`delete from firm_logos where id not in (select logo_id from statements where logo_id is not null)`.execute(
    work.db,
  );
}

/** A plugin of its own, as the upload's body is the file itself. */
export async function firmLogoRoutes(api: Api): Promise<void> {
  takeFileBodies(api);

  const editing = {
    config: allow('firm_settings', 'edit'),
    schema: { response: { 200: z.object({ has_logo: z.boolean() }) } },
  };
  api.put('/firm/logo', { ...editing, bodyLimit: LARGEST_FIRM_LOGO }, async (request) => {
    const content = (request.body as Buffer | undefined) ?? new Uint8Array();
    const content_type = imageTypeOf(content, 'logo');
    if (!PRINTABLE.includes(content_type) || isSlowToUnpack(content) || !(await canPrint(content)))
      throw invalid({ logo: 'printable_logo' });
    return saveUpload(api.app, content, (keep) =>
      act(request, async (work) => {
        await retireLogo(work);
        await work.db
          .insertInto('firm_logos')
          .values({ in_use: true, content_type, ...(await keep(work)) })
          .execute();
        return { has_logo: true };
      }),
    );
  });
  api.delete('/firm/logo', editing, (request) =>
    act(request, (work) => retireLogo(work).then(() => ({ has_logo: false }))),
  );

  api.get(
    '/firm/logo',
    { config: allow('settings', 'read'), schema: { response: { 200: media(...PRINTABLE), 204: NO_BODY } } },
    async (_request, reply) => {
      const logo = await api.app.db
        .selectFrom('firm_logos')
        .selectAll()
        .where('in_use', '=', true)
        .executeTakeFirst();
      return logo ? sendPicture(reply, logo) : reply.code(204).send();
    },
  );
}
