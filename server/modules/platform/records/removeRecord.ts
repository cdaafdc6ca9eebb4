import { sql } from 'kysely';
import { type Entity, type Field, fieldsOf, storedShape } from '../../../../domain/entities/entity.ts';
import { ENTITIES } from '../../../../domain/entities/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { Topic } from '../../../db/bus.ts';
import { nextVersion, overlaps, untyped } from '../../../db/expressions.ts';
import { isStillReferenced } from '../../../db/faults.ts';
import { conflict, notFound } from '../refusals/refusal.ts';
import type { Work } from '../work/work.ts';
import { asSystem } from '../work/work.ts';
import { audit } from './audit.ts';
import { lockRecord, readRecord, tableSource } from './readRecords.ts';
import type { RecordRules } from './recordRules.ts';
import { inScope } from './scope.ts';

/** These keep their references: the first four for good, which is what makes a record be archived, and the rest go with their user. */
const HISTORY = ['orders', 'runs', 'payments', 'tickets', 'notifications', 'warnings'];

export function referencesTo(target: Entity): { table: string; field: Field }[] {
  return ENTITIES.filter(({ name }) => !HISTORY.includes(name)).flatMap((entity) =>
    fieldsOf(storedShape(entity))
      .filter((field) => field.target === target.name)
      .map((field) => ({ table: entity.name, field })),
  );
}

/** A record that cannot do without this one refuses its removal. Any other lets go of it. */
async function letGo(work: Work, table: string, { name, kind, required }: Field, id: number): Promise<void> {
  const db = untyped(work.db);
  const names = kind === 'refs' ? overlaps(name, [id]) : sql<boolean>`${sql.ref(name)} = ${id}`;
  // An archived record stays as it was, to be restored. A shift that has begun is history.
  const refers = sql<boolean>`${names} and archived_at is null and ${table === 'shifts' && name !== 'city_id' ? sql`starts_at > ${work.now}` : true}`;
  if (work.actor?.areaIds) {
    const unseen = db.selectFrom(table).select('id').where(refers);
    if (await unseen.where(sql<boolean>`(${inScope(work.actor, table)}) is not true`).executeTakeFirst())
      throw notFound('shared_with_other_areas');
  }
  if (required) {
    const needing = await db.selectFrom(table).select('id').where(refers).execute();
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

type Removed = { resource: string; record_id: number };

/** All of them, or none. */
async function tryDelete(work: Work, records: readonly Removed[]): Promise<boolean> {
  await sql`savepoint before_delete`.execute(work.db);
  try {
    for (const { resource, record_id } of records)
      await untyped(work.db).deleteFrom(resource).where('id', '=', record_id).execute();
    return true;
  } catch (error) {
    if (!isStillReferenced(error)) throw error;
    await sql`rollback to savepoint before_delete`.execute(work.db);
    return false;
  }
}

/** The parts of a record that were archived at that time, or with null those in use. */
export async function partsOf<R>(
  work: Work,
  { parts = [] }: RecordRules<R>,
  id: number,
  archivedAt: Instant | null,
): Promise<{ work: Work; rules: RecordRules<unknown>; id: number }[]> {
  const found = [];
  for (const { rules, field, isUnscoped } of parts) {
    const rows = await untyped(work.db)
      .selectFrom(rules.entity.name)
      .select('id')
      .where(field, '=', id)
      .where('archived_at', 'is not distinct from', archivedAt)
      .orderBy('id')
      .execute();
    found.push(
      ...rows.map((row) => ({ work: isUnscoped ? asSystem(work) : work, rules, id: row.id as number })),
    );
  }
  return found;
}

/** Gives its parts, and then the record. */
async function archive<R>(work: Work, rules: RecordRules<R>, id: number): Promise<Removed[]> {
  const { entity } = rules;
  await lockRecord(work, entity, id);
  await rules.beforeRemove?.(work, await readRecord<R>(work, tableSource(entity), id));
  const removed: Removed[] = [];
  for (const part of await partsOf(work, rules, id, null))
    removed.push(...(await archive(part.work, part.rules, part.id)));
  for (const { table, field } of referencesTo(entity)) await letGo(work, table, field, id);
  await untyped(work.db)
    .updateTable(entity.name)
    .set({ archived_at: work.now, version: nextVersion })
    .where('id', '=', id)
    .execute();
  return [...removed, { resource: entity.name, record_id: id }];
}

/** A record that history refers to is archived instead, with its parts: it leaves lists and pickers, and still reads by its id. */
export async function removeRecord<R>(work: Work, rules: RecordRules<R>, id: number): Promise<R> {
  await lockRecord(work, rules.entity, id);
  const record = await readRecord<R>(work, tableSource(rules.entity), id);
  const removed = await archive(work, rules, id);
  const action = (await tryDelete(work, removed)) ? 'deleted' : 'archived';
  for (const each of removed) {
    await audit(work, { ...each, action, changes: {} });
    work.announce(each.resource as Topic, each.record_id);
  }
  return record;
}
