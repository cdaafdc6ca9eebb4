import * as z from 'zod';
import type { Job } from '../../../../domain/orders/parts.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor, viewerOf } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { transact } from '../../platform/work/work.ts';
import { lockJob } from '../proofs/giveProof.ts';
import { doorNoteInput, doorNotesOf, saveDoorNote } from './doorNotes.ts';

const noteReply = z.object({ text: z.string().nullable() });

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
    const job = await reading.db
      .selectFrom('jobs')
      .selectAll()
      .where('id', '=', request.params.id)
      .executeTakeFirst();
    if (!job) throw notFound();
    return noteAt(reading, await readOrder(reading, job.order_id), job);
  });
  api.put(
    '/jobs/:id/door_note',
    { config, schema: { ...schema, body: z.object({ text: doorNoteInput }) } },
    (request) =>
      transact(api.app, viewerOf(request), async (work) => {
        const [order, job] = await lockJob(work, viewerOf(request), request.params.id);
        await saveDoorNote(work, order, job, request.body.text);
        return noteAt(work, order, job);
      }),
  );
}
