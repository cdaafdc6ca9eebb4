import { type RawBuilder, sql } from 'kysely';
import * as z from 'zod';
import type { Party } from '../../../../domain/billing/statements.ts';
import { PARTIES } from '../../../../domain/billing/statements.ts';
import type { TaxRate } from '../../../../domain/billing/tax.ts';
import { currency, day, id } from '../../../../domain/entities/fields.ts';

export const taxPercentInput = z.coerce.number().min(0).max(100).optional();

export const statementInput = z.object({
  party: z.enum(PARTIES),
  party_id: id(),
  from: day(),
  to: day(),
  tax_percent: taxPercentInput,
  currency: currency().optional(),
});
export type StatementInput = z.output<typeof statementInput>;

/** What a draft goes by. `rate` is for all that has none of its own. */
export type Terms = StatementInput & { currency: string; zone: string; rate: TaxRate };

export const holderColumn = (party: Party): 'company_id' | 'user_id' =>
  party === 'company' ? 'company_id' : 'user_id';

/** With their credit notes. */
export const allStatements = ({ party, party_id, currency }: Terms): RawBuilder<unknown> =>
  sql`(select * from statements where ${sql.ref(holderColumn(party))} = ${party_id} and currency = ${currency})`;

/** Those that covered a period. */
export const earlierStatements = (terms: Terms): RawBuilder<unknown> =>
  sql`(select * from ${allStatements(terms)} as theirs where credited_id is null)`;

/** The periods of runs that came to the party and issued nothing, as when its only order had not ended. */
export const emptyRuns = ({
  party,
  party_id,
  currency,
}: Pick<Terms, 'party' | 'party_id' | 'currency'>): RawBuilder<unknown> =>
  sql`(select first_day, last_day, created_at from billing_run_items join billing_runs on billing_runs.id = run_id
    where party_id = ${party_id} and party = ${party} and currency = ${currency} and is_done and statement_id is null)`;

/** Whatever comes to be owed for these periods goes on the party's next statement. */
export const coveredPeriods = (terms: Terms): RawBuilder<unknown> =>
  sql`(select first_day, last_day from ${earlierStatements(terms)} as stated union select first_day, last_day from ${emptyRuns(terms)} as run)`;
