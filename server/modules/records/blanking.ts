import { sql } from 'kysely';
import { replyShape } from '../../../domain/entities/entity.ts';
import { untyped } from '../../db/expressions.ts';
import type { Actor } from '../../viewer.ts';
import type { Reading } from '../../work.ts';
import type { RecordQuery, Source } from './readRecords.ts';

/** A source whose `hiddenFrom` fields read as null, beneath any filter or sort that could be used to guess them. */
export function blanking(source: Source, hiddenFrom: (actor: Actor) => string[]): Source {
  function rows(reading: Reading): RecordQuery {
    const hidden = hiddenFrom(reading.actor);
    if (hidden.length === 0) return source.rows(reading);

    const columns = [...Object.keys(replyShape(source.entity)), 'search_text'].map((name) =>
      (hidden.includes(name) ? sql`case when false then ${sql.ref(name)} end` : sql.ref(name)).as(name),
    );
    return untyped(reading.db).selectFrom(source.rows(reading).as('whole')).select(columns) as RecordQuery;
  }
  return { ...source, rows };
}
