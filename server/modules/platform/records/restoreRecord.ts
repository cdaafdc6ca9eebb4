import { sql } from 'kysely';
import {
  type Entity,
  type Field,
  fieldsOf,
  storedShape,
  titleOf,
} from '../../../../domain/entities/entity.ts';
import { entityNamed } from '../../../../domain/entities/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { Topic } from '../../../db/bus.ts';
import type { Row } from '../../../db/expressions.ts';
import { isAnyOf, nextVersion, untyped } from '../../../db/expressions.ts';
import { takenField } from '../../../db/faults.ts';
import { conflict, invalid, notFound, Refusal } from '../refusals/refusal.ts';
import type { Work } from '../work/work.ts';
import { audit } from './audit.ts';
import { readRecord, tableSource } from './readRecords.ts';
import type { RecordRules } from './recordRules.ts';
import { partsOf, referencesTo } from './removeRecord.ts';
import { updateRecord } from './saveRecord.ts';
import { inScope } from './scope.ts';
import { refuseShared } from './sharedRecords.ts';

/** The record's references without those that have gone meanwhile. Refuses one that it cannot do without. */
async function withoutGone<R>(work: Work, { entity, bounds }: RecordRules<R>, record: Row): Promise<Row> {
  const kept: Row = {};
  for (const { name, kind, target, required } of fieldsOf(storedShape(entity))) {
    const ids = [record[name] ?? []].flat() as number[];
    if (!target || ids.length === 0) continue;
    const referred = await untyped(work.db)
      .selectFrom(target)
      .selectAll()
      .where(isAnyOf('id', ids))
      .forShare()
      .execute();
    const inUse = ids.filter((id) => referred.some((row) => row.id === id && !row.archived_at));
    if (inUse.length === ids.length) continue;
    if (inUse.length === 0 && (required || bounds?.(record as R).includes(name)))
      throw referred[0]
        ? conflict('restore_owner_first', { name: titleOf(entityNamed(target), referred[0]) })
        : conflict('restore_owner_gone');
    kept[name] = kind === 'refs' ? inUse : null;
  }
  return kept;
}

/** The records that let go of it when it was archived take it back, unless they have been edited since. */
async function takeBack(
  work: Work,
  table: string,
  { name, kind }: Field,
  id: number,
  archivedAt: Instant,
): Promise<void> {
  const column = sql.ref(name);
  const changed = await untyped(work.db)
    .updateTable(table)
    .set({ [name]: kind === 'refs' ? sql`array_append(${column}, ${id})` : id, version: nextVersion })
    .where(sql<boolean>`id in (select record_id from audit_entries where resource = ${table}
      and created_at = ${archivedAt} and changes->${name}::text->'before' @> to_jsonb(${id}::int))`)
    .where(kind === 'refs' ? sql<boolean>`${id} <> all(${column})` : sql<boolean>`${column} is null`)
    .where('updated_at', '<=', archivedAt)
    .where(inScope(work.actor, table))
    .returning(['id', name])
    .execute();
  for (const row of changed) {
    const after = row[name];
    const changes = { [name]: { before: Array.isArray(after) ? after.slice(0, -1) : null, after } };
    await audit(work, { resource: table, record_id: row.id as number, action: 'updated', changes });
    work.announce(table as Topic, row.id as number);
  }
}

async function unarchive({ db }: Work, { name }: Entity, id: number): Promise<void> {
  try {
    await untyped(db).updateTable(name).set({ archived_at: null }).where('id', '=', id).execute();
  } catch (error) {
    const taken = takenField(error);
    throw taken ? invalid({ [taken]: 'taken_meanwhile' }) : error;
  }
}

/** Puts an archived record back in use, with the parts that went with it. One that is in use stays as it is. */
export async function restoreRecord<R>(work: Work, rules: RecordRules<R>, id: number): Promise<R> {
  const { entity } = rules;
  const record = await untyped(work.db)
    .selectFrom(entity.name)
    .select(Object.keys(storedShape(entity)))
    .where('id', '=', id)
    .where(inScope(work.actor, entity.name))
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!record) throw notFound();
  await refuseShared(work, entity, id);
  await rules.beforeRestore?.(work, record as R);
  const archivedAt = record.archived_at as Instant | null;
  if (!archivedAt) return readRecord(work, tableSource(entity), id);

  const references = await withoutGone(work, rules, record);
  await unarchive(work, entity, id);
  await audit(work, { resource: entity.name, record_id: id, action: 'restored', changes: {} });
  const restored = await updateRecord(work, rules, id, references);
  // One whose other owner has gone meanwhile stays archived.
  for (const part of await partsOf(work, rules, id, archivedAt))
    await restoreRecord(part.work, part.rules, part.id).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code.startsWith('restore_owner'))) throw error;
    });
  for (const { table, field } of referencesTo(entity))
    if (!field.required) await takeBack(work, table, field, id, archivedAt);
  return restored;
}
