import { type Entity, fieldsOf, replyShape } from '../../domain/entities/entity.ts';
import type { FieldKind } from '../../domain/entities/fields.ts';
import { builder, PointType } from './builder.ts';

const TYPES = {
  integer: 'Int',
  money: 'Int',
  metres: 'Int',
  weight: 'Int',
  volume: 'Int',
  ref: 'Int',
  refs: ['Int'],
  flag: 'Boolean',
  choices: ['String'],
  point: PointType,
  outline: [PointType],
  json: 'JSON',
} satisfies Partial<Record<FieldKind, unknown>>;

/** An entity's GraphQL type, with the fields of its REST reply. */
export function entityType<R extends object>(
  name: string,
  entity: Entity,
): ReturnType<typeof builder.objectRef<R>> {
  const type = builder.objectRef<R>(name);
  type.implement({
    fields: (t) =>
      Object.fromEntries(
        fieldsOf(replyShape(entity)).map((field) => [
          field.name,
          t.field({
            type: (TYPES[field.kind as keyof typeof TYPES] ?? 'String') as 'JSON',
            nullable: !field.required,
            resolve: (record) => record[field.name as keyof R],
          }),
        ]),
      ),
  });
  return type;
}
