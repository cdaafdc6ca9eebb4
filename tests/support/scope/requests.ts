import { inputSchemaOf } from '../fuzz.ts';
import { square } from '../samples.ts';
import { DAY, MARK } from './territory.ts';

const WHOLE_FIRM = [];
const ORDERS = ['orders', 'waiting', 'offered'];
const PEOPLE = ['users', 'clerk', 'manager'];

/** The kinds of record that a name stands for, in a path or a field. A name that is not here fails the test. */
const KINDS = {
  ...Object.fromEntries(
    [
      ...[
        'city',
        'company',
        'service_area',
        'way_point',
        'place',
        'warehouse',
        'customer',
        'job',
        'stop',
        'parcel',
        'proof',
      ],
      ...[
        'shift',
        'ticket',
        'warning',
        'notification',
        'rate_card',
        'holiday',
        'opening_time',
        'delivery_slot',
        'booking_page',
        'order_resolution',
        'standing_order',
        'statement',
      ],
      ...['shop', 'shop_order', 'payment', 'billing_run'],
      ...['vehicle', 'document', 'vehicle_check', 'picture', 'message', 'accounts_export'],
      ...['import', 'import_conflict', 'invitation', 'session', 'user_permission', 'api_key', 'webhook'],
    ].map((name) => [name, [name.replace(/([^e])y$/, '$1ie').concat('s')]]),
  ),
  ...{ order: ORDERS, marketplace: ['offered'], barcode: ['barcode'], run: ['runs', 'live_run'] },
  ...{ user: PEOPLE, driver: ['users'], manager: ['manager'], controller: ['manager'], owner: ['manager'] },
  ...{ payslip: ['payslips'] },
  ...{
    party: ['companies'],
    except_party: ['companies'],
    original_warehouse: ['warehouses'],
    target_warehouse: ['warehouses'],
  },
  ...{
    undelivered_parcel: ['parcels'],
    missing_parcel: ['parcels'],
    seen_job: ['jobs'],
    seen_stop: ['stops'],
  },
  ...Object.fromEntries(
    ['country', 'exception', 'exception_group', 'market_sector', 'payment_mode', 'service', 'last'].map(
      (name) => [name, WHOLE_FIRM],
    ),
  ),
};

function kindsOf(name) {
  const kinds =
    KINDS[
      name
        .replace(/_ids?$/, '')
        .replace(/ies$/, 'y')
        .replace(/s$/, '')
    ];
  if (!kinds) throw new Error(`Say in KINDS what "${name}" refers to`);
  return kinds;
}

const FILES = [
  [/\/import(\/|$)/, 'Name,Tel,Address\nAnn Lee,07700900111,2 Park Road'],
  [/bank_files\/preview/, `Date,Text,Amount\n${DAY},C-000001 C-000002,1.00`],
];
let emails = 0;
const TEXTS = [
  [/email/, () => `new${++emails}@example.com`],
  [/phone|mobile/, () => '07700 900111'],
  [/password/, () => 'another long password'],
  [/time_zone/, () => 'Europe/London'],
  [/currency/, () => 'GBP'],
  [/^country$|^code$/, () => 'GB'],
  [/^ends_at$/, () => '2027-02-01T12:00:00.000Z'],
  [/_at$/, () => '2027-02-01T11:00:00.000Z'],
  [/^(opens|starts)$/, () => '08:00'],
  [/time$|^(until|closes|ends)$/, () => '23:00'],
  [/^(day|from|to|starts_on|ends_on|expires_on|paid_on)$/, () => DAY],
  [/^(q|street)$/, () => MARK.slice(0, 3)],
  [/./, () => 'Text'],
];

/** Fields that a route needs though its shape lets them be left out. */
function alsoSent(url) {
  if (/board|assign|way_point$/.test(url)) return /_id$|^force$/;
  if (/manual_(complete|cancel)$/.test(url)) return /^order_ids$/;
  return /extras/.test(url)
    ? /^price/
    : /^(place_id|email|location|message|subject|order|force|order_status)$/;
}

