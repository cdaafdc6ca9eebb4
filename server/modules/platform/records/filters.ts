import { type RawBuilder, sql } from 'kysely';
import * as z from 'zod';
import { type Entity, type Field, fieldsOf, replyShape } from '../../../../domain/entities/entity.ts';
import { type FieldKind, id, instant } from '../../../../domain/entities/fields.ts';
import { STATUS_ALIASES } from '../../../../domain/orders/lifecycle.ts';
import { searchTerms } from '../../../../domain/text/search.ts';
import { readInstant } from '../../../../domain/time/localTime.ts';
import { isAnyOf, overlaps } from '../../../db/expressions.ts';
import { invalid } from '../refusals/refusal.ts';
import { parse } from '../refusals/validation.ts';
import { refuseUnstorable } from '../routes/input.ts';

type Condition = RawBuilder<boolean>;

const LONGEST_QUERY = 255;
/** Each is looked for in every record. */
const MOST_WORDS = 20;
const MOST_VALUES = 10_000;
const UNCOMPARABLE: FieldKind[] = ['point', 'outline', 'json'];
const COMPARISONS: Record<string, string> = { gte: '>=', lte: '<=', gt: '>', lt: '<', neq: '<>' };

export function comparableField(entity: Entity, name: string): Field | undefined {
  return fieldsOf(replyShape(entity)).find(
    (field) => field.name === name && !UNCOMPARABLE.includes(field.kind),
  );
}

function matchesTerm(entity: Entity, term: string): Condition {
  const pattern = `%${term.replace(/[\\%_]/g, '\\$&')}%`;
  const references = fieldsOf(replyShape(entity)).filter(
    ({ name, target }) => target && entity.search.includes(name),
  );
  const inReferred = references.map(
    ({ name, target = '' }) =>
      sql`${sql.ref(name)} in (select id from ${sql.table(target)} where search_text like ${pattern})`,
  );
  return sql`(${sql.join([sql`search_text like ${pattern}`, ...inReferred], sql` or `)})`;
}

function valueShape(entity: Entity, field: Field, zone: string): z.ZodType {
  if (field.kind === 'refs') return id();
  if (field.kind === 'choices') return z.string();
  if (field.kind === 'instant')
    return instant()
      .transform((text) => readInstant(text, zone))
      .refine(Boolean, 'instant');
  const shape = replyShape(entity)[field.name] ?? z.never();
  return field.name === 'status'
    ? z.preprocess((value) => STATUS_ALIASES[String(value)] ?? value, shape)
    : shape;
}

function fieldCondition(entity: Entity, key: string, value: unknown, zone: string): Condition {
  const [, name = key, suffix = ''] = /^(.+)_(gte|lte|gt|lt|neq)$/.exec(key) ?? [];
  const field = comparableField(entity, name);
  if (!field) throw invalid({ filter: ['unknown_field', { name: key }] });
  const isList = field.kind === 'refs' || field.kind === 'choices';
  if (isList && suffix) throw invalid({ filter: ['unknown_field', { name: key }] });
  if (value === null) return sql`${sql.ref(name)} is null`;

  const shape = valueShape(entity, field, zone);
  const comparison = COMPARISONS[suffix];
  if (comparison) return sql`${sql.ref(name)} ${sql.raw(comparison)} ${parse(shape, value, { field: key })}`;

  const many = Array.isArray(value)
    ? parse(z.array(shape).max(MOST_VALUES), value, { field: key })
    : undefined;
  return (isList ? overlaps : isAnyOf)(name, many ?? [parse(shape, value, { field: key })]);
}

const alternatives = z.array(z.record(z.string(), z.unknown())).min(1).max(10);

/** Matches a record that passes all the fields of at least one of the filters. */
function anyOf(entity: Entity, filters: unknown, zone: string): Condition {
  const each = parse(alternatives, filters, { field: 'any_of' }).map((filter) => {
    const conditions = Object.entries(filter).map(([key, value]) => fieldCondition(entity, key, value, zone));
    return sql.join([sql`true`, ...conditions], sql` and `);
  });
  return sql`(${sql.join(each, sql` or `)})`;
}

/** `q` searches, an array means any of, and `_gte`, `_lte`, `_gt`, `_lt` and `_neq` compare. Bare times are read in `zone`. */
export function filterConditions(entity: Entity, filter: Record<string, unknown>, zone: string): Condition[] {
  refuseUnstorable(filter, 'filter');
  const { q, any_of, archived, ...fields } = filter;
  const query = parse(z.union([z.string().max(LONGEST_QUERY), z.number()]), q ?? '', { field: 'q' });
  const terms = [...new Set(searchTerms(String(query)))];
  if (terms.length > MOST_WORDS) throw invalid({ q: ['max_words', { limit: MOST_WORDS }] });
  // A reference to an archived record is looked up by its id, and must still resolve.
  const inUse: Condition[] = 'id' in fields ? [] : [sql`archived_at is null`];
  const isArchive = parse(z.boolean(), archived ?? false, { field: 'archived' });
  return [
    ...(isArchive ? [sql<boolean>`archived_at is not null`] : inUse),
    // Always true, and lets a search use the index of live orders together with that of ended ones.
    ...(query && entity.name === 'orders' ? [sql<boolean>`(live or not live)`] : []),
    ...(any_of === undefined ? [] : [anyOf(entity, any_of, zone)]),
    ...terms.map((term) => matchesTerm(entity, term)),
    ...Object.entries(fields).map(([key, value]) => fieldCondition(entity, key, value, zone)),
  ];
}
