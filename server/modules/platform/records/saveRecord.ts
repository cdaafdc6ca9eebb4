import { type Entity, fieldsOf, presetsOf, storedShape } from '../../../../domain/entities/entity.ts';
import { type Changes, HIDDEN } from '../../../../domain/platform/history.ts';
import { searchText } from '../../../../domain/text/search.ts';
import type { Topic } from '../../../db/bus.ts';
import { json, nextVersion, type Row, untyped } from '../../../db/expressions.ts';
import { conflict, Refusal } from '../refusals/refusal.ts';
import type { Work } from '../work/work.ts';
import { audit, changesBetween } from './audit.ts';
import { lockRecord, selectRecords, tableSource } from './readRecords.ts';
import type { RecordRules } from './recordRules.ts';
import { checkReferences } from './references.ts';
import { localise, regionOf } from './region.ts';
import { isShared } from './sharedRecords.ts';

/** The columns to write. Secrets are left out, unless the rules derives a column from them. */
async function columnsFor<R>(
  work: Work,
  rules: RecordRules<R>,
  input: Row,
  before: Row | null,
): Promise<Row> {
  const { entity } = rules;
  await checkReferences(work, entity.writable, input, before);

  const merged = { ...before, ...input };
  const cityId = rules.cityOf
    ? await rules.cityOf(work, merged as R)
    : ((merged.city_id as number | null) ?? null);
  const values = { ...localise(entity.writable, input, await regionOf(work, cityId)), city_id: cityId };
  const draft: Row = { ...merged, ...values };
  const derived = await rules.derive?.(work, draft as R, before as R | null);

  const declared = fieldsOf(storedShape(entity)).filter(({ name }) => name in values);
  return {
    ...Object.fromEntries(
      declared.map(({ name, kind }) => [
        name,
        kind === 'outline' || kind === 'rows' ? json(draft[name]) : draft[name],
      ]),
    ),
    ...derived,
    search_text: searchText(entity.search.map((name) => derived?.[name] ?? draft[name])),
  };
}

const auditedFields = (entity: Entity): string[] => Object.keys({ ...entity.writable, ...entity.readOnly });

/** The log says that a secret was changed, and never to what. */
function secretChanges(entity: Entity, input: Row): Changes {
  const given = fieldsOf(entity.writable).filter(
    ({ name, kind }) => kind === 'secret' && input[name] && !name.endsWith('_confirmation'),
  );
  return Object.fromEntries(given.map(({ name }) => [name, { before: HIDDEN, after: HIDDEN }]));
}

async function finishSave<R>(
  work: Work,
  rules: RecordRules<R>,
  id: number,
  input: Row,
  before: Row | null,
): Promise<R> {
  const { entity } = rules;
  const saved = await selectRecords(work, tableSource(entity)).where('id', '=', id).executeTakeFirst();
  if (!saved || (await isShared(work, entity, id))) throw new Refusal(422, 'outside_scope');

  const changes = {
    ...changesBetween(before, saved, auditedFields(entity)),
    ...secretChanges(entity, input),
  };
  if (Object.keys(changes).length > 0)
    await audit(work, {
      resource: entity.name,
      record_id: id,
      action: before ? 'updated' : 'created',
      changes,
    });
  await rules.afterSave?.(work, saved as R, before as R | null);
  work.announce(entity.name as Topic, id);
  return saved as R;
}

/** `input` has passed the entity's writable shapes, and may hold read-only fields that a command sets. */
export async function createRecord<R>(work: Work, rules: RecordRules<R>, input: Row): Promise<R> {
  const columns = await columnsFor(work, rules, { ...presetsOf(rules.entity), ...input }, null);
  const { id } = await untyped(work.db)
    .insertInto(rules.entity.name)
    .values({ ...columns, created_at: work.now, updated_at: work.now })
    .returning('id')
    .executeTakeFirstOrThrow();
  return finishSave(work, rules, id as number, input, null);
}

/** Refuses what `createRecord` would refuse by the entity's rules, and stores nothing. */
export async function checkNewRecord<R>(work: Work, rules: RecordRules<R>, input: Row): Promise<void> {
  await columnsFor(work, rules, { ...presetsOf(rules.entity), ...input }, null);
}

export function refuseStale(current: unknown, sent: unknown): void {
  if (sent !== undefined && sent !== current) throw conflict('stale');
}

export async function updateRecord<R>(
  work: Work,
  rules: RecordRules<R>,
  id: number,
  { version, ...input }: Row,
): Promise<R> {
  const before = await lockRecord(work, rules.entity, id);
  refuseStale(before.version, version);
  const columns = await columnsFor(work, rules, input, before);
  await untyped(work.db)
    .updateTable(rules.entity.name)
    .set({ ...columns, version: nextVersion, updated_at: work.now })
    .where('id', '=', id)
    .execute();
  return finishSave(work, rules, id, input, before);
}
