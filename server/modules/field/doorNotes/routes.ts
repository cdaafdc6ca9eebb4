import * as z from 'zod';
import type { Job } from '../../../../domain/orders/parts.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor, viewerOf } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { transact } from '../../platform/work/work.ts';
import { doorNoteInput, doorNotesOf, saveDoorNote } from './doorNotes.ts';

const noteReply = z.object({ text: z.string().nullable() });

async function findJob({ db }: Reading, id: number): Promise<Job> {
  const job = await db.selectFrom('jobs').selectAll().where('id', '=', id).executeTakeFirst();
  if (!job) throw notFound('order_not_found');
  return job;
}

async function noteAt(
  reading: Reading,
  { city_id }: { city_id: number },
  job: Job,
): Promise<z.output<typeof noteReply>> {
  const [note] = await doorNotesOf(reading, [{ ...job, city_id }]);
  return { text: note?.text ?? null };
}

/** For the firm's own staff, as a note may hold a gate's code. */
export function doorNoteRoutes(api: Api): void {
  const config = allow('orders', 'dispatch');
  const schema = { params: byId, response: { 200: noteReply } };
  api.get('/jobs/:id/door_note', { config, schema }, async (request) => {
    const reading = readingFor(request);
    const job = await findJob(reading, request.params.id);
    return noteAt(reading, await readOrder(reading, job.order_id), job);
  });
  api.put(
    '/jobs/:id/door_note',
    { config, schema: { ...schema, body: z.object({ text: doorNoteInput }) } },
    (request) =>
      transact(api.app, viewerOf(request), async (work) => {
        const job = await findJob(work, request.params.id);
        const order = await lockOrder(work, job.order_id);
        await saveDoorNote(work, order, job, request.body.text);
        return noteAt(work, order, job);
      }),
  );
}
