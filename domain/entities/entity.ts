import * as z from 'zod';
import { named } from '../api/shapes.ts';
import type { Instant } from '../time/instants.ts';
import { type FieldInfo, fieldInfo, id, instant, integer, LARGEST_ID, line, optional } from './fields.ts';

export type Shape = Record<string, z.ZodType>;

/** One kind of record. Validation, routes, OpenAPI, GraphQL types and the default list and form derive from it. */
export interface Entity<Writable extends Shape = Shape, ReadOnly extends Shape = Shape> {
  /** Plural: the table, the REST path, the console's resource and the policy's subject. */
  name: string;
  /** The key that wraps a request's body. */
  bodyKey: string;
  writable: Writable;
  readOnly: ReadOnly;
  /** The fields that name a record to a person. */
  title: readonly string[];
  columns: readonly string[];
  /** The filters that the list offers. The API filters by any field. */
  filters: readonly string[];
  /** The fields that `q` looks in. A reference is searched by the record that it points at. */
  search: readonly string[];
  /** Required fields that a reply may still give as null, as when they are hidden from its reader. */
  mayBeBlank?: readonly string[];
  /** Its reply's name in the OpenAPI document, where its `bodyKey` will not do. */
  replyName?: string;
}

type FieldName<W, R> = NoInfer<(keyof W | keyof R) & string>;

export function defineEntity<W extends Shape, R extends Shape>(
  entity: Entity<W, R> & Record<'title' | 'columns' | 'filters' | 'search', readonly FieldName<W, R>[]>,
): Entity<W, R> {
  return entity;
}

export interface Stamps {
  id: number;
  version: number;
  created_at: Instant;
  updated_at: Instant;
  archived_at: Instant | null;
}

const STAMPS: Shape = {
  id: id(),
  version: integer(1, LARGEST_ID),
  created_at: instant(),
  updated_at: instant(),
  archived_at: optional(instant()),
};

type Values<S extends Shape> = { [K in keyof S]: Exclude<z.output<S[K]>, undefined> };

export type RecordOf<E extends Entity> = Stamps & Values<E['writable']> & Values<E['readOnly']>;

export type Field = FieldInfo & { name: string };

/** Every request derives these again, from declarations that never change. */
function remembered<From extends object, To>(derive: (from: From) => To): (from: From) => To {
  const known = new WeakMap<From, To>();
  return (from) => known.get(from) ?? (known.set(from, derive(from)).get(from) as To);
}

export const fieldsOf = remembered((shape: Shape): readonly Field[] =>
  Object.entries(shape).map(([name, each]) => ({ name, ...fieldInfo(each) })),
);

/** A reply names each record that it refers to: `company_id` comes with `company_name`. */
export const nameFieldOf = (reference: string): string => reference.replace(/_id$/, '_name');

/** The stored fields that a reply holds. Secrets go in and never come out. */
export function storedShape(entity: Entity): Shape {
  const all = Object.entries({ ...STAMPS, ...entity.writable, ...entity.readOnly });
  return Object.fromEntries(all.filter(([, shape]) => fieldInfo(shape).kind !== 'secret'));
}

export const replyShape = remembered((entity: Entity): Shape => {
  const stored = storedShape(entity);
  const references = fieldsOf(stored).filter(({ kind }) => kind === 'ref');
  return {
    ...stored,
    ...Object.fromEntries(references.map(({ name }) => [nameFieldOf(name), optional(line())])),
  };
});

const pascalCase = (name: string): string =>
  name.replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());

/** A field that a request may leave out is in every reply, with its preset or as null. */
const filled = (shape: z.ZodType): z.ZodType =>
  shape instanceof z.ZodOptional ? (shape.unwrap() as z.ZodType) : shape;

const wholeReply = remembered((entity: Entity): z.ZodObject => {
  const references = fieldsOf(storedShape(entity)).filter(({ kind }) => kind === 'ref');
  const alwaysNamed = references.filter(({ required }) => required).map(({ name }) => nameFieldOf(name));
  const fields = Object.entries(replyShape(entity)).map(([name, shape]) => {
    if (entity.mayBeBlank?.includes(name)) return [name, filled(shape).nullable()];
    return [name, alwaysNamed.includes(name) ? line() : filled(shape)];
  });
  return named(entity.replyName ?? pascalCase(entity.bodyKey), z.object(Object.fromEntries(fields)));
});

export type RecordShape<R> = z.ZodObject<{ [K in keyof R]: z.ZodType<R[K]> }>;

/** A record as the API gives it. `R` is for a record whose type also has the names of what it refers to. */
export const replyOf = <E extends Entity, R = RecordOf<E>>(entity: E): RecordShape<R> =>
  wholeReply(entity) as RecordShape<R>;

export function presetsOf(entity: Entity): Record<string, unknown> {
  const preset = fieldsOf(entity.writable).filter((field) => field.preset !== undefined);
  return Object.fromEntries(preset.map((field) => [field.name, field.preset]));
}

export const titleOf = (entity: Entity, record: Record<string, unknown>): string =>
  entity.title
    .map((name) => record[name])
    .filter(Boolean)
    .join(' ');

/** Nothing keeps a reference to these, so deleting one is final. Orders, runs and payments are not deleted at all. */
const NEVER_ARCHIVED = [
  'countries',
  'documents',
  'exceptions',
  'exception_groups',
  'holidays',
  'opening_times',
  'booking_pages',
  'delivery_slots',
  'orders',
  'payments',
  'runs',
  'tickets',
  'notifications',
  'warnings',
  'shifts',
  'standing_orders',
];

export const isArchivable = ({ name }: Entity): boolean => !NEVER_ARCHIVED.includes(name);
