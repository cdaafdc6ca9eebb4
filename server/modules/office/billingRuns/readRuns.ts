import { type RawBuilder, sql } from 'kysely';
import type { BillingRun } from '../../../../domain/billing/runs.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { fullName } from '../../../db/expressions.ts';
import type { RunItem } from '../../../db/tables/billing.ts';
import { seesWholeCity } from '../../platform/records/areaConditions.ts';
import { notFound, Refusal } from '../../platform/refusals/refusal.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { Reading } from '../../platform/work/work.ts';

type Counted = Omit<BillingRun, 'refused'> & {
  refused: ({ party_id: number; name: string } & NonNullable<RunItem['refusal']>)[];
};

const RUNS_SHOWN = 12;

/** The latest first, each with how far it has come. */
async function runsWhere(
  { db, actor }: Reading,
  condition: RawBuilder<unknown>,
  language: Language,
): Promise<BillingRun[]> {
  const name = sql`coalesce(case when runs.party = 'company' then (select name from companies where id = party_id)
    else (select ${fullName('users')} from users where id = party_id) end, '')`;
  const { rows } = await sql<Counted>`
    select id, party, city_id, first_day, last_day, issuer_name, created_at, finished_at, counts.*
    from (select * from billing_runs where ${condition} and ${seesWholeCity(actor, sql`city_id`)} order by id desc limit ${sql.lit(RUNS_SHOWN)}) as runs,
    lateral (select count(*) as parties, count(*) filter (where is_done) as done, count(statement_id) as issued,
        count(*) filter (where not awaits_print) as printed,
        count(*) filter (where mail in ('waiting', 'sending')) as mails_waiting, count(*) filter (where mail = 'sent') as mails_sent,
        count(*) filter (where mail in ('failed', 'unsure')) as mails_failed,
        coalesce(jsonb_agg(refusal || jsonb_build_object('party_id', party_id, 'name', ${name})) filter (where refusal is not null), '[]') as refused
      from (select *, (select awaits_print from statements where id = item.statement_id),
          (select case when state = 'waiting' and cause is not null then 'failed' else state end from statement_mails
            where statement_id = item.statement_id and not is_reminder order by id desc limit 1) as mail
        from billing_run_items as item where run_id = runs.id) as items) as counts
    order by id desc`.execute(db);
  return rows.map((run) => ({
    ...run,
    refused: run.refused.map(({ party_id, name, code, params, fields }) => {
      const { message } = describeRefusal(
        new Refusal(409, code, params, fields as Refusal['fields']),
        language,
      );
      return { party_id, name, message };
    }),
  }));
}

export const latestRuns = (reading: Reading, cityId: number, language: Language): Promise<BillingRun[]> =>
  runsWhere(reading, sql`city_id = ${cityId}`, language);

export async function readRun(reading: Reading, id: number, language: Language): Promise<BillingRun> {
  const [run] = await runsWhere(reading, sql`id = ${id}`, language);
  if (!run) throw notFound();
  return run;
}
