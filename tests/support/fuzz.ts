import fc from 'fast-check';

/** Records with ids up to this are there to be hit. */
export const HIGHEST_ID = 4;

const AWKWARD = [
  ...[null, true, false, [], {}, [[]], [null], { a: { b: 1 } }],
  ...[0, -1, 0.5, 2 ** 31, 2 ** 53, -1e308, 1e308],
  ...[
    '',
    ' ',
    '\0',
    '\ud800',
    '😀',
    '%',
    '\\',
    "'; --",
    '"',
    '<b>',
    '=1+1',
    '__proto__',
    'constructor',
    '%{x}',
  ],
  ...['0000-00-00', '2027-02-30', '9999-12-31', '0001-01-01T00:00:00Z', '9999-12-31T23:59:59Z', '24:00'],
  'x'.repeat(5000),
];

/** Text that a field of this name would take. */
const TEXTS = [
  [/email|contact/, ['a@example.com', 'B@Example.com', 'cara@example.com']],
  [/phone|mobile/, ['07700 900111', '+447700900222']],
  [/^password/, ['another long password']],
  [/time_zone/, ['Europe/London', 'Pacific/Kiritimati']],
  [/currency/, ['GBP', 'JPY']],
  [/country/, ['GB', 'IT']],
  [/_at$/, ['2027-01-12T11:00:00Z', '2027-01-12T09:00:00Z', '2027-03-28T01:30']],
  [/time$/, ['09:00', '23:59']],
  [/day|date|_on$|^from$|^to$|week/, ['2027-01-12', '2027-01-13', '2026-12-01']],
  [/^filter$/, ['{}', '{"q":"a"}', '{"id":[1,"x"]}', '{"status":{}}', '{"created_at_gte":1}', '[']],
  [/^sort$/, ['["id","DESC"]', '["nothing","ASC"]']],
  [/^range$/, ['[0,9]', '[5,1]', '[0,1e99]']],
  [/./, ['1', 'a', 'Zoë O’Brien', 'NP20 2PW']],
];

function numbers({ type, minimum = -90, maximum = 90 }, name) {
  if (/(^|_)ids?$|^companies$/.test(name)) return fc.integer({ min: 1, max: HIGHEST_ID });
  const inside = [1, 2, 30, type === 'integer' ? 3 : 51.58].filter(
    (each) => each >= minimum && each <= maximum,
  );
  return fc.constantFrom(...inside, minimum, maximum);
}

/** Values that fit a JSON Schema. A field named in `fixed` always has that value. */
function fitting(schema, name, fixed) {
  if (name in fixed) return fc.constant(fixed[name]);
  if (schema.nullable)
    return fc.oneof(fitting({ ...schema, nullable: false }, name, fixed), fc.constant(null));
  if (schema.enum || 'const' in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]));
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return fc.oneof(...choices.map((each) => fitting(each, name, fixed)));
  if (schema.type === 'object') {
    const fields = Object.entries(schema.properties ?? {}).map(([key, each]) => [
      key,
      schema.required?.includes(key)
        ? fitting(each, key, fixed)
        : fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, fitting(each, key, fixed)),
    ]);
    return fc.record(Object.fromEntries(fields), { noNullPrototype: true });
  }
  if (schema.type === 'array')
    return fc.array(fitting(schema.items ?? {}, name, fixed), {
      minLength: Math.min(schema.minItems ?? 0, 4),
      maxLength: 4,
    });
  if (schema.type === 'integer' || schema.type === 'number') return numbers(schema, name);
  if (schema.type === 'boolean') return fc.boolean();
  return fc.constantFrom(...TEXTS.find(([pattern]) => pattern.test(name))[1]);
}

const pathsIn = (value, fixed) =>
  Object.entries(value instanceof Object ? value : {})
    .filter(([key]) => !(key in fixed))
    .flatMap(([key, inner]) => [[key], ...pathsIn(inner, fixed).map((path) => [key, ...path])]);

/** `values`, half of them with one part, at any depth, replaced by something awkward. */
export const spoiled = (values, fixed = {}) =>
  fc
    .tuple(values, fc.boolean(), fc.nat(), fc.constantFrom(...AWKWARD))
    .map(([value, spoils, which, awkward]) => {
      const copy = JSON.parse(JSON.stringify(value));
      const paths = pathsIn(copy, fixed);
      if (!spoils || paths.length === 0) return copy;
      const path = paths[which % paths.length];
      path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = awkward;
      return copy;
    });

/** All that an operation of an OpenAPI document takes, as one schema of `{ path, query, body }`. */
export function inputSchemaOf({ parameters = [], requestBody }) {
  const shapeOf = (place) => {
    const own = parameters.filter((each) => each.in === place);
    const properties = Object.fromEntries(own.map(({ name, schema }) => [name, schema]));
    return {
      type: 'object',
      properties,
      required: own.filter(({ required }) => required).map(({ name }) => name),
    };
  };
  const body = requestBody?.content['application/json']?.schema;
  const properties = { path: shapeOf('path'), query: shapeOf('query'), ...(body && { body }) };
  return { type: 'object', properties, required: Object.keys(properties) };
}

export function requestsFor(operation, fixed) {
  return spoiled(fitting(inputSchemaOf(operation), '', fixed), fixed);
}
