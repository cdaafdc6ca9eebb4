import { sql } from 'kysely';
import * as z from 'zod';
import { amountOf, isPrice, PARTIES } from '../../../../domain/billing/statements.ts';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { day, id } from '../../../../domain/entities/fields.ts';
import { fullName } from '../../../db/expressions.ts';
import type { RunItem } from '../../../db/tables/billing.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { HAS_DRIVEN } from '../../firm/users/hasDriven.ts';
import type { Reading } from '../../platform/work/work.ts';
import { refusePartOfCity } from '../payments/books.ts';
import { refuseBadPeriod } from '../reports/filter.ts';
import type { StatementDraft } from '../statements/draftStatement.ts';
import { HOME_CITY } from '../statements/recipient.ts';
import { taxPercentInput } from '../statements/terms.ts';

export const runTerms = z.object({
  party: z.enum(PARTIES),
  city_id: id(),
  from: day(),
  to: day(),
  tax_percent: taxPercentInput,
});
export type RunTerms = z.output<typeof runTerms>;

export type RunParty = Pick<RunItem, 'party_id' | 'currency'>;

/** The city's companies or drivers by name, archived ones too. One with work in another currency comes again for that. */
export async function partiesOf(reading: Reading, terms: RunTerms): Promise<RunParty[]> {
  const { party, city_id, from, to } = terms;
  refuseBadPeriod(terms);
  const { currency } = await readCity(reading, city_id);
  await refusePartOfCity(reading, city_id);
  const foreign = sql`orders.day between ${from} and ${to} and orders.currency <> ${currency}`;
  const [parties, abroad] =
    party === 'company'
      ? [
          sql`select id, name from companies where city_id = ${city_id}`,
          sql`select company_id, currency from orders where ${foreign}`,
        ]
      : [
          sql`select id, ${fullName('users')} as name from users where ${HAS_DRIVEN} and ${HOME_CITY} = ${city_id}`,
          sql`select money_lines.user_id, orders.currency from orders join money_lines on order_id = orders.id where ${foreign}`,
        ];
  const { rows } = await sql<RunParty>`with parties as (${parties})
    select party_id, currency from (select id, ${currency}::text from parties union ${abroad}) as accounts (party_id, currency)
    join parties on id = party_id order by lower(name), party_id, currency`.execute(reading.db);
  return rows;
}

/**
 * Lines that move no money wait for a statement that does. So do the minutes since their last payslip of a driver who is
 * still clocked in.
 */
export async function hasSomethingDue({ db }: Reading, { head, lines }: StatementDraft): Promise<boolean> {
  const paid = [...groupBy(lines, (line) => `${line.order_id ?? line.day} ${isPrice(line)}`).values()]
    .filter((job) => amountOf(job) !== 0)
    .flat();
  if (paid.length === 0) return false;
  if (!head.user_id || !paid.every(({ is_correction, seconds }) => is_correction && seconds > 0)) return true;
  return !(await db
    .selectFrom('clock_periods')
    .select('id')
    .where('user_id', '=', head.user_id)
    .where('ended_at', 'is', null)
    .executeTakeFirst());
}
