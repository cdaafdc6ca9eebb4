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

/** A named shape is pointed at directly, even where zod has wrapped it. */
function withComponentRefs(schema: object): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === '$ref') return value.replace('#/definitions/', '#/components/schemas/');
    return value?.allOf?.length === 1 && Object.keys(value).length === 1 ? value.allOf[0] : value;
  });
}

/** Adds the named shapes that it holds to `components`. */
export function replySchemaOf(shape: z.ZodType, components: Record<string, unknown>): object {
  if (shape === BYTES) return { type: 'string', format: 'binary' };
  const { definitions, ...schema } = withComponentRefs(
    z.toJSONSchema(shape, { target: 'openapi-3.0', override: asReply }),
  );
  for (const [name, definition] of Object.entries(definitions ?? {})) {
    components[name] ??= definition;
    if (JSON.stringify(components[name]) !== JSON.stringify(definition))
      throw new Error(`Two reply shapes are named ${name}`);
  }
  return schema;
}
