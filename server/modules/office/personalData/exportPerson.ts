import { type RawBuilder, sql } from 'kysely';
import * as z from 'zod';
import { freeForm, named } from '../../../../domain/api/shapes.ts';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { instant } from '../../../../domain/entities/fields.ts';
import { isAnyOf, type Row } from '../../../db/expressions.ts';
import { findUpload } from '../../../db/files/uploads.ts';
import { doorKeyOf } from '../../field/doorNotes/doorNotes.ts';
import { readUpload } from '../../platform/uploads/readUpload.ts';
import type { App } from '../../platform/work/app.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { Person } from './findPerson.ts';

/** Secrets, and what only the server has a use for. */
const LEFT_OUT = ['password_hash', 'search_text', 'version', 'client_id'];

/** What the log holds of a customer. The rest is about drivers and money. */
const OWN_DETAILS = [
  'text',
  'stars',
  'changes',
  'pickup_changes',
  'reason',
  'resolution_additional_info',
  'occasion',
  'channel',
];

const ORDER_COLUMNS = sql`id, number, reference, status, created_at, job_at, ended_at, items, metadata, cash_due, currency, resolution_additional_info`;

const PROOF_COLUMNS = sql`id, order_id, job_id, attempt, kind, text, amount, barcodes, file, content_type, user_id, occurred_at, received_at`;
const MESSAGE_COLUMNS = sql`id, user_id, sender_id, is_broadcast, text, file, content_type, written_at, received_at, read_at`;
const BY_USER = [
  'access_log',
  'shifts',
  'clock_periods',
  'driver_states',
  'positions',
  'warnings',
  'documents',
  'vehicles',
  'vehicle_checks',
  'notifications',
  'cash_handins',
  'statements',
  'payments',
  'bamboo_employees',
] as const;

const KINDS = [
  ...[
    'accounts',
    'customers',
    'standing_orders',
    'record_history',
    'orders',
    'shop_orders',
    'unpaid_bookings',
    'visits',
    'door_notes',
    'order_log',
    'proofs',
  ],
  ...['ratings', 'tickets', 'ticket_messages', 'driver_messages', 'opt_outs', 'pay'],
  ...BY_USER,
] as const;

/** Rows go out whole, as they are stored, so that a column added later is not kept from the person. */
const storedRows = named('StoredRows', z.array(z.record(z.string(), freeForm)));

export const personExportReply = named(
  'PersonExport',
  z.object({
    exported_at: instant(),
    contacts: z.array(z.string()),
    ...Object.fromEntries(KINDS.map((kind) => [kind, storedRows.optional()])),
  }),
);

const plain = (row: object): Row =>
  Object.fromEntries(
    Object.entries(row).filter(([name]) => !LEFT_OUT.includes(name) && !name.endsWith('_hash')),
  );

/** Everything kept of a person, by kind, but for the bytes of pictures. */
export async function exportPerson(
  { db, now }: Reading,
  person: Person,
): Promise<z.output<typeof personExportReply>> {
  const rowsOf = (table: string, where: RawBuilder<boolean>, columns = sql`*`): Promise<Row[]> =>
    sql<Row>`select ${columns} from ${sql.table(table)} where ${where} order by 1`
      .execute(db)
      .then(({ rows }) => rows);
  const userIds = idsOf(person.users);
  const ofOrders = isAnyOf('order_id', person.orderIds);
  const byThem = isAnyOf('actor_id', userIds);
  const historyOf = (resource: string, ids: number[]): RawBuilder<boolean> =>
    sql`(resource = ${resource} and ${isAnyOf('record_id', ids)})`;
  const logColumns = sql`id, order_id, event_type, order_status, occurred_at,
    (select jsonb_object_agg(key, value) from jsonb_each(details) where key = any(${OWN_DETAILS})) as details`;

  const kinds: Partial<Record<(typeof KINDS)[number], object[]>> = {
    accounts: person.users,
    customers: person.customers,
    standing_orders: person.standingOrders,
    record_history: await rowsOf(
      'audit_entries',
      sql`${historyOf('users', userIds)} or ${historyOf('customers', idsOf(person.customers))} or ${historyOf('standing_orders', idsOf(person.standingOrders))}`,
    ),
    orders: await rowsOf('orders', isAnyOf('id', person.orderIds), ORDER_COLUMNS),
    shop_orders: person.shopOrders,
    unpaid_bookings: person.unbookedVisits,
    visits: person.jobs,
    door_notes: await rowsOf(
      'door_notes',
      isAnyOf('door', person.jobs.map(doorKeyOf)),
      sql`written_at, text`,
    ),
    order_log: await rowsOf(
      'order_events',
      sql`${ofOrders} or (${byThem} and event_type = 'message')`,
      logColumns,
    ),
    proofs: await rowsOf('proofs', isAnyOf('job_id', idsOf(person.jobs)), PROOF_COLUMNS),
    ratings: await rowsOf('ratings', ofOrders),
    tickets: await rowsOf('tickets', sql`${ofOrders} or ${isAnyOf('driver_id', userIds)}`),
    ticket_messages: await rowsOf(
      'ticket_messages',
      sql`${byThem} or ticket_id in (select id from tickets where ${ofOrders})`,
    ),
    driver_messages: await rowsOf(
      'driver_messages',
      sql`${isAnyOf('user_id', userIds)} or ${isAnyOf('sender_id', userIds)}`,
      MESSAGE_COLUMNS,
    ),
    opt_outs: await rowsOf('opt_outs', isAnyOf('address', person.contacts)),
    pay: await rowsOf('money_lines', sql`kind = 'pay' and user_id = any(${userIds})`),
  };
  for (const table of BY_USER) kinds[table] = await rowsOf(table, isAnyOf('user_id', userIds));
  const held = Object.entries(kinds).filter(([, rows]) => rows.length > 0);
  return {
    exported_at: now,
    contacts: person.contacts,
    ...Object.fromEntries(held.map(([kind, rows]) => [kind, rows.map(plain)])),
  };
}

/** Each proof or message with its `content` in base64. A sender may have thousands, so one is read at a time. */
export async function* withPictures(app: App, rows: readonly Row[]): AsyncGenerator<Row[]> {
  for (const { file, ...row } of rows) {
    const upload = typeof file === 'string' && (await findUpload(app.db, file));
    const content = (upload && (await readUpload(app, upload))?.toString('base64')) || null;
    yield [{ ...row, content }];
  }
}
