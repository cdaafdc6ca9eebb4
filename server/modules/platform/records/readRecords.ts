import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import {
  type Entity,
  fieldsOf,
  nameFieldOf,
  replyShape,
  type Shape,
  storedShape,
} from '../../../../domain/entities/entity.ts';
import { entityNamed } from '../../../../domain/entities/index.ts';
import { type AnyTables, type Row, untyped } from '../../../db/expressions.ts';
import { notFound } from '../refusals/refusal.ts';
import type { Reading } from '../work/work.ts';
import { inScope } from './scope.ts';
import { refuseShared } from './sharedRecords.ts';

export type RecordQuery = SelectQueryBuilder<AnyTables, string, Row>;

/** Where an entity's replies come from. `rows` has every field of the reply, and `search_text`. */
export interface RecordSource {
  entity: Entity;
  rows: (reading: Reading) => RecordQuery;
  /** Filters of its list that are no field, by name. */
  filters?: Record<string, (reading: Reading, value: unknown) => RawBuilder<boolean>>;
}

function referredName(table: string, reference: string, target: Entity): RawBuilder<string | null> {
  const title = sql.join(target.title.map((column) => sql.ref(`referred.${column}`)));
  return sql`(select concat_ws(' ', ${title}) from ${sql.table(target.name)} as referred
    where referred.id = ${sql.ref(`${table}.${reference}`)})`;
}

/** A table's own columns, with the name of each record that they refer to. */
export function rowsWithNames({ db }: Reading, table: string, columns: Shape): RecordQuery {
  const references = fieldsOf(columns).filter(({ kind }) => kind === 'ref');
  return untyped(db)
    .selectFrom(table)
    .select(
      [...Object.keys(columns), 'search_text'].map((column) => sql.ref(`${table}.${column}`).as(column)),
    )
    .select(
      references.map(({ name, target }) =>
        referredName(table, name, entityNamed(target)).as(nameFieldOf(name)),
      ),
    );
}

export const tableSource = (entity: Entity): RecordSource => ({
  entity,
  rows: (reading) => rowsWithNames(reading, entity.name, storedShape(entity)),
});

/** The records in the reader's scope, ready for further conditions on any field of the reply. */
export function selectRecords(reading: Reading, { entity, rows }: RecordSource): RecordQuery {
  return untyped(reading.db)
    .selectFrom(rows(reading).as('record'))
    .select(Object.keys(replyShape(entity)))
    .where(inScope(reading.actor, entity.name)) as RecordQuery;
}

/** Finds archived records too, so that history still reads. */
export async function readRecord<R = Row>(reading: Reading, source: RecordSource, id: number): Promise<R> {
  const record = await selectRecords(reading, source).where('id', '=', id).executeTakeFirst();
  if (!record) throw notFound(source.entity.name === 'orders' ? 'order_not_found' : undefined);
  return record as R;
}

/** Whether the record is in the reader's scope, archived or not. */
export async function isSeen({ db, actor }: Reading, table: string, id: number): Promise<boolean> {
  const seen = untyped(db).selectFrom(table).select('id').where('id', '=', id).where(inScope(actor, table));
  return Boolean(await seen.executeTakeFirst());
}

export async function refuseUnseen(reading: Reading, { name }: Entity, id: number): Promise<void> {
  if (!(await isSeen(reading, name, id))) throw notFound();
}

/** Holds a record that is still in use, and that the actor may change, until the transaction ends. */
export async function lockRecord<R = Row>(work: Reading, entity: Entity, id: number): Promise<R> {
  const record = await untyped(work.db)
    .selectFrom(entity.name)
    .select(Object.keys(storedShape(entity)))
    .where('id', '=', id)
    .where('archived_at', 'is', null)
    .where(inScope(work.actor, entity.name))
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!record) throw notFound();
  await refuseShared(work, entity, id);
  return record as R;
}