const isReference = (name, { type, items, anyOf }) =>
  name === 'barcode' ||
  (/^(id|\w+_ids?|orders?|companies)$/.test(name) &&
    (name === 'driver_ids' || [type, items?.type, anyOf?.[0].type].includes('integer')));

/** Every path to a field that names a record, with the kinds that it may name. */
function slotsIn(schema, path, nameOf) {
  const name = path.findLast((part) => part !== 0) ?? '';
  if (path.at(-1) !== 0 && isReference(name, schema) && !path.includes('parcels'))
    return [{ path, kinds: kindsOf(nameOf(path)) }];
  if (schema.items) return slotsIn(schema.items, [...path, 0], nameOf);
  return Object.entries(schema.properties ?? {}).flatMap(([key, inner]) =>
    slotsIn(inner, [...path, key], nameOf),
  );
}

/** The least that fits a schema and reaches down to `wanted`. `idAt` gives the id for a slot. */
function fill(schema, path, context) {
  const { wanted, idAt, centre } = context;
  const name = path.findLast((part) => part !== 0) ?? '';
  const id = idAt(path);
  if (id !== undefined) return schema.type === 'array' ? [id] : id;
  if (/^(location|points)$/.test(name)) return name === 'points' ? [centre] : centre;
  if (name === 'coordinates') return square(centre);
  if (name === 'order_status') return 'delivery_done';
  if (schema.enum) return schema.enum[0];
  if (schema.anyOf ?? schema.oneOf) return fill((schema.anyOf ?? schema.oneOf)[0], path, context);
  if (schema.type === 'array') return [fill(schema.items, [...path, 0], context)];
  if (schema.type === 'boolean') return true;
  if (/integer|number/.test(schema.type)) return Math.max(1, schema.minimum ?? 1);
  if (schema.type !== 'object') return TEXTS.find(([pattern]) => pattern.test(name))[1]();
  const isSent = (key) =>
    schema.required?.includes(key) ||
    (path[0] === 'body' && alsoSent(context.url).test(key)) ||
    `${wanted?.join()},`.startsWith(`${[...path, key].join()},`);
  const fields = Object.entries(schema.properties ?? {}).filter(([key]) => isSent(key));
  return Object.fromEntries(fields.map(([key, inner]) => [key, fill(inner, [...path, key], context)]));
}

function inputOf(operation, components) {
  const resolved = (_key, value) => (value?.$ref ? components.schemas[value.$ref.split('/').at(-1)] : value);
  return JSON.parse(JSON.stringify(inputSchemaOf(operation), resolved));
}

/**
 * A route as the OpenAPI document has it. `request` makes a call in which every id is of `side`, but for the one at
 * `slot`, which is `id`.
 */
export function describeRoute({ method, url }, { paths, components }) {
  const template = url.replace(/:(\w+)/g, '{$1}');
  const input = inputOf(paths[template][method.toLowerCase()], components);
  function nameOf(path) {
    const [name, parent] = path.filter((part) => part !== 0).reverse();
    if (parent === 'path' && name !== 'company_id') return url.split(`/:${name}`)[0].split('/').at(-1);
    if (parent === 'payslips' && name === 'statement_id') return 'payslip';
    if (name === 'owner_id' && parent === 'query') return 'company';
    return name === 'id' ? parent : name;
  }
  const slots = slotsIn(input, [], nameOf);

  function request(side, slot, id) {
    function idAt(path) {
      if (path.join() === slot?.path.join()) return id;
      const kinds = slots.find((each) => each.path.join() === path.join())?.kinds;
      return kinds && (side.ids[kinds[0]] ?? 1);
    }
    const { path, query, body } = fill(input, [], { url, wanted: slot?.path, idAt, centre: side.centre });
    // Where the kind of a record is given beside its id.
    if ('owner_id' in query) query.level = 'company';
    const address = `${template.replace(/\{(\w+)\}/g, (_, name) => path[name])}?${new URLSearchParams(query)}`;
    return {
      method,
      address,
      body: (method === 'POST' && FILES.find(([pattern]) => pattern.test(url))?.[1]) || body,
    };
  }
  return { method, url, slots, request, takesFilter: 'filter' in input.properties.query.properties };
}
