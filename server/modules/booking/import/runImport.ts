import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import pLimit from 'p-limit';
import { MOST_COLUMNS } from '../../../../domain/booking/importFile.ts';
import { nth, takeUpTo } from '../../../../domain/collections/lists.ts';
import { effortOf } from '../../../../domain/orders/input.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { json } from '../../../db/expressions.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { type Reading, reading, transact, type Work } from '../../platform/work/work.ts';
import { bookDrafts } from '../orders/createOrders.ts';
import { checkScope, draftOrder, type OrderDraft } from '../orders/draftOrder.ts';
import type { LookUps } from '../orders/lookUps.ts';
import { lookUpsFor } from '../orders/lookUps.ts';
import { type BookableRow, onlyNew, type SortedUpload } from './candidates.ts';
import type { OpenedUpload } from './openUpload.ts';
import { errorsOf, noticesOf, refusalErrors } from './read/messages.ts';
import { isUnheaded } from './read/readTable.ts';
import { hasFaults } from './read/sheet.ts';
import { releaseUndoneIds } from './undoImport.ts';

/** In one transaction, which every request on the embedded store waits for. */
const ROWS_AT_ONCE = 100;
/** Each draft may ask the road router for its distance. */
const DRAFTS_AT_ONCE = 4;
/** Rows done. The tables outgrow the statistics that queries are planned by. */
const ANALYSE_AT = [500, 3000, 15_000];

type Drafted = BookableRow & { draft: OrderDraft };
type Refused = { row: number; refusal: Refusal };

interface Batch {
  drafted: Drafted[];
  refused: Refused[];
}

/** Outside any transaction, as the router may be slow. */
async function draftEach(
  from: Reading,
  lookUps: LookUps,
  companyId: number,
  candidates: readonly BookableRow[],
): Promise<Batch> {
  const refused: Refused[] = [];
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
      refused.push({ row: candidate.row, refusal: error });
      return [];
    }
  }
  const inTurn = pLimit(DRAFTS_AT_ONCE);
  const drafted = await Promise.all(candidates.map((candidate) => inTurn(draftOne, candidate)));
  return { drafted: drafted.flat(), refused };
}

/** What was not booked of a batch. */
interface Left {
  refused: Refused[];
  /** Another import made their orders meanwhile. */
  known: number[];
}

/** A slot's last place may have gone since a row was drafted, which refuses that row alone. */
async function bookRows(
  work: Work,
  importId: number,
  companyId: number,
  rows: Drafted[],
): Promise<Refused[]> {
  await releaseUndoneIds(
    work,
    companyId,
    rows.flatMap(({ order }) => order.external_id ?? []),
  );
  const outcomes = await bookDrafts(
    work,
    rows.map(({ draft }) => draft),
  );
  const links = outcomes.flatMap((order, index) => {
    const { fingerprint, print } = nth(rows, index);
    return order instanceof Refusal
      ? []
      : { order_id: order.id, import_id: importId, fingerprint, import_print: print };
  });
  if (links.length > 0) await work.db.insertInto('imported_orders').values(links).execute();
  return outcomes.flatMap((refusal, index) =>
    refusal instanceof Refusal ? { row: nth(rows, index).row, refusal } : [],
  );
}

/** Undefined if the import has been cancelled. */
async function storeBatch(work: Work, importId: number, batch: Batch): Promise<Left | undefined> {
  const { state, company_id } = await work.db
    .selectFrom('imports')
    .select(['state', 'company_id'])
    .where('id', '=', importId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  if (state !== 'running') return undefined;
  // A company's imports take turns, so each sees what the other has made.
  await lockNamed(work.db, 'import', company_id);
  const fresh = await onlyNew(work, company_id, batch.drafted);
  const late = fresh.length > 0 ? await bookRows(work, importId, company_id, fresh) : [];
  const known = batch.drafted.filter((each) => !fresh.includes(each)).map(({ row }) => row);
  const refused = [...batch.refused, ...late];
  await work.db
    .updateTable('imports')
    .set({
      created: sql`created + ${fresh.length - late.length}`,
      skipped: sql`skipped + ${known.length}`,
      failed: sql`failed + ${refused.length}`,
      updated_at: work.now,
    })
    .where('id', '=', importId)
    .execute();
  return { refused, known };
}

/** The API may have taken one of the ids in that instant. A second try skips it. */
function commitBatch(app: App, viewer: Viewer, importId: number, batch: Batch): Promise<Left | undefined> {
  const store = (): Promise<Left | undefined> =>
    transact(app, viewer, (work) => storeBatch(work, importId, batch));
  return store().catch((error) => (error.code === 'duplicate_order' ? store() : Promise.reject(error)));
}

export async function beginImport(
  work: Work,
  upload: OpenedUpload,
  fileName: string | null,
): Promise<number> {
  const { companyId: company_id, place, file } = upload;
  // Each file adds its headings, so the store keeps the first thousand, with this file's before the rest.
  // The third column of one paste says nothing of the next's.
  const chosen = Object.entries(upload.mapping).filter(([heading]) => !isUnheaded(heading));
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
    failed: file.rows.filter(hasFaults).length,
    skipped: file.rows.filter(({ known, skip }) => known || skip).length,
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
  { file, fresh, companyId }: SortedUpload,
  language: Language,
): Promise<void> {
  const errors = file.rows.flatMap((row) => errorsOf(row, language));
  const known = new Set<number>();
  let state: 'done' | 'stopped' = 'stopped';
  try {
    const [lookUps, waiting] = [lookUpsFor(reading(app, viewer), []), [...fresh]];
    const draftNext = (): Promise<Batch> =>
      draftEach(
        reading(app, viewer),
        lookUps,
        companyId,
        takeUpTo(waiting, ROWS_AT_ONCE, ({ order }) => effortOf(order)),
      );

    let batch = await draftNext();
    for (let done = ROWS_AT_ONCE; batch.drafted.length + batch.refused.length > 0; done += ROWS_AT_ONCE) {
      // The next batch is drafted while the store is busy with this one.
      const [left, next] = await Promise.all([commitBatch(app, viewer, importId, batch), draftNext()]);
      if (!left) return;
      errors.push(...left.refused.flatMap(({ row, refusal }) => refusalErrors(row, refusal, language)));
      for (const row of left.known) known.add(row);
      if (batch.drafted.length > 0 && ANALYSE_AT.includes(done))
        await sql`analyze orders, jobs, imported_orders`.execute(app.db);
      batch = next;
    }
    state = 'done';
  } finally {
    const rows = file.rows.map((each) => (known.has(each.row) ? { ...each, known: true } : each));
    await app.db
      .updateTable('imports')
      .set({
        errors: json(errors.sort((a, b) => a.row - b.row)),
        notices: json(noticesOf({ ...file, rows }, language)),
        state: sql`case state when 'running' then ${state} else state end`,
      })
      .where('id', '=', importId)
      .execute();
  }
}
