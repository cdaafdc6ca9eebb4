import { sql } from 'kysely';
import type { StatementHead } from '../../../../domain/billing/statements.ts';
import { formatIn } from '../../../../domain/text/format.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { json } from '../../../db/expressions.ts';
import type { RunItem, StoredRun } from '../../../db/tables/billing.ts';
import { conflict, Refusal } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { Work } from '../../platform/work/work.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { tellBookkeepers } from '../payments/tellBookkeepers.ts';
import { currentDraft, issueStatement, prepareStatement } from '../statements/issueStatement.ts';
import { hasSomethingDue } from './parties.ts';
import { readRun } from './readRuns.ts';

/** A run whose server has been silent for this long is taken up by any other, or by the same after its restart. */
const HOLD_SECONDS = 20;
/** A turn of the duty ends after this long, so that a server that is stopping does not wait for a whole run. */
const TURN_MILLISECONDS = 10_000;

export const heldFrom = (now: Instant): Instant => addSeconds(now, HOLD_SECONDS);

/** False if another server has done it. */
async function finishItem({ db }: Work, { id }: RunItem, refusal?: Refusal): Promise<boolean> {
  const why = refusal && json({ code: refusal.code, params: refusal.params, fields: refusal.fields });
  const item = db
    .updateTable('billing_run_items')
    .set({ is_done: true, refusal: why })
    .where('id', '=', id)
    .where('is_done', '=', false);
  return Boolean(await item.returning('id').executeTakeFirst());
}

/** Nobody is there to see Month end's warnings, or the rate that it would guess. */
async function refuseMissingDetails(work: Work, { city_id, tax_treatment }: StatementHead): Promise<void> {
  const { firm_name, firm_address, statement_letterhead, tax_percent } = await settingsFor(work, { city_id });
  if (!(firm_name && firm_address) && !statement_letterhead) throw conflict('no_sender');
  if (tax_treatment === 'standard' && tax_percent === null) throw conflict('no_tax_rate');
}

/** The statement, its email and the item's end are one transaction, so a crash leaves all of them or none. */
async function issueItem(app: App, run: StoredRun, item: RunItem): Promise<void> {
  const { party, first_day: from, last_day: to, issuer_name, sends_mail: email } = run;
  const input = {
    party,
    from,
    to,
    issuer_name,
    email,
    party_id: item.party_id,
    currency: item.currency,
    tax_percent: run.tax_percent ?? undefined,
  };
  const prepared = await prepareStatement(app, reading(app, null), input);
  await transact(app, null, async (work) => {
    const draft = await currentDraft(work, input, prepared);
    if (!(await finishItem(work, item)) || !(await hasSomethingDue(work, draft))) return;
    if (!issuer_name && party === 'company') await refuseMissingDetails(work, draft.head);
    const statement_id = await issueStatement(work, input, draft);
    await work.db.updateTable('billing_run_items').set({ statement_id }).where('id', '=', item.id).execute();
  });
}

async function finishRun(work: Work, run: StoredRun): Promise<void> {
  const ending = work.db
    .updateTable('billing_runs')
    .set({ finished_at: work.now, held_until: null })
    .where('id', '=', run.id)
    .where('finished_at', 'is', null);
  // Whoever starts a run sees it end. Of one that ran by itself, the office is told.
  if (!(await ending.returning('id').executeTakeFirst()) || run.issuer_name) return;
  const { issued, refused } = await readRun(work, run.id, 'en');
  if (issued === 0 && refused.length === 0) return;
  await tellBookkeepers(work, run.city_id, 'billing_run', (language) => {
    const period = [run.first_day, run.last_day].map(formatIn(language).plainDate).join(' – ');
    return translate(language, `billing_runs.told.${run.party}`, { period, issued, refused: refused.length });
  });
}

/** Any number of servers may do this at once. It stops at `until`, by `performance.now()`, and leaves the rest. */
export async function workRun(app: App, id: number, until = Number.POSITIVE_INFINITY): Promise<void> {
  const { db } = app;
  const hold = (held_until: Instant | null): Promise<StoredRun> =>
    db
      .updateTable('billing_runs')
      .set({ held_until })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
  const waiting = db
    .selectFrom('billing_run_items')
    .selectAll()
    .where('run_id', '=', id)
    .where('is_done', '=', false)
    .orderBy('id')
    .limit(1);
  for (let item = await waiting.executeTakeFirst(); item; item = await waiting.executeTakeFirst()) {
    if (performance.now() > until) return void (await hold(null));
    const next = item;
    await issueItem(app, await hold(heldFrom(app.clock())), next).catch((error: unknown) => {
      // One party's refusal does not stop the rest. A fault of the store does, until the run is taken up again.
      if (!(error instanceof Refusal) || error.status >= 500) throw error;
      return transact(app, null, (work) => finishItem(work, next, error));
    });
  }
  const run = await hold(null);
  await transact(app, null, (work) => finishRun(work, run));
}

/** Those that nobody waits for, and those that a crash cut short. */
export async function workDueRuns(app: App): Promise<void> {
  const until = performance.now() + TURN_MILLISECONDS;
  const now = app.clock();
  // A hold that lies further ahead was written by a clock that has since been set right.
  const isFree = sql<boolean>`(held_until is null or held_until not between ${now} and ${heldFrom(heldFrom(now))})`;
  for (const { id } of await app.db
    .selectFrom('billing_runs')
    .select('id')
    .where('finished_at', 'is', null)
    .where(isFree)
    .orderBy('id')
    .execute())
    await workRun(app, id, until);
}
