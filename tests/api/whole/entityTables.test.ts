import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { RECORD_KINDS, subjectOf } from '../../../domain/booking/importFile.ts';
import { fieldsOf, storedShape } from '../../../domain/entities/entity.ts';
import { ENTITIES } from '../../../domain/entities/index.ts';
import { order, orderColumns } from '../../../domain/entities/order.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const TYPES = {
  date: ['date', 'text'],
  line: ['text'],
  note: ['text'],
  email: ['text'],
  phone: ['text'],
  secret: ['text'],
  choice: ['text'],
  integer: ['integer'],
  money: ['integer', 'bigint'],
  metres: ['integer'],
  weight: ['integer', 'bigint'],
  volume: ['integer'],
  per_km: ['double precision'],
  percent: ['double precision'],
  ref: ['integer'],
  flag: ['boolean'],
  instant: ['timestamp with time zone'],
  choices: ['text[]'],
  refs: ['integer[]'],
  point: ['jsonb'],
  outline: ['jsonb'],
  rows: ['jsonb'],
  json: ['jsonb'],
};

/** Columns that only the server reads. */
const UNDECLARED = {
  companies: ['webhook_secret', 'webhook_held_until', 'old_webhook_secret', 'old_webhook_secret_until'],
  documents: ['warned_of'],
  notifications: ['pushed'],
  orders: [
    'tracking_key',
    'deadline_typed',
    'booked_job_at',
    'refunded_at',
    'money_facts',
    'past_times',
    'tariff',
  ],
  places: ['qr_token', 'flushed_at'],
  runs: ['for_shift', 'reordered_by'],
  users: ['password_hash'],
  vehicles: ['plate_key', 'former_costs'],
};

/** Fields that have no column. An order's are read from its jobs, its driver and its city. */
const UNSTORED = {
  orders: Object.keys(order.readOnly).filter((name) => !(name in orderColumns)),
  users: ['password', 'password_confirmation'],
};

/** References that are declared as plain ids, so that a reply does not name them. */
const UNNAMED = {
  orders: { via_place_id: 'places', booking_id: 'bookings', run_id: 'runs' },
  payments: { statement_id: 'statements', payment_id: 'payments' },
};

/** Always stored, and null only to a reader who may not see it. */
const HIDDEN = { orders: ['price_for_driver'] };

async function columnsOf(table) {
  const { rows } = await sql`
    select attname as name, format_type(atttypid, atttypmod) as type, not attnotnull as nullable,
      (select confrelid::regclass::text from pg_constraint
        where contype = 'f' and conrelid = attrelid and conkey = array[attnum]) as target
    from pg_attribute where attrelid = ${table}::text::regclass and attnum > 0 and not attisdropped`.execute(
    server.app.db,
  );
  return rows;
}

describe.each(ENTITIES)('$name', (entity) => {
  const shape = { ...entity.writable, ...storedShape(entity) };
  const fields = fieldsOf(shape).filter(({ name }) => !UNSTORED[entity.name]?.includes(name));

  test('has a column for each field, and a field for each column', async () => {
    const declared = [...fields.map(({ name }) => name), ...(UNDECLARED[entity.name] ?? []), 'search_text'];
    if (RECORD_KINDS.map(subjectOf).includes(entity.name)) declared.push('import_print');
    expect((await columnsOf(entity.name)).map(({ name }) => name).sort()).toEqual(declared.sort());
  });

  test('agrees with its table on types, nulls and references', async () => {
    const columns = await columnsOf(entity.name);
    for (const { name, kind, entry, target, max } of fields) {
      const column = columns.find((each) => each.name === name);
      const takesNull = shape[name].safeParse(null).success || entity.mayBeBlank?.includes(name);
      expect.soft(column, name).toEqual({
        name,
        type: expect.toBeOneOf(TYPES[entry === 'date' ? entry : kind]),
        nullable: Boolean(takesNull) && !HIDDEN[entity.name]?.includes(name),
        target: kind === 'ref' ? target : (UNNAMED[entity.name]?.[name] ?? null),
      });
      if (column?.type === 'integer') expect.soft(max ?? 0, name).toBeLessThan(2 ** 31);
    }
  });
});
