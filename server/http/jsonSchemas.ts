// Zod shapes as the schemas of OpenAPI 3.0.
import * as z from 'zod';
import { fieldInfo } from '../../domain/entities/fields.ts';
import { BYTES } from '../modules/platform/routes/replies.ts';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Written out in place, since a named shape takes other values than it gives. */
export const inputSchemaOf = (shape: z.ZodType): object =>
  z.toJSONSchema(shape, {
    target: 'openapi-3.0',
    io: 'input',
    unrepresentable: 'any',
    metadata: z.registry(),
  });

const INPUT_LIMITS = [
  'minLength',
  'maxLength',
  'pattern',
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
];

/** A field's limits bind what is sent to us, not what we answer, and a later version may add fields. */
function asReply({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: JsonSchema }): void {
  const { def } = zodSchema._zod;
  for (const limit of INPUT_LIMITS) delete jsonSchema[limit];
  if (def.type === 'array') for (const limit of ['minItems', 'maxItems']) delete jsonSchema[limit];
  // OpenAPI 3.0 cannot say which type stands where in a tuple, so we say it to the generator of our own types.
  if (def.type === 'tuple') jsonSchema['x-prefixItems'] = (jsonSchema.items as JsonSchema).anyOf;
  if (def.type === 'record' && def.keyType instanceof z.ZodEnum) {
    const value = jsonSchema.additionalProperties as JsonSchema;
    jsonSchema.properties = Object.fromEntries(def.keyType.options.map((key) => [key, value]));
    jsonSchema.additionalProperties = false;
  }
  if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
  if (jsonSchema.nullable && jsonSchema.enum && !jsonSchema.enum.includes(null))
    jsonSchema.enum = [...jsonSchema.enum, null];
  if (jsonSchema.type !== 'string') return;
  delete jsonSchema.allOf;
  const { kind, entry } = fieldInfo(zodSchema);
  if (kind === 'instant') jsonSchema.format = 'date-time';
  if (entry === 'date') jsonSchema.format = 'date';
}

/** In OpenAPI 3.0 `nullable` counts only beside a `type`, so a reference or a union needs this among its choices. */
const NULL: JsonSchema = { type: 'object', nullable: true, enum: [null] };

/** Zod wraps a reference in an `allOf`, which generators would take for a type of its own. */
function withPlainRefs(schema: JsonSchema): JsonSchema {
  const { nullable, allOf, ...rest } = schema;
  const [only] = allOf?.length === 1 && Object.keys(rest).length === 0 ? allOf : [];
  const plain = only ?? { ...rest, allOf };
  if (!nullable) return plain;
  return plain.type ? schema : { anyOf: [...(plain.anyOf ?? [plain]), NULL] };
}

/** The schema of each shape, and the components for the named shapes that they hold. */
export function replySchemasOf(shapes: z.ZodType[]): { schemas: Map<z.ZodType, object>; components: object } {
  const ofJson = [...new Set(shapes)].filter((shape) => shape !== BYTES);
  const all = z.toJSONSchema(z.object(Object.fromEntries(ofJson.entries())), {
    target: 'openapi-3.0',
    override: asReply,
  });
  const { properties, definitions } = JSON.parse(JSON.stringify(all), (key, value) => {
    if (key === '$ref') return value.replace('#/definitions/', '#/components/schemas/');
    return value?.nullable === true || Array.isArray(value?.allOf) ? withPlainRefs(value) : value;
  });
  const schemas = new Map(ofJson.map((shape, index) => [shape, properties[index]]));
  return { schemas: schemas.set(BYTES, { type: 'string', format: 'binary' }), components: definitions };
}
