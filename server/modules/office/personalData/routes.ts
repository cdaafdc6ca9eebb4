import * as z from 'zod';
import { line } from '../../../../domain/entities/fields.ts';
import { personFoundReply } from '../../../../domain/firm/personalData.ts';
import type { Row } from '../../../db/expressions.ts';
import { jsonWith, sendJson } from '../../platform/records/sendList.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { type Api, allow, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { transact } from '../../platform/work/work.ts';
import { erasePerson } from './erasePerson.ts';
import { exportPerson, personExportReply, withPictures } from './exportPerson.ts';
import { describePerson, findPerson } from './findPerson.ts';

/** All are POSTs, so that no proxy's log has the person's address. */
export function personalDataRoutes(api: Api): void {
  const body = z.object({ contact: line() });
  const config = allow('personal_data', 'read');

  api.post(
    '/personal_data/find',
    { config, schema: { body, response: { 200: personFoundReply } } },
    async (request) =>
      describePerson(readingFor(request), await findPerson(readingFor(request), request.body.contact)),
  );
  api.post(
    '/personal_data/export',
    { config, schema: { body, response: { 200: personExportReply } } },
    async (request, reply) => {
      const reading = readingFor(request);
      const exported = await inTurn(request, 'download', async () =>
        exportPerson(reading, await findPerson(reading, request.body.contact)),
      );
      const { proofs, driver_messages, ...rest } = exported as typeof exported &
        Record<string, Row[] | undefined>;
      const lists = Object.entries({ proofs, driver_messages }).flatMap(([name, rows]) =>
        rows ? [[name, withPictures(api.app, rows)] as const] : [],
      );
      // The route's type is that of the JSON, which the stream spells out.
      return sendJson(reply, jsonWith(rest, Object.fromEntries(lists))) as never;
    },
  );
  // Not through `act`, which would store their names beside an idempotency key.
  api.post(
    '/personal_data/erase',
    { config: allow('personal_data', 'erase'), schema: { body, response: { 200: personFoundReply } } },
    (request) =>
      transact(api.app, viewerOf(request), async (work) =>
        erasePerson(work, await findPerson(work, request.body.contact)),
      ),
  );
}
