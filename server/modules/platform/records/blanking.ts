import { type RawBuilder, sql } from 'kysely';
import { replyShape } from '../../../../domain/entities/entity.ts';
import { untyped } from '../../../db/expressions.ts';
import type { Actor } from '../work/viewer.ts';
import type { Reading } from '../work/work.ts';
import type { RecordQuery, RecordSource } from './readRecords.ts';

/** By field name, what a reader gets in place of the stored value. */
export type Masks = Record<string, RawBuilder<unknown>>;

/** These fields read as null, except in rows where `shown` holds. */
export const blanks = (names: readonly string[], shown: RawBuilder<unknown> = sql`false`): Masks =>
  Object.fromEntries(names.map((name) => [name, sql`case when ${shown} then ${sql.ref(name)} end`]));

/** The masks lie beneath any filter or sort that could be used to guess what they hide. */
export function masking(source: RecordSource, masksFor: (actor: Actor) => Masks): RecordSource {
  function rows(reading: Reading): RecordQuery {
    const masks = masksFor(reading.actor);
    if (Object.keys(masks).length === 0) return source.rows(reading);

    const columns = [...Object.keys(replyShape(source.entity)), 'search_text'].map((name) =>
      (masks[name] ?? sql.ref(name)).as(name),
    );
    return untyped(reading.db).selectFrom(source.rows(reading).as('whole')).select(columns) as RecordQuery;
  }
  return { ...source, rows };
}

export const blanking = (source: RecordSource, hiddenFrom: (actor: Actor) => string[]): RecordSource =>
  masking(source, (actor) => blanks(hiddenFrom(actor)));
