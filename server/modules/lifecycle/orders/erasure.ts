import { sql } from 'kysely';
import { ERASED } from '../../../../domain/firm/personalData.ts';
import { isAnyOf, json, nextVersion } from '../../../db/expressions.ts';
import type { Db } from '../../../db/tables.ts';
import { strikeOut, struckOut } from '../../platform/records/strikeOut.ts';
import { newToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { orderSearchText } from './orderSearchText.ts';

// What erasing a person does to orders. Only orders that have ended are erased, so no run depends on it.

const BLANK_VISIT = {
  first_name: null,
  last_name: null,
  email: null,
  phone: null,
  address_line_1: ERASED,
  address_line_2: null,
  postal_code: null,
  location: null,
  note: null,
  customer_note: null,
  leave: null,
};

/** The order keeps its number, times, driver and money. The other end of it keeps its name and address. */
async function blankOrder(work: Work, id: number): Promise<void> {
  const order = await work.db
    .selectFrom('orders')
    .innerJoin('jobs', 'jobs.order_id', 'orders.id')
    .selectAll('jobs')
    .select(['number', 'external_id', 'reference'])
    .where(sql<boolean>`orders.id = ${id} and main and kind = 'delivery'`)
    .executeTakeFirstOrThrow();
  await work.db
    .updateTable('orders')
    .set({
      items: json([]),
      resolution_additional_info: null,
      located: false,
      tracking_key: newToken(16),
      search_text: orderSearchText(order),
      version: nextVersion,
    })
    .where('id', '=', id)
    .execute();
  work.announce('orders', id);
}

/** Every event stays, with its time and status. What was written in them goes. */
async function blankEvents({ db }: Work, orderIds: readonly number[]): Promise<void> {
  const ofOrders = isAnyOf('order_id', orderIds);
  await sql`update order_events set details = (details - 'resolution_additional_info')
    || case when details->>'text' is null then '{}' else ${json({ text: ERASED })} end
    || case when details->'changes' is null then '{}' else ${json({ changes: {}, pickup_changes: {} })} end
    where ${ofOrders}`.execute(db);
}

/** `jobIds` are the visits to the person. */
export async function blankOrders(
  work: Work,
  orderIds: readonly number[],
  jobIds: readonly number[],
): Promise<void> {
  await work.db.updateTable('jobs').set(BLANK_VISIT).where(isAnyOf('id', jobIds)).execute();
  await blankEvents(work, orderIds);
  for (const id of orderIds) await blankOrder(work, id);
}

async function strikeOutOfExtras(
  db: Db,
  phrases: readonly string[],
  orderIds: readonly number[],
): Promise<void> {
  const orders = db.selectFrom('orders').select(['id', 'money_facts']).where(isAnyOf('id', orderIds));
  for (const { id, money_facts } of await orders
    .where(sql<boolean>`money_facts -> 'extras' <> '[]'`)
    .forNoKeyUpdate()
    .execute()) {
    const extras = money_facts.extras.map((extra) => ({
      ...extra,
      note: extra.note && struckOut(extra.note, phrases),
    }));
    await db
      .updateTable('orders')
      .set({ money_facts: { ...money_facts, extras } })
      .where('id', '=', id)
      .execute();
  }
}

/** A reference or a cost centre is part of the accounts, so it loses only what names them. */
export async function strikeOutOfOrders(
  { db }: Work,
  phrases: readonly string[],
  orderIds: readonly number[],
): Promise<void> {
  await strikeOut(db, phrases, { orders: ['reference', 'metadata'] }, isAnyOf('id', orderIds));
  await strikeOut(db, phrases, { money_lines: ['note'], jobs: ['note'] }, isAnyOf('order_id', orderIds));
  // The ledger posts an extra's lines from its note here.
  await strikeOutOfExtras(db, phrases, orderIds);
}

export const strikeOutOfLogs = ({ db }: Work, phrases: readonly string[]): Promise<void> =>
  strikeOut(db, phrases, { order_events: ['details'], runs: ['reordered_by'] });

export async function unlinkCustomers({ db }: Work, customerIds: readonly number[]): Promise<void> {
  await db
    .updateTable('orders')
    .set({ customer_id: null })
    .where(isAnyOf('customer_id', customerIds))
    .execute();
}

export async function renameActor({ db }: Work, userId: number, actor_name: string): Promise<void> {
  await db.updateTable('order_events').set({ actor_name }).where('actor_id', '=', userId).execute();
}
