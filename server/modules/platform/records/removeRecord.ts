import { sql } from 'kysely';
import { type Entity, type Field, fieldsOf, storedShape } from '../../../../domain/entities/entity.ts';
import { ENTITIES } from '../../../../domain/entities/index.ts';
import type { Topic } from '../../../db/bus.ts';
import { nextVersion, overlaps, untyped } from '../../../db/expressions.ts';
import { isStillReferenced } from '../../../db/faults.ts';
import { conflict, notFound } from '../refusals/refusal.ts';
import type { Work } from '../work/work.ts';
import { audit } from './audit.ts';
import { lockRecord, readRecord, tableSource } from './readRecords.ts';
import type { RecordRules } from './recordRules.ts';
import { inScope } from './scope.ts';

/** These keep their references: the first three for good, which is what makes a record be archived, and the rest go with their user. */
const HISTORY = ['orders', 'runs', 'tickets', 'notifications', 'warnings'];

function referencesTo(target: Entity): { table: string; field: Field }[] {
  return ENTITIES.filter(({ name }) => !HISTORY.includes(name)).flatMap((entity) =>
    fieldsOf(storedShape(entity))
      .filter((field) => field.target === target.name)
      .map((field) => ({ table: entity.name, field })),
  );
}

/** A record that cannot do without this one refuses its removal. Any other lets go of it. */
async function letGo(work: Work, table: string, { name, kind, required }: Field, id: number): Promise<void> {
  const db = untyped(work.db);
  const refers = kind === 'refs' ? overlaps(name, [id]) : sql<boolean>`${sql.ref(name)} = ${id}`;
  if (work.actor?.areaIds) {
    const unseen = db.selectFrom(table).select('id').where(refers).where('archived_at', 'is', null);
    if (await unseen.where(sql<boolean>`(${inScope(work.actor, table)}) is not true`).executeTakeFirst())
      throw notFound('shared_with_other_areas');
  }
  if (required) {
    const needing = await db
      .selectFrom(table)
      .select('id')
      .where(refers)
      .where('archived_at', 'is', null)
      .execute();
    if (needing.length > 0) throw conflict('in_use', { count: needing.length, resource: table });
    return;
  }
  const without = kind === 'refs' ? sql`array_remove(${sql.ref(name)}, ${id})` : null;
  const changed = await db
    .updateTable(table)
    .set({ [name]: without, version: nextVersion })
    .where(refers)
    .returning(['id', name])
    .execute();
  for (const row of changed) {
    const after = row[name];
    const changes = { [name]: { before: Array.isArray(after) ? [...after, id] : id, after } };
    await audit(work, { resource: table, record_id: row.id as number, action: 'updated', changes });
    work.announce(table as Topic, row.id as number);
  }
}

async function tryDelete(work: Work, table: string, id: number): Promise<boolean> {
  await sql`savepoint before_delete`.execute(work.db);
  try {
    await untyped(work.db).deleteFrom(table).where('id', '=', id).execute();
    return true;
  } catch (error) {
    if (!isStillReferenced(error)) throw error;
    await sql`rollback to savepoint before_delete`.execute(work.db);
    return false;
  }
}

/** A record that history refers to is archived instead: it leaves lists and pickers, and still reads by its id. */
export async function removeRecord<R>(work: Work, rules: RecordRules<R>, id: number): Promise<R> {
  const { entity } = rules;
  await lockRecord(work, entity, id);
  const record = await readRecord<R>(work, tableSource(entity), id);
  await rules.beforeRemove?.(work, record);
  for (const { table, field } of referencesTo(entity)) await letGo(work, table, field, id);

  const isDeleted = await tryDelete(work, entity.name, id);
  if (!isDeleted) {
    const archive = untyped(work.db)
      .updateTable(entity.name)
      .set({ archived_at: work.now, version: nextVersion });
    await archive.where('id', '=', id).execute();
  }
  await audit(work, {
    resource: entity.name,
    record_id: id,
    action: isDeleted ? 'deleted' : 'archived',
    changes: {},
  });
  work.announce(entity.name as Topic, id);
  return record;
}
