import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { sql } from 'kysely';
import { sum } from '../../../../domain/collections/lists.ts';
import { type Row, untyped } from '../../../db/expressions.ts';
import { inTurn } from '../routes/heavyWork.ts';
import { readingFor } from '../routes/route.ts';
import { withTightHeap } from '../sheets/tightHeap.ts';
import { type Count, countRecords } from './countRecords.ts';
import { piecesOf, readPiece, readPieces, type Selection } from './inPieces.ts';
import { LARGEST_PAGE, type ListQuery, pageOf } from './listQuery.ts';
import { listedRecords } from './listRecords.ts';
import type { RecordSource } from './readRecords.ts';

/** A page of the console's size is read with one query. */
const SHORT_PAGE = 50;

export interface Listing<R> extends Selection {
  name: string;
  /** What the caller gets of each row. */
  present?: (row: R) => unknown;
  /** `seen` rows lie up to the page's end. Without this, all are counted. */
  count?: (seen: number) => Promise<Count>;
}

/** The entries of a JSON list, between `start` and `end`. */
async function* asJson(pieces: AsyncIterable<unknown[]>, start = '[', end = ']'): AsyncGenerator<string> {
  let comma = '';
  yield start;
  for await (const piece of pieces) {
    if (piece.length === 0) continue;
    yield comma + JSON.stringify(piece).slice(1, -1);
    comma = ',';
  }
  yield end;
}

/** `head`, which has some field, with more that are long lists. */
export async function* jsonWith(
  head: object,
  lists: Record<string, AsyncIterable<unknown[]>>,
): AsyncIterable<string> {
  yield JSON.stringify(head).slice(0, -1);
  for (const [name, pieces] of Object.entries(lists)) yield* asJson(pieces, `,"${name}":[`, ']');
  yield '}';
}

export const sendJson = (reply: FastifyReply, parts: AsyncIterable<string>): FastifyReply =>
  reply
    .type('application/json; charset=utf-8')
    .send(Readable.from(withTightHeap(parts), { objectMode: false }));

async function describePage<R>(
  reply: FastifyReply,
  { name, matching, count }: Listing<R>,
  { offset, limit }: ReturnType<typeof pageOf>,
  length: number,
): Promise<void> {
  const countAll = (): Promise<Count> =>
    untyped(readingFor(reply.request).db)
      .selectFrom(matching.clearOrderBy().as('counted'))
      .select(sql<number>`count(*)`.as('total'))
      .executeTakeFirstOrThrow();
  const seen = offset + length;
  const isLastPage = length < limit && (length > 0 || offset === 0);
  const { total, isEstimate }: Count = isLastPage ? { total: seen } : await (count ?? countAll)(seen);
  reply.header('content-range', `${name} ${length > 0 ? `${offset}-${seen - 1}` : '*'}/${total}`);
  if (isEstimate) reply.header('x-total-is-estimate', 'true');
}

/** Sends the page that `list` asks for. A long one is streamed, so its length costs no memory. */
export async function sendPage<R = Row>(
  reply: FastifyReply,
  listing: Listing<R>,
  list: ListQuery,
): Promise<never> {
  const { request } = reply;
  const { present = (row): unknown => row } = listing;
  const page = pageOf(list);
  const paged = { ...listing, matching: listing.matching.offset(page.offset).limit(page.limit) };
  async function sendWhole(rows: R[]): Promise<never> {
    await describePage(reply, listing, page, rows.length);
    return rows.map(present) as never;
  }
  if (page.limit <= SHORT_PAGE) return sendWhole(await paged.matching.$castTo<R>().execute());

  const pieces = await piecesOf(readingFor(request), paged);
  if (pieces.length <= 1) return sendWhole(pieces[0] ? await readPiece<R>(paged, pieces[0]) : []);

  async function* presented(): AsyncGenerator<unknown[]> {
    for await (const rows of readPieces<R>(paged, pieces)) yield rows.map(present);
  }
  await inTurn(request, 'download', () =>
    describePage(reply, listing, page, sum(pieces.map(({ length }) => length))),
  );
  return sendJson(reply, asJson(presented())) as never;
}

export async function sendList(
  reply: FastifyReply,
  source: RecordSource,
  list: ListQuery,
  present?: (record: Row) => unknown,
): Promise<never> {
  const reading = readingFor(reply.request);
  const { name } = source.entity;
  const selection = await listedRecords(reading, source, list);
  const count = (seen: number): Promise<Count> =>
    countRecords(reading, selection.matching.clearOrderBy(), {
      table: name,
      seen,
      isSearch: Boolean(list.filter?.q),
    });
  return sendPage(reply, { ...selection, name, present, count }, list);
}

/** For a log, which is read from end to end. */
export const sendAll = <R = Row>(reply: FastifyReply, listing: Listing<R>): Promise<never> =>
  sendPage(reply, listing, { per_page: LARGEST_PAGE });
