import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { ERASED } from '../../../../domain/firm/personalData.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import { doorKeyOf } from '../../field/doorNotes/doorNotes.ts';
import { deletePersonalProofs } from '../../field/proofs/deletePersonalProofs.ts';
import { blankOrders } from '../../lifecycle/orders/erasure.ts';
import type { Work } from '../../platform/work/work.ts';
import type { Person } from './findPerson.ts';

/** An uploaded list of a town's addresses says nothing of who lives there, and stays. */
async function forgetAddresses({ db }: Work, jobs: readonly Job[]): Promise<void> {
  await sql`delete from addresses where source <> 'listed' and (house, postcode) in (
    select house, postcode from jsonb_to_recordset(${json(jobs.map(keysOf))}) as theirs (house text, postcode text))`.execute(
    db,
  );
  await db
    .deleteFrom('door_notes')
    .where(isAnyOf('door', jobs.map(doorKeyOf)))
    .execute();
  // Its questions are hashed, so theirs cannot be told from the rest.
  await db.deleteFrom('geocoder_answers').execute();
}

async function blankWords({ db }: Work, orderIds: number[]): Promise<void> {
  const ofOrders = isAnyOf('order_id', orderIds);
  await sql`update ticket_messages set text = ${ERASED} where ticket_id in (select id from tickets where ${ofOrders})`.execute(
    db,
  );
  await db.updateTable('tickets').set({ subject: null, search_text: '' }).where(ofOrders).execute();
  await db.updateTable('ratings').set({ comment: null }).where(ofOrders).execute();
  for (const table of ['notifications', 'short_links', 'customer_messages', 'estimated_prices'] as const)
    await db.deleteFrom(table).where(ofOrders).execute();
}

export async function eraseFromOrders(work: Work, { jobs, orderIds }: Person): Promise<void> {
  if (jobs.length === 0) return;
  await blankOrders(work, orderIds, idsOf(jobs));
  await deletePersonalProofs(work, isAnyOf('job_id', idsOf(jobs)));
  await forgetAddresses(work, jobs);
  await blankWords(work, orderIds);
}
