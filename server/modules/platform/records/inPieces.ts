// Any number of rows, of any size, with little memory and no long hold on the store.
import type { Compilable } from 'kysely';
import { type SelectQueryBuilder, sql } from 'kysely';
import { type AnyTables, isAnyOf, type Row } from '../../../db/expressions.ts';
import { soleCurrency } from '../sheets/sheet.ts';
import type { Reading } from '../work/work.ts';

/** A small piece is dropped before the garbage collector moves it to the old heap. */
export const ROWS_A_PIECE = 120;
const BYTES_A_PIECE = 4 * 1024 * 1024;
/** The store gives a packed value's size without unpacking it, and packs nothing tighter than this. */
const TIGHTEST_PACKING = 90;

type Query = SelectQueryBuilder<AnyTables, string, Row>;

export interface Selection {
  /** Filtered and sorted. Its rows have an `id`. */
  matching: Query;
  /** The same rows with no filter or order, where reading by id is quicker so. */
  rows?: Query;
  /** The columns that can hold far more than a note does. */
  bulky?: readonly string[];
}

/** For a query of a typed table. */
export const selectionOf = (query: Compilable, bulky?: readonly string[]): Selection => ({
  matching: query as Query,
  bulky,
});

/** Only the ids are held, at four bytes each, so no transaction stays open while a slow reader downloads. */
export async function piecesOf({ db }: Reading, { matching, bulky = [] }: Selection): Promise<Int32Array[]> {
  const sizes = bulky.map(
    (name) => sql`coalesce(pg_column_size(${sql.ref(name)}), 0)
      * case when pg_column_compression(${sql.ref(name)}) is null then 1 else ${sql.lit(TIGHTEST_PACKING)} end`,
  );
  const sized = matching.clearSelect().select(['id', sql.join([sql`0`, ...sizes], sql` + `).as('bytes')]);
  const { rows } = await sql<{ ids: string | null; sizes: string | null }>`
    select encode(string_agg(int4send(id::int), ''), 'base64') as ids,
      encode(string_agg(int4send(bytes), ''), 'base64') as sizes from ${sized.as('sized')}`.execute(db);
  const numbers = (packed?: string | null): Int32Array =>
    new Int32Array(new Uint8Array(Buffer.from(packed ?? '', 'base64').swap32()).buffer);

  const ids = numbers(rows[0]?.ids);
  const pieces: Int32Array[] = [];
  let [start, bytes] = [0, 0];
  for (const [index, size] of numbers(rows[0]?.sizes).entries()) {
    bytes += size;
    const end = index + 1;
    if (bytes < BYTES_A_PIECE && end - start < ROWS_A_PIECE && end < ids.length) continue;
    pieces.push(ids.subarray(start, end));
    [start, bytes] = [end, 0];
  }
  return pieces;
}

export function readPiece<R = Row>({ matching, rows }: Selection, piece: Iterable<number>): Promise<R[]> {
  const ids = [...piece];
  return (rows ?? matching.clearOrderBy().clearLimit().clearOffset())
    .where(isAnyOf('id', ids))
    .orderBy(sql`array_position(${ids}::int[], id::int)`)
    .$castTo<R>()
    .execute();
}

export async function* readPieces<R = Row>(
  selection: Selection,
  pieces: readonly Int32Array[],
): AsyncGenerator<R[]> {
  for (const piece of pieces) yield await readPiece<R>(selection, piece);
}

export const inPieces = async <R = Row>(
  reading: Reading,
  selection: Selection,
): Promise<AsyncIterable<R[]>> => readPieces<R>(selection, await piecesOf(reading, selection));

/** Of rows that each have one, if they all have the same. */
export async function currencyOfRows({ matching }: Selection): Promise<string | undefined> {
  const some = matching.clearSelect().clearOrderBy().select('currency').distinct().limit(2);
  return soleCurrency(await some.$castTo<{ currency: string }>().execute());
}
