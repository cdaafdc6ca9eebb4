import { type Entity, type Field, fieldsOf, replyShape } from '../../../domain/entities/entity.ts';

export function fieldNamed(entity: Entity, name: string): Field {
  const field = fieldsOf({ ...replyShape(entity), ...entity.writable }).find((each) => each.name === name);
  if (!field) throw new Error(`${entity.name} has no field ${name}`);
  return field;
}
