// Bodies made from the routes' own schemas. Their ids name no record, so this measures reading and checking them.
import { MOBILE } from '../../support/firm.ts';
import { call } from './measure.ts';

const LARGEST_BODY = 2 * 1024 * 1024;
const UNKNOWN_ID = 999_999;
/** The server would call these. */
const ADDRESSES = /url|endpoint/;

/** Every text and list at `scale` times its limit. A list is cut short where it would pass `room` bytes. */
function largest(schema, scale, room) {
  const { type, properties, items, maxItems, maxLength = 1, maximum = 1 } = schema;
  const [choice] = schema.anyOf ?? schema.oneOf ?? [];
  if (choice) return largest(choice, scale, room);
  if (schema.enum) return schema.enum[0];
  if (properties) {
    const fields = Object.entries(properties).filter(([name]) => !ADDRESSES.test(name));
    const share = room / Math.max(1, fields.filter(([, each]) => each.items).length);
    return Object.fromEntries(fields.map(([name, each]) => [name, largest(each, scale, share)]));
  }
  if (items) {
    const entry = largest(items, scale, room / 4);
    const length = Math.ceil(Math.min(maxItems * scale, room / JSON.stringify(entry).length));
    return Array.from({ length }, (_, at) => (entry === UNKNOWN_ID ? entry - at : entry));
  }
  if (type === 'string') return 'x'.repeat(maxLength * scale);
  return { object: {}, boolean: true }[type] ?? (maximum > 2e9 ? UNKNOWN_ID : maximum);
}

/** The most faults: every list full of empty entries. */
function emptiest({ properties, items, maxItems }, room = 140_000) {
  if (items) return Array(Math.ceil(Math.min(maxItems, room))).fill(emptiest(items, room / maxItems));
  const nested = Object.entries(properties ?? {}).filter(([, each]) => each.items || each.properties);
  return Object.fromEntries(nested.map(([name, each]) => [name, emptiest(each, room / nested.length)]));
}

export async function operationsOf({ admin }) {
  const { paths } = await admin.get('/api/openapi.json');
  return Object.entries(paths).flatMap(([url, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      url,
      method: method.toUpperCase(),
      path: url.replace(/\{.+?\}/g, '1'),
      as: url.startsWith(MOBILE) ? 'driver' : 'admin',
    })),
  );
}

async function prepare(stage) {
  const routes = (await operationsOf(stage))
    .map((route) => ({ ...route, schema: route.requestBody?.content['application/json']?.schema }))
    .filter(({ schema }) => schema);
  const toEach = (bodyOf) =>
    routes.map(({ method, path, as, schema }) =>
      call(method, path, bodyOf(schema), { as, mayBeRefused: true }),
    );
  const zeros = Buffer.from(JSON.stringify(Array(LARGEST_BODY / 2 - 1).fill(0)));
  const huge = Buffer.alloc(10 * LARGEST_BODY, ' ');
  return {
    worst: [
      ...toEach((schema) => largest(schema, 1, 1.8e6)),
      ...toEach((schema) => emptiest(schema)),
      ...toEach(() => zeros),
    ],
    tenfold: [
      ...toEach((schema) => largest(schema, 10, 1.8e6)).filter((_, at) =>
        /"max(Items|Length)/.test(JSON.stringify(routes[at].schema)),
      ),
      ...toEach(() => huge),
    ],
  };
}

export const EVERY_ROUTE = { cases: [{ name: 'Every route’s fullest and faultiest body', prepare }] };
