import { sql } from 'kysely';
import * as z from 'zod';
import { addressListUploadReply } from '../../../../domain/booking/addressList.ts';
import { LARGEST_FILE } from '../../../../domain/booking/importFile.ts';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { searchAgain, storeEntries } from '../../geo/addresses/book.ts';
import { invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { takeFileBodies } from '../../platform/routes/fileBodies.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { type Api, allow, languageOf, viewerOf } from '../../platform/routes/route.ts';
import { fileTooLarge } from '../../platform/tables/tooLarge.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { readListInThread } from '../import/read/readInThread.ts';

/** In one transaction, which every request on the embedded store waits for. */
const ROWS_AT_ONCE = 1000;
const ERRORS_SHOWN = 20;

/** A plugin of its own, as an upload's body is the file itself. */
export async function addressListRoutes(api: Api): Promise<void> {
  const { app } = api;
  takeFileBodies(api, fileTooLarge);
  const config = allow('addresses', 'edit');
  const querystring = z.object({ city_id: id() });

  api.post(
    '/addresses/list',
    { config, bodyLimit: LARGEST_FILE, schema: { querystring, response: { 200: addressListUploadReply } } },
    async (request) => {
      const { city_id } = request.query;
      const city = await app.db
        .selectFrom('cities')
        .select('country')
        .where('id', '=', city_id)
        .executeTakeFirst();
      if (!city) throw invalid({ city_id: 'no_such_record' });
      if (!request.body) throw new Refusal(422, 'import_empty');
      const { entries, faults } = await inTurn(request, 'import', () =>
        readListInThread(request.body as Buffer, city.country, request.hangUp),
      );
      for (const some of chunksOf(entries, ROWS_AT_ONCE)) {
        const batch = some.map((entry) => ({ ...entry, city_id }));
        await transact(app, viewerOf(request), (work) => storeEntries(work, 'listed', batch));
      }
      await sql`analyze addresses`.execute(app.db);
      await searchAgain(reading(app, viewerOf(request)), city_id);
      const errors = faults.slice(0, ERRORS_SHOWN).map(({ row, fault }) => ({
        row,
        message: describeRefusal(invalid({ row: fault }), languageOf(request)).errors.row ?? '',
      }));
      return { stored: entries.length, failed: faults.length, errors };
    },
  );

  api.delete(
    '/addresses/list',
    { config, schema: { querystring, response: { 200: z.object({ removed: z.int() }) } } },
    (request) =>
      act(request, async ({ db }) => {
        const { numDeletedRows } = await db
          .deleteFrom('addresses')
          .where((row) => row.and({ city_id: request.query.city_id, source: 'listed' }))
          .executeTakeFirstOrThrow();
        return { removed: Number(numDeletedRows) };
      }),
  );
}
