import { type RawBuilder, sql } from 'kysely';
import type { Entity } from '../../../../domain/entities/entity.ts';
import { fieldsOf, replyShape } from '../../../../domain/entities/entity.ts';
import type { FieldKind } from '../../../../domain/entities/fields.ts';
import type { Row } from '../../../db/expressions.ts';
import { invalid } from '../refusals/refusal.ts';
import type { Reading } from '../work/work.ts';
import { comparableField, filterConditions } from './filters.ts';
import type { Selection } from './inPieces.ts';
import type { ListQuery } from './listQuery.ts';
import { type RecordQuery, type RecordSource, selectRecords } from './readRecords.ts';
import { firmRegion } from './region.ts';

const BULKY_KINDS: FieldKind[] = ['json', 'outline', 'rows'];

export async function matchingRecords(
  reading: Reading,
  source: RecordSource,
  filter: Row = {},
): Promise<{ query: RecordQuery }> {
  const comparesTimes = Object.keys(filter).some((key) => /_at(_|$)/.test(key));
  const zone = (comparesTimes && (await firmRegion(reading)).time_zone) || 'UTC';
  const own = Object.entries(source.filters ?? {}).filter(([name]) => name in filter);
  const fields = Object.fromEntries(
    Object.entries(filter).filter(([key]) => !own.some(([name]) => name === key)),
  );
  const conditions = [
    ...filterConditions(source.entity, fields, zone),
    ...own.map(([name, condition]) => condition(reading, filter[name])),
  ];
  return { query: selectRecords(reading, source).where((row) => row.and(conditions)) };
}

/** Ends with the id, so that paging is stable among equal values. */
function ordering(
  entity: Entity,
  [name, direction]: NonNullable<ListQuery['sort']> = ['id', 'asc'],
): RawBuilder<unknown> {
  const field = comparableField(entity, name);
  if (!field) throw invalid({ sort: ['unknown_field', { name }] });

  const way = sql.raw(direction);
  if (name === 'id') return sql`id ${way}`;
  const value = field.kind === 'line' ? sql`lower(${sql.ref(name)}::text)` : sql.ref(name);
  // `nulls last` keeps an index from being read backwards, so it is said only where there can be any.
  const isFilled = field.kind === 'instant' && field.required;
  return sql`${value} ${way} ${sql.raw(isFilled ? '' : 'nulls last')}, id ${way}`;
}

export const bulkyFieldsOf = (entity: Entity): string[] =>
  fieldsOf(replyShape(entity)).flatMap(({ name, kind }) => (BULKY_KINDS.includes(kind) ? name : []));

/** Every record that a list's filter matches, in its order. */
export async function listedRecords(
  reading: Reading,
  source: RecordSource,
  list: ListQuery,
): Promise<Selection> {
  const { query } = await matchingRecords(reading, source, list.filter);
  return {
    matching: query.orderBy(ordering(source.entity, list.sort)),
    rows: selectRecords(reading, source),
    bulky: bulkyFieldsOf(source.entity),
  };
}
