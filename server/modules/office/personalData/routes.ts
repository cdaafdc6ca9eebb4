import * as z from 'zod';
import { line } from '../../../../domain/entities/fields.ts';
import { type Api, allow, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { transact } from '../../platform/work/work.ts';
import { erasePerson } from './erasePerson.ts';
import { exportPerson } from './exportPerson.ts';
import { describePerson, findPerson } from './findPerson.ts';

/** All are POSTs, so that no proxy's log has the person's address. */
export function personalDataRoutes(api: Api): void {
  const schema = { body: z.object({ contact: line() }) };
  const reads = { config: allow('personal_data', 'read'), schema };

  api.post('/personal_data/find', reads, async (request) =>
    describePerson(readingFor(request), await findPerson(readingFor(request), request.body.contact)),
  );
  api.post('/personal_data/export', reads, async (request) =>
    exportPerson(readingFor(request), await findPerson(readingFor(request), request.body.contact)),
  );
  // Not through `act`, which would store their names beside an idempotency key.
  api.post('/personal_data/erase', { config: allow('personal_data', 'erase'), schema }, (request) =>
    transact(api.app, viewerOf(request), async (work) =>
      erasePerson(work, await findPerson(work, request.body.contact)),
    ),
  );
}
