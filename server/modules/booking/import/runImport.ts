import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import type { RowError } from '../../../../domain/booking/import.ts';
import { MOST_COLUMNS } from '../../../../domain/booking/importFile.ts';
import { takeUpTo } from '../../../../domain/collections/lists.ts';
import { effortOf } from '../../../../domain/orders/input.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { json } from '../../../db/expressions.ts';
import { orThrow } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { type Reading, reading, transact, type Work } from '../../platform/work/work.ts';
import { bookDrafts } from '../orders/createOrders.ts';
import { checkScope, draftOrder, type OrderDraft } from '../orders/draftOrder.ts';
import type { LookUps } from '../orders/lookUps.ts';
import { lookUpsFor } from '../orders/lookUps.ts';
import { type BookableRow, candidatesOf, onlyNew } from './candidates.ts';
import type { OpenedUpload } from './openUpload.ts';
import { errorsOf } from './read/readOrders.ts';
import { releaseUndoneIds } from './undoImport.ts';

/** In one transaction, which every request on the embedded store waits for. */
const ROWS_AT_ONCE = 100;
/** Each draft may ask the road router for its distance. */
const DRAFTS_AT_ONCE = 4;
/** Rows done. The tables outgrow the statistics that queries are planned by. */
const ANALYSE_AT = [500, 3000, 15_000];

type Drafted = BookableRow & { draft: OrderDraft };

/** Outside any transaction, as the router may be slow. */
async function draftEach(
  from: Reading,
  lookUps: LookUps,
  companyId: number,
  candidates: readonly BookableRow[],
  language: Language,
): Promise<{ drafted: Drafted[]; errors: RowError[] }> {
  const errors: RowError[] = [];
  async function draftOne(candidate: BookableRow): Promise<Drafted[]> {
    await nextTurn();
    try {
      const draft = await draftOrder(from, companyId, candidate.order, {
        ...lookUps,
        pins: async () => candidate.placement,
      });
      checkScope(from, draft);
      return [{ ...candidate, draft }];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const { row } = candidate;
      const byField = errorsOf({ row, faults: error.fields }, language);
      errors.push(
        ...(byField.length > 0
          ? byField
          : [{ row, field: 'row', message: describeRefusal(error, language).message }]),
      );
      return [];
    }
  }
  const inTurn = pLimit(DRAFTS_AT_ONCE);
  const drafted = await Promise.all(candidates.map((candidate) => inTurn(draftOne, candidate)));
  return { drafted: drafted.flat(), errors };
}

interface Batch {
  drafted: Drafted[];
  /** With those that were skipped or refused before. */
  rows: number;
  failed: number;
}

/** False if the import has been cancelled. */
async function storeBatch(work: Work, importId: number, { drafted, rows, failed }: Batch): Promise<boolean> {
  const { state, company_id } = await work.db
    .selectFrom('imports')
    .select(['state', 'company_id'])
    .where('id', '=', importId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  if (state !== 'running') return false;
  // A company's imports take turns, so each sees what the other has made.
  await sql`select pg_advisory_xact_lock(hashtext('import'), ${company_id})`.execute(work.db);
  const fresh = await onlyNew(work, company_id, drafted);
  if (fresh.length > 0) {
    await releaseUndoneIds(
      work,
      company_id,
      fresh.flatMap(({ order }) => order.external_id ?? []),
    );
    const orders = (
      await bookDrafts(
        work,
        fresh.map(({ draft }) => draft),
      )
    ).map(orThrow);
    const links = orders.map(({ id }, index) => ({
      order_id: id,
      import_id: importId,
      fingerprint: fresh[index]?.fingerprint,
    }));
    await work.db.insertInto('imported_orders').values(links).execute();
  }
  await work.db
    .updateTable('imports')
    .set({
      created: sql`created + ${fresh.length}`,
      skipped: sql`skipped + ${rows - failed - fresh.length}`,
      failed: sql`failed + ${failed}`,
      updated_at: work.now,
    })
    .where('id', '=', importId)
    .execute();
  return true;
}

/** The API may have taken one of the ids in that instant. A second try skips it. */
function commitBatch(app: App, viewer: Viewer, importId: number, batch: Batch): Promise<boolean> {
  const store = (): Promise<boolean> => transact(app, viewer, (work) => storeBatch(work, importId, batch));
  return store().catch((error) => (error.code === 'duplicate_order' ? store() : Promise.reject(error)));
}

export async function beginImport(
  work: Work,
  upload: OpenedUpload,
  fileName: string | null,
): Promise<number> {
  const { companyId: company_id, place, file } = upload;
  // Each file adds its headings, so the store keeps the first thousand, with this file's before the rest.
  const chosen = Object.entries(upload.mapping);
  const isInFile = ([heading]: [string, unknown]): number => Number(file.headings.includes(heading));
  const mapping = Object.fromEntries(
    chosen.sort((a, b) => isInFile(b) - isInFile(a)).slice(0, 2 * MOST_COLUMNS),
  );
  await work.db
    .insertInto('import_mappings')
    .values({ company_id, mapping })
    .onConflict((clash) => clash.column('company_id').doUpdateSet({ mapping }))
    .execute();
  const run = work.db.insertInto('imports').values({
    company_id,
    place_id: place.id,
    service_area_id: place.service_area_id,
    file_name: fileName,
    user_name: work.actor?.name,
    total: file.rows.length,
    failed: file.rows.filter(({ order }) => !order).length,
    created_at: work.now,
    updated_at: work.now,
  });
  return (await run.returning('id').executeTakeFirstOrThrow()).id;
}

/** Books the good rows a batch at a time. What is stored stays if it stops, and sending the file again does the rest. */
export async function runImport(
  app: App,
  viewer: Viewer,
  importId: number,
  upload: OpenedUpload,
  language: Language,
): Promise<void> {
  const errors = upload.file.rows.flatMap((row) => errorsOf(row, language));
  let state: 'done' | 'stopped' = 'stopped';
  try {
    const lookUps = lookUpsFor(reading(app, viewer), []);
    const candidates = await candidatesOf(reading(app, viewer), upload);
    const unknown = new Set(await onlyNew(reading(app, viewer), upload.companyId, candidates));
    async function draftNext(): Promise<Batch> {
      const batch = takeUpTo(candidates, ROWS_AT_ONCE, ({ order }) => effortOf(order));
      const fresh = batch.filter((candidate) => unknown.has(candidate));
      const { drafted, errors: refusals } = await draftEach(
        reading(app, viewer),
        lookUps,
        upload.companyId,
        fresh,
        language,
      );
      errors.push(...refusals);
      return { drafted, rows: batch.length, failed: fresh.length - drafted.length };
    }

    let batch = await draftNext();
    for (let done = ROWS_AT_ONCE; batch.rows > 0; done += ROWS_AT_ONCE) {
      // The next batch is drafted while the store is busy with this one.
      const [goesOn, next] = await Promise.all([commitBatch(app, viewer, importId, batch), draftNext()]);
      if (!goesOn) return;
      if (batch.drafted.length > 0 && ANALYSE_AT.includes(done))
        await sql`analyze orders, jobs, imported_orders`.execute(app.db);
      batch = next;
    }
    state = 'done';
  } finally {
    await app.db
      .updateTable('imports')
      .set({
        errors: json(errors.sort((a, b) => a.row - b.row)),
        state: sql`case state when 'running' then ${state} else state end`,
      })
      .where('id', '=', importId)
      .execute();
  }
}
