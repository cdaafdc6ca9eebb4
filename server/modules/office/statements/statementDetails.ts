import { sql } from 'kysely';
import type { Settlement } from '../../../../domain/billing/accounts.ts';
import type { StatementDetails } from '../../../../domain/billing/statementDetails.ts';
import type { Statement } from '../../../../domain/billing/statements.ts';
import { pricesOf } from '../../../../domain/billing/statements.ts';
import { untyped } from '../../../db/expressions.ts';
import { hasMail } from '../../platform/mail/mailer.ts';
import type { Selection } from '../../platform/records/inPieces.ts';
import { selectionOf } from '../../platform/records/inPieces.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { openCredits, openOf } from '../payments/allocations.ts';
import { creditableOn, creditNotesOf } from './creditStatement.ts';
import { emailOf } from './recipient.ts';
import { readStatement } from './seenStatements.ts';

/** What was set against it, or what it was set against. Amounts are as they changed its balance. */
async function settlementsOf({ db }: Reading, { id }: Statement): Promise<Settlement[]> {
  const { rows } = await sql<Settlement>`
    select coalesce(paid_on, issued_on) as day, coalesce(payments.kind, statements.kind) as kind,
      other.statement_id, other.payment_id, statements.number as numbers, other.amount
    from (select statement_id, payment_id, sum(amount) as amount, min(id) as first from (
        select id, from_statement_id as statement_id, from_payment_id as payment_id, -amount as amount from allocations where to_statement_id = ${id}
        union all select id, to_statement_id, to_payment_id, amount from allocations where from_statement_id = ${id}) as moves
      group by 1, 2 having sum(amount) <> 0) as other
    left join payments on payments.id = other.payment_id left join statements on statements.id = other.statement_id
    order by first`.execute(db);
  return rows;
}

async function storedPrices({ db }: Reading, { id }: Statement): Promise<StatementDetails['prices']> {
  const { rows } = await sql<{ reason: string; amount: number }>`
    select reason, sum(amount) as amount from statement_lines where statement_id = ${id}
    group by reason order by min(id)`.execute(db);
  return pricesOf(rows);
}

export async function statementDetails(reading: Reading, id: number): Promise<StatementDetails> {
  const statement = await readStatement(reading, id);
  const creditNotes = await creditNotesOf(reading, statement);
  const related = statement.credited_id ? [await readStatement(reading, statement.credited_id)] : creditNotes;
  const isOffice = may(reading.actor, 'statements', 'issue');
  const mails = reading.db
    .selectFrom('statement_mails')
    .select(['address', 'is_reminder', 'state', 'cause', 'updated_at']);
  return {
    ...statement,
    prices: await storedPrices(reading, statement),
    settlements: await settlementsOf(reading, statement),
    related: related.map(({ id, number, kind, total }) => ({ id, number, kind, total })),
    creditable: await creditableOn(reading, statement, creditNotes),
    credit: openOf(await openCredits(reading, statement)),
    mails: isOffice ? await mails.where('statement_id', '=', id).orderBy('id').execute() : [],
    email: isOffice && (await hasMail(reading)) ? await emailOf(reading, statement) : null,
  };
}

/** A row for each order, or day of hours. `q` is part of an order's number or reference. */
export function jobsOn({ db }: Reading, statementId: number, q = ''): Selection {
  const jobs = sql`(select min(id) as id, order_id, day, min(number) as number,
      coalesce(min(reference), nullif(min(external_id), min(number))) as reference,
      coalesce(array_agg(reason order by id) filter (where reason <> 'cash'), '{}') as reasons, bool_or(is_correction) as is_correction,
      coalesce(sum(amount) filter (where reason <> 'cash'), 0) as amount, coalesce(sum(amount) filter (where reason = 'cash'), 0) as cash
    from statement_lines where statement_id = ${statementId}
      and position(lower(${q.trim()}) in lower(concat_ws(' ', number, external_id, reference))) > 0 group by order_id, day)`;
  const isDelivered = sql`exists (select from orders where orders.id = order_id and status = 'delivery_done')`;
  return selectionOf(
    untyped(db).selectFrom(jobs.as('jobs')).selectAll().select(isDelivered.as('is_delivered')).orderBy('id'),
  );
}
