import { type SelectQueryBuilder, sql } from 'kysely';
import * as z from 'zod';
import type { Statement } from '../../../../domain/billing/statements.ts';
import { PARTIES, STATEMENT_STATES, statementReply } from '../../../../domain/billing/statements.ts';
import { id } from '../../../../domain/entities/fields.ts';
import type { AnyTables } from '../../../db/expressions.ts';
import { untyped } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';
import { openPayLinkOfRow } from '../cards/payLink.ts';
import { todayOfRow } from '../payments/books.ts';

type Statements = SelectQueryBuilder<AnyTables, string, Statement>;

const STORED = Object.keys(statementReply.shape).filter(
  (name) => !['state', 'mail_state', 'pay_url'].includes(name),
);

const IS_CANCELLED = sql`exists (select from statements as note where note.credited_id = statements.id and note.bills_again)`;
const IS_WRITTEN_OFF = sql`exists (select from allocations join payments on payments.id = from_payment_id
  where to_statement_id = statements.id and payments.kind = 'write_off' and reversed_at is null)`;

/** A merchant's staff see their companies' statements, and never a driver's. */
export function seenStatements({ db, actor, now, publicUrl }: Reading): Statements {
  const state = sql`case when kind = 'statement' then 'untracked' when balance < 0 then 'in_credit' when balance = 0 and ${IS_CANCELLED} then 'cancelled' when balance = 0 and ${IS_WRITTEN_OFF} then 'written_off'
    when balance = 0 then 'settled'
    when party = 'company' and due_on < ${todayOfRow(now)} then 'overdue' else 'open' end`;
  const mail = may(actor, 'statements', 'issue')
    ? sql`(select state from statement_mails where statement_id = statements.id order by id desc limit 1)`
    : sql`null::text`;
  const rows = untyped(db)
    .selectFrom('statements')
    .select(STORED)
    .select([state.as('state'), mail.as('mail_state'), openPayLinkOfRow(publicUrl).as('pay_url')]);
  return untyped(db)
    .selectFrom(rows.where(inScope(actor, 'statements')).as('statements'))
    .selectAll()
    .$castTo<Statement>();
}

export async function readStatement(reading: Reading, id: number): Promise<Statement> {
  const statement = await seenStatements(reading).where('id', '=', id).executeTakeFirst();
  if (!statement) throw notFound();
  return statement;
}

export const statementFilter = z.object({
  party: z.enum(PARTIES).optional(),
  party_id: id().optional(),
  /** `unpaid` is open or overdue, and `mail_failed` has an email that needs a look. */
  state: z.enum([...STATEMENT_STATES, 'unpaid', 'mail_failed']).optional(),
  /** Part of a number or a name. */
  q: z.string().max(255).optional(),
  sort_by: z.enum(['id', 'number', 'name', 'issued_on', 'due_on', 'total', 'balance']).default('id'),
  sort_order: z.enum(['asc', 'desc']).default('desc'),
});

export function matchingStatements(reading: Reading, filter: z.output<typeof statementFilter>): Statements {
  const { party, party_id, state, q, sort_by, sort_order } = filter;
  const special = {
    unpaid: sql`balance > 0`,
    mail_failed: sql`mail_state in ('failed', 'unsure') and state <> 'cancelled'`,
  };
  const conditions = [
    party && sql`party = ${party}`,
    party_id && sql`coalesce(company_id, user_id) = ${party_id}`,
    state && (state === 'unpaid' || state === 'mail_failed' ? special[state] : sql`state = ${state}`),
    q?.trim() && sql`position(lower(${q.trim()}) in lower(number || ' ' || name)) > 0`,
  ];
  return seenStatements(reading)
    .where(sql<boolean>`${sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `)}`)
    .orderBy(sort_by, sort_order)
    .orderBy('id', sort_order);
}
