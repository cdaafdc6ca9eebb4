import { type RawBuilder, sql } from 'kysely';
import { addMinutes, type Instant } from '../../../../domain/time/instants.ts';
import type { TurnCause } from '../../../db/tables/upkeep.ts';
import { log } from '../../../runtime/log.ts';
import { describeFailure } from '../texts/texts.ts';
import type { App } from '../work/app.ts';
import type { Duty } from './duty.ts';

// A slow duty has a row, through which one server claims each of its turns.

/** A new duty leaves the server's first seconds to its requests. */
const FIRST_TURN_MINUTES = 0.25;
const RETRY_MINUTES = 1;
const HOLD_MINUTES = 1;
const RENEW_MILLISECONDS = 15_000;
const CUT_SHORT = 'Its server stopped, or lost the store, before it had finished';
const RELEASED = { held_turn: null, held_until: null };

/** Periods follow the clock: an hourly duty comes round on the hour. */
function nextPeriod({ everySeconds }: Duty, now: Instant): Instant {
  const period = everySeconds * 1000;
  return new Date((Math.floor(Date.parse(now) / period) + 1) * period).toISOString();
}

/** A time more than two periods off was written by a clock that has since been set right. */
const isDue = ({ everySeconds }: Duty, now: Instant): RawBuilder<boolean> =>
  sql`(due_at <= ${now} or due_at > ${addMinutes(now, (2 * everySeconds) / 60)})`;

export async function enrolDuty({ db, clock }: App, { name }: Duty): Promise<void> {
  await db
    .insertInto('scheduler.duties')
    .values({ name, due_at: addMinutes(clock(), FIRST_TURN_MINUTES) })
    .onConflict((clash) => clash.doNothing())
    .execute();
}

async function claimTurn({ db, clock }: App, duty: Duty): Promise<TurnCause | null | undefined> {
  const now = clock();
  const claimed = await db
    .updateTable('scheduler.duties')
    .set((row) => ({
      held_turn: row.ref('next_turn'),
      held_until: addMinutes(now, HOLD_MINUTES),
      next_turn: 'scheduled',
      due_at: nextPeriod(duty, now),
    }))
    .where('name', '=', duty.name)
    .where('held_turn', 'is', null)
    .where(isDue(duty, now))
    .returning('held_turn')
    .executeTakeFirst();
  return claimed?.held_turn;
}

/** A scheduled turn gets a second try. Any other failure is kept for an admin to see. */
async function failTurn({ db, clock }: App, { name }: Duty, turn: TurnCause, cause: string): Promise<void> {
  const retry = {
    due_at: sql<Instant>`least(due_at, ${addMinutes(clock(), RETRY_MINUTES)})`,
    next_turn: sql<TurnCause>`case next_turn when 'asked' then 'asked' else 'retry' end`,
  };
  await db
    .updateTable('scheduler.duties')
    .set({ ...RELEASED, ...(turn === 'scheduled' ? retry : { failed_at: clock(), cause }) })
    .where('name', '=', name)
    .where('held_turn', '=', turn)
    .execute();
}

async function runTurn(app: App, duty: Duty, turn: TurnCause): Promise<void> {
  const row = app.db.updateTable('scheduler.duties').where('name', '=', duty.name);
  const renew = (): Promise<unknown> =>
    row
      .set({ held_until: addMinutes(app.clock(), HOLD_MINUTES) })
      .where('held_turn', '=', turn)
      .execute()
      .catch((err: unknown) => log.warn({ err, duty: duty.name }, 'A turn could not be kept'));
  const renewing = setInterval(renew, RENEW_MILLISECONDS);
  try {
    await duty.run(app, { isAsked: turn === 'asked' });
    await row.set({ ...RELEASED, failed_at: null, cause: null }).execute();
  } catch (error) {
    await failTurn(app, duty, turn, describeFailure(error));
    throw error;
  } finally {
    clearInterval(renewing);
  }
}

/** Runs the duty if it is due and no other server has it. A turn whose server has gone silent has failed. */
export async function takeTurn(app: App, duty: Duty): Promise<void> {
  const now = app.clock();
  const { held_turn, held_until, is_due } = await app.db
    .selectFrom('scheduler.duties')
    .select(['held_turn', 'held_until', isDue(duty, now).as('is_due')])
    .where('name', '=', duty.name)
    .executeTakeFirstOrThrow();
  if (held_turn && held_until && held_until < now) return failTurn(app, duty, held_turn, CUT_SHORT);
  const turn = is_due && (await claimTurn(app, duty));
  if (turn) await runTurn(app, duty, turn);
}
