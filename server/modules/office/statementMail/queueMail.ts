import { sql } from 'kysely';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { hasMail } from '../../platform/mail/mailer.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { emailOf } from '../statements/recipient.ts';
import { readStatement } from '../statements/seenStatements.ts';

/** One that still waits is tried again at once, so that pressing twice sends once. */
export async function queueMail(
  { db, now }: Work,
  statement_id: number,
  address: string,
  is_reminder = false,
): Promise<void> {
  await sql`insert into statement_mails (statement_id, address, is_reminder, due_at, updated_at)
    values (${statement_id}, ${address}, ${is_reminder}, ${now}, ${now})
    on conflict (statement_id) where state in ('waiting', 'sending')
    do update set address = excluded.address, due_at = excluded.due_at where statement_mails.state = 'waiting' and statement_mails.cause is not null`.execute(
    db,
  );
}

/** With no mail server or no address, the statement is simply not sent. */
export async function mailIfPossible(work: Work, statement: StoredStatement): Promise<void> {
  const address = (await hasMail(work)) && (await emailOf(work, statement));
  if (address) await queueMail(work, statement.id, address);
}

/** To its recipient's address of today. */
export async function mailStatement(work: Work, id: number): Promise<void> {
  const statement = await readStatement(work, id);
  if (statement.state === 'cancelled') throw conflict('invoice_cancelled');
  if (!(await hasMail(work))) throw conflict('no_mail');
  const address = await emailOf(work, statement);
  if (!address) throw conflict('no_billing_email', { name: statement.name });
  await queueMail(work, id, address);
}
