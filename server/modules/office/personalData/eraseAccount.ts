import { sql } from 'kysely';
import type { User } from '../../../../domain/entities/user.ts';
import { ERASED } from '../../../../domain/firm/personalData.ts';
import { users } from '../../firm/users/rules.ts';
import { renameActor } from '../../lifecycle/orders/erasure.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { printAgain } from '../statementPdf/keptPdf.ts';
import { eraseFromFleet } from './eraseFromFleet.ts';

const GO_WITH_THEM = [
  'access_log',
  'positions',
  'driver_messages',
  'driver_states',
  'warnings',
  'notifications',
  'push_subscriptions',
  'shown_vehicles',
  'two_steps',
  'summary_readers',
] as const;

/** Their hours, pay and statements stay, under their number. */
export async function eraseAccount(work: Work, account: User): Promise<void> {
  const { db } = work;
  const { id } = account;
  if (id === work.actor?.id) throw conflict('erase_self');
  await users.beforeRemove?.(work, account);
  const label = `#${id}`;
  await db.deleteFrom('shifts').where('user_id', '=', id).where('starts_at', '>', work.now).execute();
  // The employee's id stays, or the next sync would bring them back.
  await sql`update bamboo_employees set seen = '{}' where user_id = ${id}`.execute(db);
  await sql`delete from bamboo_conflicts where user_id = ${id}`.execute(db);
  await sql`delete from audit_entries where resource = 'warnings' and changes->'user_id'->>'after' = ${String(id)}`.execute(
    db,
  );
  for (const table of GO_WITH_THEM) await db.deleteFrom(table).where('user_id', '=', id).execute();
  await eraseFromFleet(work, id);
  await renameActor(work, id, `${ERASED} ${label}`);
  for (const table of ['ticket_messages', 'audit_entries'] as const)
    await db
      .updateTable(table)
      .set({ actor_name: `${ERASED} ${label}` })
      .where('actor_id', '=', id)
      .execute();
  await db
    .updateTable('statements')
    .set({ name: `${ERASED} ${label}`, address: null, tax_id: null })
    .where('user_id', '=', id)
    .execute();
  const payslips = sql`select id from statements where user_id = ${id}`;
  await sql`delete from statement_mails where statement_id in (${payslips})`.execute(db);
  await printAgain(work, payslips);
  await db
    .updateTable('users')
    .set({
      first_name: ERASED,
      last_name: label,
      email: '',
      mobile: null,
      bank_account: null,
      bank_code: null,
      billing_address: null,
      tax_id: null,
      home_location: null,
      starts_at_home: false,
      ends_at_home: false,
      password_hash: '',
      status: 'disabled',
      search_text: '',
      archived_at: account.archived_at ?? work.now,
    })
    .where('id', '=', id)
    .execute();
}
