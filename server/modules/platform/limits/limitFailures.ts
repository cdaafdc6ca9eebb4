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
}

const rowOf = ({ name, key }: Limit): { name: string; key_hash: string } => ({
  name,
  key_hash: hashToken(String(key)),
});

async function spend(work: Work, limit: Limit): Promise<void> {
  const isOver = sql`(rate_limits.resets_at <= ${work.now} or rate_limits.attempts = 0)`;
  const { attempts, resets_at } = await work.db
    .insertInto('rate_limits')
    .values({ ...rowOf(limit), attempts: 1, resets_at: addSeconds(work.now, limit.seconds) })
    .onConflict((clash) =>
      clash.columns(['name', 'key_hash']).doUpdateSet({
        attempts: sql`case when ${isOver} then 1 else rate_limits.attempts + 1 end`,
        resets_at: sql`case when ${isOver} then excluded.resets_at else rate_limits.resets_at end`,
      }),
    )
    .returning(['attempts', 'resets_at'])
    .executeTakeFirstOrThrow();
  if (attempts > limit.failures) throw tooOften(Math.ceil(secondsBetween(work.now, resets_at)));
}

async function refund(work: Work, limit: Limit): Promise<void> {
  await work.db
    .updateTable('rate_limits')
    .set({ attempts: sql`greatest(attempts - 1, 0)` })
    .where((row) => row.and(rowOf(limit)))
    .execute();
}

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
  const forEachLimit = (step: typeof spend): Promise<void> =>
    transact(app, null, async (work) => {
      for (const limit of limits) await step(work, limit);
    });

  await forEachLimit(spend);
  const result = await attempt();
  await forEachLimit(refund);
  return result;
}

/** For an attempt that counts whether or not it succeeds, such as asking for a mail. */
export const countAttempt = (app: App, limit: Limit): Promise<void> =>
  transact(app, null, (work) => spend(work, limit));
