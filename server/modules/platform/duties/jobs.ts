import { CompiledQuery, sql } from 'kysely';
import PgBoss from 'pg-boss';
import type { FailedJob } from '../../../../domain/platform/health.ts';
import type { Db } from '../../../db/tables.ts';
import { log } from '../../../runtime/log.ts';
import { describeFailure } from '../texts/texts.ts';
import type { App } from '../work/app.ts';
import type { Duty } from './duty.ts';

// Duties that come round once a minute or less go through pg-boss, so that one server runs each turn,
// and a turn that fails is kept for an admin to see.

const QUEUE = 'duties';
const DAY = 86_400;
/** So that a long backup does not hold up the rest. */
const WORKERS = 2;

interface Turn {
  name: string;
  isAsked?: boolean;
}

/** pg-boss sends whole transactions as one text, and one that fails midway must not stay open. */
const executorOn = (db: Db): PgBoss.Db => ({
  executeSql: (text, values = []) =>
    db.connection().execute((held) =>
      held.executeQuery(CompiledQuery.raw(text, values)).catch(async (error: unknown) => {
        await sql`rollback`.execute(held);
        throw error;
      }),
    ),
});

const bossOn = (db: Db, supervise = false): PgBoss =>
  new PgBoss({
    db: executorOn(db),
    schedule: false,
    supervise,
    archiveCompletedAfterSeconds: DAY,
    archiveFailedAfterSeconds: 7 * DAY,
    deleteAfterHours: 1,
  }).on('error', (err) => log.warn({ err }, 'The job queue failed, and will try again'));

/** A turn is tried once more after a minute, also if its server died and it has been out for two hours. */
const QUEUE_RULES = { name: QUEUE, retryLimit: 1, retryDelay: 60, expireInSeconds: 7200 };

/** Two servers that made it at the same moment would deadlock. */
const createQueue = (store: Db): Promise<void> =>
  store.transaction().execute(async (db) => {
    await sql`select pg_advisory_xact_lock(hashtext('waybill job queue'))`.execute(db);
    const executeSql: PgBoss.Db['executeSql'] = (text, values) =>
      db.executeQuery(CompiledQuery.raw(text, values));
    await new PgBoss({ db: { executeSql } }).createQueue(QUEUE, QUEUE_RULES);
  });

async function runJob(app: App, duties: readonly Duty[], { name, isAsked }: Turn): Promise<void> {
  try {
    await duties.find((duty) => duty.name === name)?.run(app, { isAsked });
  } catch (err) {
    log.error({ err, duty: name }, 'A job failed');
    throw new Error(describeFailure(err));
  }
}

/** Every server offers each duty, and the queue takes one offer in each of its periods. */
async function offer(boss: PgBoss, duties: readonly Duty[]): Promise<void> {
  for (const { name, everySeconds } of duties)
    await boss.send(QUEUE, { name }, { singletonKey: name, singletonSeconds: Math.min(everySeconds, DAY) });
}

/** Returns a function that stops taking jobs and waits for those under way. */
export async function startJobs(
  app: App,
  duties: readonly Duty[],
  offerEveryMilliseconds = 15_000,
): Promise<() => Promise<void>> {
  const boss = await bossOn(app.db, duties.length > 0).start();
  await createQueue(app.db);
  for (let worker = 0; worker < Math.min(WORKERS, duties.length); worker++)
    await boss.work<Turn>(QUEUE, async ([job]) => job && runJob(app, duties, job.data));
  const timer = setInterval(
    () => offer(boss, duties).catch((err: unknown) => log.warn({ err }, 'Jobs could not be queued')),
    offerEveryMilliseconds,
  );
  return async () => {
    clearInterval(timer);
    await boss.stop({ close: false });
  };
}

/** Runs a duty soon, whatever its period. */
export async function queueJob(db: Db, name: string): Promise<void> {
  await bossOn(db).send(QUEUE, { name, isAsked: true }, { retryLimit: 0 });
}

export const retryJob = (db: Db, id: string): Promise<void> => bossOn(db).retry(QUEUE, id);

/** The last failure of each duty that has not succeeded since. */
export async function failedJobs(db: Db): Promise<FailedJob[]> {
  const { rows } = await sql<FailedJob>`
    select id, name, cause, failed_at from (
      select distinct on (data ->> 'name')
        id, data ->> 'name' as name, state, coalesce(output ->> 'message', output #>> '{value,message}') as cause,
        completed_on as failed_at
      from pgboss.job where name = ${QUEUE} and state in ('completed', 'failed')
      order by data ->> 'name', completed_on desc) as last
    where state = 'failed' order by failed_at desc`.execute(db);
  return rows;
}

export const WAITING_JOBS = sql`select start_after as due_at from pgboss.job where name = ${QUEUE} and state < 'active'`;
