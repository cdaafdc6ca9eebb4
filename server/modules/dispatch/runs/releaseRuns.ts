import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { type Candidate, roadObstacles } from '../../../planning/eligibility.ts';
import { log } from '../../../runtime/log.ts';
import { tellStaff } from '../../firm/users/tellStaff.ts';
import { cancelRun } from '../../lifecycle/commands/cancelRun.ts';
import { replanRun } from '../../lifecycle/commands/plannedRuns.ts';
import { releaseRun } from '../../lifecycle/commands/releaseRun.ts';
import { lockOpenRun, lockOrdersOn } from '../../lifecycle/runs/lockRun.ts';
import { runName } from '../../lifecycle/runs/runName.ts';
import { isSeen } from '../../platform/records/readRecords.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { conflict, Refusal } from '../../platform/refusals/refusal.ts';
import { translate } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import { ignoreLock } from '../../platform/work/pastLocks.ts';
import { reading, transactOnce, type Work } from '../../platform/work/work.ts';
import { notEligible } from '../matching/assignOrder.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { type Rechecked, recheckRoute } from '../plans/recheckRoute.ts';
import { hasLostShift, judgedAt } from './roundRules.ts';
import { assignRun } from './runDriver.ts';

interface Barred {
  driver: Candidate;
  rule: Obstacle | 'no_shift';
}

/** What has come to keep the run's driver off the road, if that was not forced when they were given it. */
async function barredFrom(work: Work, run: Run, orderIds: number[]): Promise<Barred | undefined> {
  const [driver] = run.user_id ? await loadCandidates(work, [run.user_id], judgedAt(work, run)) : [];
  if (!driver) return undefined;
  const isOffRota = hasLostShift(run.day, await zoneOfCity(work, run.city_id));
  const lost = work.db.selectFrom('runs').select('id').where('id', '=', run.id).where(isOffRota);
  if (await lost.executeTakeFirst()) return { driver, rule: 'no_shift' };
  if (roadObstacles(driver).length === 0) return undefined;
  const given = await work.db
    .selectFrom('order_events')
    .select('details')
    .where(isAnyOf('order_id', orderIds))
    .where(sql<boolean>`details ->> 'driver_id' = ${String(driver.id)}`)
    .execute();
  const forced = new Set(given.flatMap(({ details }) => details.rules_passed ?? []));
  const rule = roadObstacles(driver).find((each) => !forced.has(each));
  return rule && { driver, rule };
}

/** To those who can change the route. `why` are keys of `planning.reasons`. */
async function tellPlanners(
  work: Work,
  run: Run,
  kind: 'route_needs_driver' | 'route_needs_planning',
  why: readonly string[],
  driver = '',
): Promise<void> {
  await tellStaff(work, ['runs', 'edit'], async (reading, language) => {
    if (!(await isSeen(reading, 'runs', run.id))) return [];
    const message = translate(language, `plans.${kind}`, {
      driver,
      route: runName(run, language),
      why: why.map((rule) => translate(language, `planning.reasons.${rule}`)).join(', '),
    });
    return [{ kind, message }];
  });
}

/** What an edit since the plan can break, whatever limits the plan was made with. */
const WORTH_TELLING = ['over_capacity', 'time_window', 'shift'];

/** With the times that now hold. `ifBarred` deals with a driver who may no longer go out. */
async function release(
  work: Work,
  runId: number,
  rechecked: Rechecked | null,
  ifBarred: (run: Run, barred: Barred) => Promise<void>,
): Promise<void> {
  const orders = await lockOrdersOn(work, runId);
  const run = await lockOpenRun(work, runId);
  if (run.released_at) return;
  const barred = await barredFrom(work, run, idsOf(orders));
  if (barred) await ifBarred(run, barred);
  if (barred || rechecked?.version !== run.version) return releaseRun(work, run);

  const { starts_at, visits, faults } = rechecked.route;
  if (rechecked.hasSlipped) await replanRun(work, runId, { starts_at, stops: visits }, []);
  const broken = faults.filter((rule) => WORTH_TELLING.includes(rule));
  if (broken.length > 0) await tellPlanners(work, run, 'route_needs_planning', broken);
  await releaseRun(work, rechecked.hasSlipped ? { ...run, starts_at } : run);
}

/** Doing it again changes nothing. */
export function releaseByHand(work: Work, runId: number, rechecked: Rechecked | null): Promise<void> {
  return release(work, runId, rechecked, (_run, { driver, rule }) => {
    throw rule === 'no_shift'
      ? conflict('driver_off_rota', { name: driver.name })
      : notEligible(driver, rule);
  });
}

/** A route that has lost its driver waits on the queue, and one that has lost all its orders ends. */
async function releaseOnItsDay(work: Work, runId: number, rechecked: Rechecked | null): Promise<void> {
  await release(work, runId, rechecked, async (run, { driver, rule }) => {
    await assignRun(work, run.id, null);
    await tellPlanners(work, run, 'route_needs_driver', [rule], driver.name);
  });
  if ((await lockOpenRun(work, runId)).stop_count === 0) await cancelRun(work, runId, {});
}

/** One that is held, or has just been cancelled, does not keep the others back. */
export async function releaseDueRuns(app: App): Promise<void> {
  const due = await app.db
    .selectFrom('runs')
    .select('id')
    .where(sql<boolean>`released_at is null and ended_at is null and release_due_at <= ${app.clock()}`)
    .orderBy('id')
    .execute();
  for (const { id } of due) {
    // A route must reach its driver even if it cannot be timed again.
    const rechecked = await recheckRoute(reading(app, null), id).catch((error: unknown) => {
      log.error({ err: error }, 'A route is released with its stored times');
      return null;
    });
    await transactOnce(app, null, (work) => releaseOnItsDay(work, id, rechecked)).catch(
      (error: unknown) => error instanceof Refusal || ignoreLock(error),
    );
  }
}
