import type { FastifyReply } from 'fastify';
import { type RawBuilder, sql } from 'kysely';
import type { Entity } from '../../../../domain/entities/entity.ts';
import type { Row } from '../../../db/expressions.ts';
import { invalid } from '../refusals/refusal.ts';
import type { Reading } from '../work/work.ts';
import { type Count, countRecords } from './countRecords.ts';
import { comparableField, filterConditions } from './filters.ts';
import { type ListQuery, pageOf } from './listQuery.ts';
import { type RecordQuery, type RecordSource, selectRecords } from './readRecords.ts';
import { firmRegion } from './region.ts';

export interface Page<R = Row> extends Count {
  records: R[];
  offset: number;
}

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
export function ordering(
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

export async function listRecords<R = Row>(
  reading: Reading,
  source: RecordSource,
  list: ListQuery,
): Promise<Page<R>> {
  const { query } = await matchingRecords(reading, source, list.filter);
  const { offset, limit } = pageOf(list);
  const records = await query
    .orderBy(ordering(source.entity, list.sort))
    .offset(offset)
    .limit(limit)
    .$castTo<R>()
    .execute();

  const isLastPage = records.length < limit && (records.length > 0 || offset === 0);
  if (isLastPage) return { records, offset, total: offset + records.length };
  const terms = {
    table: source.entity.name,
    seen: offset + records.length,
    isSearch: Boolean(list.filter?.q),
  };
  return { records, offset, ...(await countRecords(reading, query, terms)) };
}

export function sendPage<R>(
  reply: FastifyReply,
  name: string,
  { records, offset, total, isEstimate }: Page<R>,
): R[] {
  const range = records.length > 0 ? `${offset}-${offset + records.length - 1}` : '*';
  reply.header('content-range', `${name} ${range}/${total}`);
  if (isEstimate) reply.header('x-total-is-estimate', 'true');
  return records;
}
