import { sql } from 'kysely';
import { addSeconds, secondsBetween } from '../../../../domain/time/instants.ts';
import { tooOften } from '../refusals/refusal.ts';
import { hashToken } from '../secrets/tokens.ts';
import type { App } from '../work/app.ts';
import { transact, type Work } from '../work/work.ts';

/** So many failures for one `key` (an order, an email, a client's address), in a window that the first one opens. */
export interface Limit {
  name: string;
  key: string | number;
  failures: number;
  seconds: number;
  /** With this, what is counted is different subjects: one that the window has seen is free. */
  subject?: string;
}

const rowOf = ({ name, key }: Limit): { name: string; key_hash: string } => ({
  name,
  key_hash: hashToken(String(key)),
});

/** Between two servers' clocks, or a transaction's start and its turn at the row. */
const CLOCK_SLACK_SECONDS = 60;

async function spend(work: Work, limit: Limit): Promise<void> {
  const end = addSeconds(work.now, limit.seconds);
  // A window that ends later than a new one would was opened by a clock that has since been put back.
  const isOver = sql`(rate_limits.attempts = 0
    or rate_limits.resets_at <= ${work.now} or rate_limits.resets_at > ${addSeconds(end, CLOCK_SLACK_SECONDS)})`;
  const subjects = limit.subject === undefined ? [] : [hashToken(limit.subject).slice(0, 16)];
  const counted = await work.db
    .insertInto('rate_limits')
    .values({ ...rowOf(limit), attempts: 1, resets_at: end, subjects })
    .onConflict((clash) =>
      clash
        .columns(['name', 'key_hash'])
        .doUpdateSet({
          attempts: sql`case when ${isOver} then 1 else rate_limits.attempts + 1 end`,
          resets_at: sql`case when ${isOver} then excluded.resets_at else rate_limits.resets_at end`,
          subjects: sql`case when ${isOver} then excluded.subjects else rate_limits.subjects || excluded.subjects end`,
        })
        .where(sql<boolean>`${isOver} or not rate_limits.subjects && excluded.subjects`),
    )
    .returning(['attempts', 'resets_at'])
    .executeTakeFirst();
  if (counted && counted.attempts > limit.failures)
    throw tooOften(Math.min(limit.seconds, Math.ceil(secondsBetween(work.now, counted.resets_at))));
}

async function refund(work: Work, limit: Limit): Promise<void> {
  await work.db
    .updateTable('rate_limits')
    .set({ attempts: sql`greatest(attempts - 1, 0)` })
    .where((row) => row.and(rowOf(limit)))
    .execute();
}

/** In one transaction, so an attempt that one limit refuses counts against none. */
const forEachLimit = (app: App, limits: readonly Limit[], step: typeof spend): Promise<void> =>
  transact(app, null, async (work) => {
    for (const limit of limits) await step(work, limit);
  });

/**
 * Runs `attempt`, or answers 429 if any of the limits is used up. An attempt fails by throwing. It is counted
 * before it runs and given back if it succeeds, so guesses sent all at once get no further than guesses in turn.
 * Call it outside a transaction.
 */
export async function limitFailures<T>(
  app: App,
  limits: readonly Limit[],
  attempt: () => Promise<T>,
): Promise<T> {
  await forEachLimit(app, limits, spend);
  const result = await attempt();
  await forEachLimit(app, limits, refund);
  return result;
}

/** For an attempt that counts whether or not it succeeds, such as asking for a mail. */
export const countAttempt = (app: App, ...limits: Limit[]): Promise<void> => forEachLimit(app, limits, spend);
