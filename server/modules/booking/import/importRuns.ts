import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { ImportResult, ImportRun } from '../../../../domain/booking/import.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { type Reading, reading, type Work } from '../../platform/work/work.ts';

const NEWEST = 10;
/** A running import that has stored no batch for this long has lost its server. */
const SILENT_MINUTES = 5;

export function listImports(
  { db, actor, now }: Reading,
  having: { id?: number; place_id?: number },
): Promise<ImportRun[]> {
  const isLost = sql`state = 'running' and updated_at < ${addMinutes(now, -SILENT_MINUTES)}`;
  return db
    .selectFrom('imports')
    .select(['id', 'place_id', 'file_name', 'user_name', 'created_at'])
    .select(['total', 'created', 'skipped', 'failed', 'undone'])
    .select(sql<ImportRun['state']>`case when ${isLost} then 'stopped' else state end`.as('state'))
    .where((row) => row.and(having))
    .where(inScope(actor, 'orders'))
    .orderBy('id', 'desc')
    .limit(NEWEST)
    .execute();
}

export async function readImport(from: Reading, id: number): Promise<ImportRun> {
  const [run] = await listImports(from, { id });
  if (!run) throw notFound();
  return run;
}

/** The orders made so far stay. */
export async function cancelImport(work: Work, id: number): Promise<ImportRun> {
  await readImport(work, id);
  await work.db
    .updateTable('imports')
    .set({ state: 'stopped' })
    .where('id', '=', id)
    .where('state', '=', 'running')
    .execute();
  return readImport(work, id);
}

/** Waits for the end, as a request with a repeated `Idempotency-Key` may come while the first runs. */
export async function resultOf(app: App, viewer: Viewer, id: number): Promise<ImportResult> {
  for (;;) {
    const { state, created, skipped } = await readImport(reading(app, viewer), id);
    if (state !== 'running') {
      const { errors } = await app.db
        .selectFrom('imports')
        .select('errors')
        .where('id', '=', id)
        .executeTakeFirstOrThrow();
      return { id, state, created, skipped, errors };
    }
    await sleep(500);
  }
}
