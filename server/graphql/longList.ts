import { setImmediate } from 'node:timers/promises';
import { GraphQLError, type GraphQLResolveInfo, visit } from 'graphql';
import { replyShape } from '../../domain/entities/entity.ts';
import type { Row } from '../db/expressions.ts';
import { inPieces } from '../modules/platform/records/inPieces.ts';
import { bulkyFieldsOf, listedRecords } from '../modules/platform/records/listRecords.ts';
import { type RecordSource, selectRecords } from '../modules/platform/records/readRecords.ts';
import type { Reading } from '../modules/platform/work/work.ts';

/** A GraphQL reply is built whole, where a REST list is streamed. */
const LARGEST_REPLY_MEGABYTES = 16;

/** Every field that the operation names anywhere, and how many times an alias could repeat one. */
export function askedFor({ operation, fragments }: GraphQLResolveInfo): {
  names: Set<string>;
  copies: number;
} {
  const asked = { names: new Set(['id']), copies: 1 };
  for (const definition of [operation, ...Object.values(fragments)])
    visit(definition, {
      Field({ name, alias }) {
        asked.names.add(name.value);
        if (alias) asked.copies++;
      },
    });
  return asked;
}

/** The records that `filter` matches, by id. Each piece comes in its own turn, so other requests get in between. */
export async function longList<R>(
  reading: Reading,
  source: RecordSource,
  filter: Row,
  info: GraphQLResolveInfo,
): Promise<Promise<R>[]> {
  const { names, copies } = askedFor(info);
  const columns = Object.keys(replyShape(source.entity)).filter((name) => names.has(name));
  const selection = {
    ...(await listedRecords(reading, source, { filter })),
    rows: selectRecords(reading, source).clearSelect().select(columns),
    bulky: bulkyFieldsOf(source.entity).filter((name) => names.has(name)),
  };

  const pieces: R[][] = [];
  let bytes = 0;
  for await (const records of await inPieces<R>(reading, selection)) {
    bytes += copies * JSON.stringify(records).length;
    if (bytes > LARGEST_REPLY_MEGABYTES * 1024 * 1024)
      throw new GraphQLError(
        `A reply may be ${LARGEST_REPLY_MEGABYTES} MB at most. Select fewer fields, or use GET /api/v2/${source.entity.name}.`,
      );
    pieces.push(records);
  }

  let turn = Promise.resolve();
  return pieces.flatMap((records) => {
    turn = turn.then(() => setImmediate());
    return records.map((record) => turn.then(() => record));
  });
}
