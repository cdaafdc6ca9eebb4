import { sql } from 'kysely';
import type { DraftLine, Party, Statement, StatementHead } from '../../../../domain/billing/statements.ts';
import { chunksOf } from '../../../../domain/collections/lists.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { addDays } from '../../../../domain/time/localTime.ts';
import { json, rowsLike } from '../../../db/expressions.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { todayIn } from '../../platform/records/region.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';
import { takesCards } from '../cards/payLink.ts';

const LINES_A_QUERY = 5000;

type Particulars = Pick<StoredStatement, 'kind' | 'issuer_name'> &
  Partial<Pick<StoredStatement, 'credited_id' | 'note' | 'bills_again'>> & { termsDays?: number | null };

/** Each of the three series counts on by itself. */
async function nextNumber({ db }: Work, party: Party, isCredit: boolean): Promise<string> {
  const { issued } = await db
    .selectFrom('statements')
    .select(sql<number>`count(*)`.as('issued'))
    .where('party', '=', party)
    .where('credited_id', isCredit ? 'is not' : 'is', null)
    .executeTakeFirstOrThrow();
  const prefix = isCredit ? 'CN' : { company: 'C', driver: 'D' }[party];
  return `${prefix}-${String(issued + 1).padStart(6, '0')}`;
}

const senderOf = (settings: Settings): Statement['sender'] => ({
  name: settings.firm_name ?? null,
  address: settings.firm_address ?? null,
  tax_id: settings.firm_tax_id ?? null,
  email: settings.firm_email ?? null,
  bank_details: settings.firm_bank_details ?? null,
});

/** Keeps it with all that it prints. The caller holds the books' lock, so numbers have no gaps. */
export async function storeStatement(
  work: Work,
  head: StatementHead,
  lines: readonly DraftLine[],
  { termsDays, ...particulars }: Particulars,
): Promise<StoredStatement> {
  const { db } = work;
  const settings = await settingsFor(work, { city_id: head.city_id });
  const issued_on = await todayIn(work, head.city_id);
  const statement = await db
    .insertInto('statements')
    .values({
      ...head,
      ...particulars,
      number: await nextNumber(work, head.party, Boolean(particulars.credited_id)),
      taxes: json(head.taxes),
      sender: json(senderOf(settings)),
      letterhead: settings.statement_letterhead || null,
      logo_id: db.selectFrom('firm_logos').select('id').where('in_use', '=', true),
      issued_on,
      due_on:
        particulars.kind === 'credit_note'
          ? null
          : addDays(issued_on, termsDays ?? settings.payment_terms_days),
      balance: head.due,
      awaits_print: true,
      prints_pay_link: takesCards(settings),
      created_at: work.now,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  for (const some of chunksOf(lines, LINES_A_QUERY))
    await sql`insert into statement_lines (statement_id, order_id, day, reason, amount, seconds, is_correction, corrects,
        tax_treatment, tax_percent, number, external_id, reference, metadata)
      select ${statement.id}, order_id, line.day, reason, amount, seconds, is_correction, corrects, tax_treatment, tax_percent, named.*
      from ${rowsLike('statement_lines', some)} with ordinality as line left join lateral
        (select number, external_id, reference, metadata from orders where id = line.order_id limit 1) as named on true
      order by ordinality`.execute(db);
  work.announce('statements', statement.id);
  return statement;
}
