// Holds a reply to what the OpenAPI document says of it.
import Ajv from 'ajv';

const formats = {
  'date-time': /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
  date: /^\d{4}-\d\d-\d\d$/,
};

/** As JSON Schema in which an object has no fields but those that it declares. */
function closed(schema) {
  if (schema.$ref) return { $ref: schema.$ref.split('/').at(-1) };
  const others = schema.anyOf?.filter((each) => each.enum?.[0] !== null);
  // The same, but its fault is told once and not for each choice.
  if (others?.length === 1 && schema.anyOf.length === 2)
    return { if: { type: 'null' }, else: closed(others[0]) };
  const { nullable, properties, items, additionalProperties, ...own } = schema;
  for (const key of ['allOf', 'anyOf', 'oneOf']) if (own[key]) own[key] = own[key].map(closed);
  if (items) own.items = closed(items);
  if (properties)
    own.properties = Object.fromEntries(
      Object.entries(properties).map(([name, each]) => [name, closed(each)]),
    );
  if (own.type === 'object')
    own.additionalProperties = additionalProperties ? closed(additionalProperties) : false;
  return nullable ? { if: { type: 'null' }, else: own } : own;
}

const describe = ({ instancePath, message, params, data }) =>
  `reply${instancePath} ${message}` +
  (params.additionalProperty ? `: ${params.additionalProperty}` : '') +
  (data instanceof Object ? '' : `, and is ${JSON.stringify(data)}`);

/** Gives a function that lists what is untrue of one reply. */
export function replyChecker({ paths, components }) {
  const ajv = new Ajv({ strict: false, allErrors: true, verbose: true, inlineRefs: false, formats });
  for (const [name, schema] of Object.entries(components.schemas)) ajv.addSchema(closed(schema), name);
  const checks = new Map();

  return ({ method, path, status, type, body }) => {
    const responses = paths[path]?.[method.toLowerCase()]?.responses;
    if (!responses) return [];
    const response = responses[status] ?? responses[`${Math.floor(status / 100)}XX`];
    if (!response) return [`status ${status} is not declared`];
    if (!response.content) return body ? ['no body is declared'] : [];
    const schema = response.content[type]?.schema;
    if (!schema) return [`${type} is not declared`];
    if (schema.format === 'binary') return [];

    if (!checks.has(schema)) checks.set(schema, ajv.compile(closed(schema)));
    const check = checks.get(schema);
    return check(JSON.parse(body))
      ? []
      : check.errors.filter(({ keyword }) => keyword !== 'if').map(describe);
  };
}
