import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import { parsePhoneNumberFromString } from 'libphonenumber-js/min';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { standingOrder } from '../../../../domain/entities/standingOrder.ts';
import type { PersonFound } from '../../../../domain/firm/personalData.ts';
import { ERASED } from '../../../../domain/firm/personalData.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { liftTimeouts } from '../../../db/timeouts.ts';
import { forgetBuyers } from '../../booking/shops/forgetBuyers.ts';
import { withdrawAll } from '../../booking/standingOrders/followChanges.ts';
import { logEvents } from '../../lifecycle/events/events.ts';
import { strikeOutOfLogs, strikeOutOfOrders, unlinkCustomers } from '../../lifecycle/orders/erasure.ts';
import { audit } from '../../platform/records/audit.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { type Columns, strikeOut } from '../../platform/records/strikeOut.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { printAgain } from '../statementPdf/keptPdf.ts';
import { eraseAccount } from './eraseAccount.ts';
import { eraseFromOrders } from './eraseFromOrders.ts';
import { describePerson, distinct, nameOf, type Person, recordsOf } from './findPerson.ts';

/** Of their own orders. These are part of the accounts, so they lose only what names them. */
const ON_THEIR_ORDERS: Columns = {
  statement_lines: ['reference', 'metadata'],
  webhook_deliveries: ['payload'],
  proofs: ['text'],
};

/** Where people write of one another. */
const ANYWHERE: Columns = {
  tickets: ['subject', 'search_text', 'author_name'],
  ticket_messages: ['text'],
  driver_messages: ['text'],
  notifications: ['message', 'search_text'],
  warnings: ['message', 'search_text', 'author_name'],
  vehicles: ['name', 'off_road_reason', 'search_text'],
  vehicle_checks: ['note', 'search_text'],
  imports: ['errors', 'notices', 'user_name'],
  idempotency_keys: ['reply'],
  cash_handins: ['note', 'receiver_name'],
  statements: ['issuer_name', 'note'],
  statement_mails: ['address', 'cause'],
  billing_runs: ['issuer_name'],
  accounts_exports: ['exporter_name'],
  payments: ['reference', 'note', 'recorder_name', 'reverser_name', 'search_text'],
};

/** As stored, and as people write a number at home. */
function spellings(contact: string): (string | undefined)[] {
  const phone = contact.startsWith('+') ? parsePhoneNumberFromString(contact) : undefined;
  const national = phone?.formatNational();
  return [contact, phone?.formatInternational(), national, national?.replace(/\D/g, '')];
}

/** Only these print anything that was struck out. */
const statementsStruck = (orderIds: number[]): RawBuilder<unknown> =>
  sql`select statement_id from statement_lines where ${isAnyOf('order_id', orderIds)} and position(${ERASED} in reference) > 0
    union select id from statements where position(${ERASED} in note) > 0`;

async function strikeOutMentions(work: Work, person: Person): Promise<void> {
  const { db } = work;
  const records = recordsOf(person);
  const contacts = records.flatMap((record) => [
    record.email,
    'mobile' in record ? record.mobile : null,
    'phone' in record ? record.phone : null,
  ]);
  // A first name alone is many people's, so away from their own orders only a full one counts.
  const fullNames = records.filter(({ first_name, last_name }) => first_name && last_name).map(nameOf);
  const sure = distinct([...distinct([...person.contacts, ...contacts]).flatMap(spellings), ...fullNames]);
  const likely = distinct([
    ...sure,
    ...person.jobs.flatMap((job) => [job.first_name, job.last_name, job.address_line_1, job.postal_code]),
  ]);
  await strikeOutOfOrders(work, likely, person.orderIds);
  await strikeOut(db, likely, ON_THEIR_ORDERS, isAnyOf('order_id', person.orderIds));
  await strikeOutOfLogs(work, sure);
  await strikeOut(db, sure, ANYWHERE);
  await strikeOut(
    db,
    sure,
    { audit_entries: ['changes'] },
    sql`resource in ('tickets', 'notifications', 'warnings', 'vehicles', 'payments')`,
  );
  await printAgain(work, statementsStruck(person.orderIds));
}

async function deleteRecords(
  work: Work,
  { customers, standingOrders, contacts, unbookedVisits }: Person,
): Promise<void> {
  const { db } = work;
  await unlinkCustomers(work, idsOf(customers));
  await db
    .deleteFrom('customers')
    .where(isAnyOf('id', idsOf(customers)))
    .execute();
  await db
    .deleteFrom('standing_occurrences')
    .where(isAnyOf('standing_order_id', idsOf(standingOrders)))
    .execute();
  await db
    .deleteFrom('standing_orders')
    .where(isAnyOf('id', idsOf(standingOrders)))
    .execute();
  const bookingIds = unbookedVisits.map(({ booking_id }) => booking_id);
  await db.updateTable('public_bookings').set({ trip: null }).where(isAnyOf('id', bookingIds)).execute();
  await db.deleteFrom('opt_outs').where(isAnyOf('address', contacts)).execute();
}

/** A record's history is left with one line, which says who erased it. */
async function eraseHistory(work: Work, person: Person): Promise<void> {
  const records = {
    users: person.users,
    customers: person.customers,
    standing_orders: person.standingOrders,
  };
  for (const resource of ['users', 'customers', 'standing_orders'] as const) {
    for (const { id: record_id } of records[resource]) {
      await work.db
        .deleteFrom('audit_entries')
        .where((row) => row.and({ resource, record_id }))
        .execute();
      await audit(work, { resource, record_id, action: 'deleted', changes: {} });
      work.announce(resource, record_id);
    }
  }
}

/** A stored reply holds the whole order, so one about theirs is cut down to what tells a retry that it was done. */
async function cutReplies({ db }: Work, { jobs, customers, standingOrders }: Person): Promise<void> {
  const lines = distinct(
    [...jobs, ...customers, ...standingOrders]
      .flatMap(({ address_line_1 }) => address_line_1 || [])
      .map((line) => `%${JSON.stringify(line).replace(/[\\%_]/g, '\\$&')}%`),
  );
  await sql`update idempotency_keys set reply = jsonb_strip_nulls(jsonb_build_object('id', reply->'id', 'number', reply->'number'))
    where reply::text like any(${lines}::text[])`.execute(db);
}

export async function erasePerson(work: Work, person: Person): Promise<PersonFound> {
  if (recordsOf(person).length === 0) throw notFound('nobody_found');
  for (const { id } of person.standingOrders)
    await withdrawAll(work, await lockRecord(work, standingOrder, id));
  await work.db
    .selectFrom('orders')
    .select('id')
    .where(isAnyOf('id', person.orderIds))
    .orderBy('id')
    .forUpdate()
    .execute();
  const found = await describePerson(work, person);
  if (found.live_orders > 0) throw conflict('erase_live_orders', { count: found.live_orders });

  // Their name is looked for in every log, however long the firm's history.
  await liftTimeouts(work.db);
  for (const account of person.users) await eraseAccount(work, account);
  await cutReplies(work, person);
  await strikeOutMentions(work, person);
  await eraseFromOrders(work, person);
  await forgetBuyers(work.db, isAnyOf('id', idsOf(person.shopOrders)));
  await deleteRecords(work, person);
  await eraseHistory(work, person);
  await logEvents(
    work,
    person.orderIds.map((order_id) => ({ order_id, event_type: 'erased' })),
  );
  return found;
}
