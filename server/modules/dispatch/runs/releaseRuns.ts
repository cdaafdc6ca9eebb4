import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { type Candidate, roadObstacles } from '../../../planning/eligibility.ts';
import { tellStaff } from '../../firm/vehicles/tellStaff.ts';
import { releaseRun } from '../../lifecycle/commands/releaseRun.ts';
import { lockOpenRun, lockOrdersOn } from '../../lifecycle/runs/lockRun.ts';
import { inScope } from '../../platform/records/scope.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { ignoreLock } from '../../platform/work/pastLocks.ts';
import { transactOnce, type Work } from '../../platform/work/work.ts';
import { notEligible } from '../matching/assignOrder.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { judgedAt } from './roundRules.ts';
import { assignRun } from './runDriver.ts';

interface Barred {
  driver: Candidate;
  rule: Obstacle;
}

/** Locks the run. `barred` is what has come to keep its driver off the road, if that was not forced when they were given it. */
async function lockToRelease(work: Work, runId: number): Promise<{ run: Run; barred?: Barred }> {
  const orders = await lockOrdersOn(work, runId);
  const run = await lockOpenRun(work, runId);
  const [driver] =
    run.user_id && !run.released_at ? await loadCandidates(work, [run.user_id], judgedAt(work, run)) : [];
  if (!driver || roadObstacles(driver).length === 0) return { run };
  const given = await work.db
    .selectFrom('order_events')
    .select('details')
    .where(isAnyOf('order_id', idsOf(orders)))
    .where(sql<boolean>`details ->> 'driver_id' = ${String(driver.id)}`)
    .execute();
  const forced = new Set(given.flatMap(({ details }) => details.rules_passed ?? []));
  const rule = roadObstacles(driver).find((each) => !forced.has(each));
  return { run, barred: rule && { driver, rule } };
}

/** Doing it again changes nothing. */
export async function releaseByHand(work: Work, runId: number): Promise<void> {
  const { run, barred } = await lockToRelease(work, runId);
  if (barred) throw notEligible(barred.driver, barred.rule);
  if (!run.released_at) await releaseRun(work, run);
}

/** The route then waits on the queue, and those who can give it another driver are told. */
async function takeDriverOff(work: Work, run: Run, { driver, rule }: Barred): Promise<void> {
  await assignRun(work, run.id, null);
  await tellStaff(work, ['runs', 'edit'], async ({ db, actor }, language) => {
    const seen = db.selectFrom('runs').select('id').where('id', '=', run.id).where(inScope(actor, 'runs'));
    const message = translate(language, 'plans.driver_taken_off', {
      driver: driver.name,
      route: run.route_alias ?? translate(language, 'runs.unnamed', { number: run.id }),
      why: translate(language, `planning.reasons.${rule}`),
    });
    return (await seen.execute()).map(() => ({ kind: 'route_needs_driver', message }));
  });
}

async function releaseOnItsDay(work: Work, runId: number): Promise<void> {
  const { run, barred } = await lockToRelease(work, runId);
  if (barred) await takeDriverOff(work, run, barred);
  if (!run.released_at) await releaseRun(work, run);
}

/** One that is held, or has just been cancelled, does not keep the others back. */
export async function releaseDueRuns(app: App): Promise<void> {
  const due = await app.db
    .selectFrom('runs')
    .select('id')
    .where(sql<boolean>`released_at is null and ended_at is null and release_due_at <= ${app.clock()}`)
    .orderBy('id')
    .execute();
  for (const { id } of due)
    await transactOnce(app, null, (work) => releaseOnItsDay(work, id)).catch(
      (error: unknown) => error instanceof Refusal || ignoreLock(error),
    );
}
