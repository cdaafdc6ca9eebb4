import { sql } from 'kysely';
import type { BillingRun } from '../../../../domain/billing/runs.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { insertRows } from '../../../db/expressions.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import type { RunTerms } from './parties.ts';
import { partiesOf } from './parties.ts';
import { readRun } from './readRuns.ts';

export type RunInput = RunTerms & { except_party_ids?: number[]; email: boolean };

/** Stores the run with all that it is to do, so that any server can take it up. Gives its id. */
export async function startRun(work: Work, input: RunInput, held_until: Instant | null): Promise<number> {
  const { party, city_id, from, to, tax_percent, except_party_ids = [], email } = input;
  const all = await partiesOf(work, input);
  const known = new Set(all.map(({ party_id }) => party_id));
  if (!except_party_ids.every((id) => known.has(id))) throw invalid({ except_party_ids: 'no_such_record' });
  const leftOut = new Set(except_party_ids);
  const parties = all.filter(({ party_id }) => !leftOut.has(party_id));

  const { id } = await work.db
    .insertInto('billing_runs')
    .values({
      party,
      city_id,
      first_day: from,
      last_day: to,
      tax_percent,
      sends_mail: email,
      issuer_name: work.actor?.name,
      created_at: work.now,
      held_until,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  if (parties.length > 0)
    await sql`${insertRows(
      'billing_run_items',
      parties.map((each) => ({ ...each, run_id: id })),
    )}`.execute(work.db);
  return id;
}

/** What it has issued stays issued, and is sent. */
export async function stopRun(work: Work, id: number, language: Language): Promise<BillingRun> {
  await readRun(work, id, language);
  await work.db
    .deleteFrom('billing_run_items')
    .where('run_id', '=', id)
    .where('is_done', '=', false)
    .execute();
  await work.db
    .updateTable('billing_runs')
    .set({ finished_at: work.now })
    .where('id', '=', id)
    .where('finished_at', 'is', null)
    .execute();
  return readRun(work, id, language);
}
