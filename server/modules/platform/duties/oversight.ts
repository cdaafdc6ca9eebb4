import { type RawBuilder, sql } from 'kysely';
import type { FailedDuty } from '../../../../domain/platform/health.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { App } from '../work/app.ts';

// What an admin sees of the slow duties, and asks of them.

/** Runs a duty soon, whatever its period. */
export async function askForDuty({ db, clock }: Pick<App, 'db' | 'clock'>, name: string): Promise<void> {
  const asked = { next_turn: 'asked', due_at: clock() } as const;
  await db
    .insertInto('scheduler.duties')
    .values({ name, ...asked })
    .onConflict((clash) => clash.column('name').doUpdateSet(asked))
    .execute();
}

/** The last failure of each duty that has not succeeded since. */
export const failedDuties = ({ db }: App): Promise<FailedDuty[]> =>
  db
    .selectFrom('scheduler.duties')
    .select(['id', 'name', 'cause', 'failed_at'])
    .where('failed_at', 'is not', null)
    .orderBy('failed_at', 'desc')
    .$narrowType<{ failed_at: Instant }>()
    .execute();

/** Does nothing if the duty has succeeded meanwhile, or is being tried again already. */
export async function retryDuty({ db, clock }: App, id: string): Promise<void> {
  await db
    .updateTable('scheduler.duties')
    .set({ next_turn: 'asked', due_at: clock() })
    .where('id', '=', id)
    .where('failed_at', 'is not', null)
    .where('held_turn', 'is distinct from', 'asked')
    .execute();
}

export const waitingTurns = (now: Instant): RawBuilder<unknown> => sql`
  select due_at from scheduler.duties where next_turn <> 'scheduled' or (due_at <= ${now} and held_turn is null)`;
