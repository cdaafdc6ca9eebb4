import { sql } from 'kysely';
import { ERASED } from '../../../../domain/firm/personalData.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import { isAnyOf, json, nextVersion } from '../../../db/expressions.ts';
import { orderSearchText } from '../../booking/orders/createOrder.ts';
import { deletePersonalProofs } from '../../field/proofs/deletePersonalProofs.ts';
import { newToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { idsOf, type Person } from './findPerson.ts';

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
};

/** An uploaded list of a town's addresses says nothing of who lives there, and stays. */
async function forgetAddresses({ db }: Work, jobs: readonly Job[]): Promise<void> {
  await sql`delete from addresses where source <> 'listed' and (house, postcode) in (
    select house, postcode from jsonb_to_recordset(${json(jobs.map(keysOf))}) as theirs (house text, postcode text))`.execute(
    db,
  );
  // Its questions are hashed, so theirs cannot be told from the rest.
  await db.deleteFrom('geocoder_answers').execute();
}

/** Every event stays, with its time and status. What was written in them goes. */
async function blankWords({ db }: Work, orderIds: number[]): Promise<void> {
  const ofOrders = isAnyOf('order_id', orderIds);
  await sql`update order_events set details = (details - 'resolution_additional_info')
    || case when details->>'text' is null then '{}' else ${json({ text: ERASED })} end
    || case when details->'changes' is null then '{}' else ${json({ changes: {}, pickup_changes: {} })} end
    where ${ofOrders}`.execute(db);
  await sql`update ticket_messages set text = ${ERASED} where ticket_id in (select id from tickets where ${ofOrders})`.execute(
    db,
  );
  await db.updateTable('tickets').set({ subject: null, search_text: '' }).where(ofOrders).execute();
  await db.updateTable('ratings').set({ comment: null }).where(ofOrders).execute();
  for (const table of ['notifications', 'short_links', 'customer_messages'] as const)
    await db.deleteFrom(table).where(ofOrders).execute();
}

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

export async function eraseFromOrders(work: Work, { jobs, orderIds }: Person): Promise<void> {
  if (jobs.length === 0) return;
  await work.db
    .updateTable('jobs')
    .set(BLANK_VISIT)
    .where(isAnyOf('id', idsOf(jobs)))
    .execute();
  await deletePersonalProofs(work, isAnyOf('job_id', idsOf(jobs)));
  await forgetAddresses(work, jobs);
  await blankWords(work, orderIds);
  for (const id of orderIds) await blankOrder(work, id);
}
