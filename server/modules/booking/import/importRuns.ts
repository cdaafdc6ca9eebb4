import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { ImportResult, ImportRun } from '../../../../domain/booking/import.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { type Reading, reading, type Work } from '../../platform/work/work.ts';

const NEWEST = 10;
/** A running import that has stored no batch for this long has lost its server. */
const SILENT_MINUTES = 5;

/** An order that can be cancelled as if it had never been booked. */
export const IS_UNMOVED = sql<boolean>`(orders.status in ('open', 'queued', 'dispatching') and run_id is null
  and not exists (select from stops where order_id = orders.id and status = 'done'))`;

function selectImports(
  { db, actor, now }: Reading,
  having: { id?: number; place_id?: number },
): Promise<Omit<ImportRun, 'waiting'>[]> {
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

/** Their orders are not counted while one runs, when this is asked again and again. */
export async function listImports(
  from: Reading,
  having: { id?: number; place_id?: number },
): Promise<ImportRun[]> {
  const runs = await selectImports(from, having);
  if (runs.some(({ state }) => state === 'running')) return runs.map((run) => ({ ...run, waiting: null }));
  const counts = await from.db
    .selectFrom('imported_orders')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select(['import_id as id', sql<number>`count(*)`.as('waiting')])
    .where(isAnyOf('import_id', idsOf(runs)))
    .where(sql<boolean>`live and ${IS_UNMOVED}`)
    .groupBy('import_id')
    .execute();
  return runs.map((run) => ({ ...run, waiting: counts.find(({ id }) => id === run.id)?.waiting ?? 0 }));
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
      const { errors, notices } = await app.db
        .selectFrom('imports')
        .select(['errors', 'notices'])
        .where('id', '=', id)
        .executeTakeFirstOrThrow();
      return { id, state, created, skipped, errors, notices };
    }
    await sleep(500);
  }
}
