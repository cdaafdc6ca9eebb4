import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import { overloadOf } from '../../../../domain/dispatch/loads.ts';
import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import { ref } from '../../../../domain/entities/fields.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { addSeconds, type Instant } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Candidate } from '../../../planning/eligibility.ts';
import { giveRun } from '../../lifecycle/commands/giveRun.ts';
import { declineRun, expireRunOffers, offerRun } from '../../lifecycle/commands/runInvitations.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { IS_OPEN_INVITATION, recordAnswer } from '../../lifecycle/drivers/invitations.ts';
import { moveOrders } from '../../lifecycle/moves/moveOrders.ts';
import { lockOpenRun, lockOrdersOn } from '../../lifecycle/runs/lockRun.ts';
import { openStopsOf } from '../../lifecycle/runs/stops.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { conflict, invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { ignoreLock } from '../../platform/work/pastLocks.ts';
import { asSystem, transactOnce, type Work } from '../../platform/work/work.ts';
import { notEligible, takenBy } from '../matching/assignOrder.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { judgedAt, loadLimitsOf, peakLoadOver, roundDemands, roundObstacles } from './roundRules.ts';

export async function findDriver(work: Work, user_id: number, at?: Instant): Promise<Candidate> {
  await checkReferences(work, { user_id: ref('users') }, { user_id });
  const [driver] = await loadCandidates(work, [user_id], at);
  if (!driver) throw invalid({ user_id: 'not_a_driver' });
  return driver;
}

/** Gives the rules that `force` passes. */
async function judge(
  work: Work,
  driver: Candidate,
  run: Run,
  orders: OrderRow[],
  force?: boolean | null,
): Promise<Obstacle[]> {
  const demands = await roundDemands(work, idsOf(orders));
  const broken = [...new Set(demands.flatMap((demand) => roundObstacles(driver, demand)))];
  if (overloadOf(await peakLoadOver(work, await openStopsOf(work, run.id)), loadLimitsOf(driver)))
    broken.push('capacity');
  const rule = driver.is_active ? !force && broken[0] : 'disabled';
  if (rule) throw notEligible(driver, rule);
  return broken;
}

/** Gives a run that is not yet loaded to a driver, or to none. Returns its orders. */
export async function assignRun(
  work: Work,
  runId: number,
  driverId: number | null,
  force?: boolean | null,
): Promise<OrderRow[]> {
  const all = await lockOrdersOn(work, runId);
  if (driverId) await findDriver(work, driverId).then(() => lockDriver(work, driverId));
  const run = await lockOpenRun(work, runId);
  if (run.user_id === driverId) return all;
  if (run.kind === 'live' || run.done_count > 0) throw conflict('run_loaded');
  if (run.user_id && driverId && !force) throw await takenBy(work, run.user_id);
  const orders = all.filter(({ status }) => status !== 'on_hold');
  const driver = driverId ? await findDriver(work, driverId, judgedAt(work, run)) : null;
  const passed = driver ? await judge(work, driver, run, orders, force) : [];
  const details = { driver_name: driver?.name, ...(passed.length > 0 && { rules_passed: passed }) };
  return giveRun(work, runId, all, driverId, details);
}

/** Gives whether the driver has it. */
export function assignIfEligible(
  work: Work,
  runId: number,
  driverId: number,
  force?: boolean,
): Promise<boolean> {
  return assignRun(work, runId, driverId, force).then(
    () => true,
    (error: unknown) =>
      error instanceof Refusal && error.code === 'not_eligible' ? false : Promise.reject(error),
  );
}

export async function inviteToRun(work: Work, runId: number, driverId: number): Promise<void> {
  const orders = await lockOrdersOn(work, runId);
  const run = await lockOpenRun(work, runId);
  if (run.user_id) throw await takenBy(work, run.user_id);
  if (orders.length === 0) throw conflict('run_empty');
  await judge(work, await findDriver(work, driverId, judgedAt(work, run)), run, orders);
  const { invite_timeout } = await settingsFor(work, run);
  await offerRun(work, runId, driverId, addSeconds(work.now, invite_timeout));
}

/** Answers wait their turn at the run's lock, so the first acceptance wins. Returns the orders that the driver has by it. */
export async function answerRunInvitation(
  work: Work,
  { id, run_id, user_id }: { id: number; run_id: number; user_id: number },
  status: 'accepted' | 'declined',
): Promise<OrderRow[]> {
  const system = asSystem(work);
  const orders = await lockOrdersOn(system, run_id);
  const run: Run = await lockOpenRun(system, run_id);
  const invitation = await work.db
    .selectFrom('invitations')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (status === 'accepted' && run.user_id && run.user_id !== user_id) throw await takenBy(work, run.user_id);
  if (invitation.status === status && (status === 'declined' || run.user_id)) return orders;
  if (status === 'declined') return declineRun(work, run_id, invitation).then(() => []);

  await recordAnswer(work, invitation, status);
  const given = await assignRun(system, run_id, user_id);
  await moveOrders(
    work,
    given
      .filter(({ status }) => status === 'assigned')
      .map((order) => ({ order, to: 'order_arrived', withItsRun: true })),
  );
  return given;
}

/** A run whose invitations have all run out goes back on the queue. */
export async function expireRunInvitations(app: App): Promise<void> {
  const lapsed = await app.db
    .selectFrom('runs')
    .select('id')
    .where(
      sql<boolean>`ended_at is null and status = 'invited' and not exists (select from invitations
        where run_id = runs.id and ${IS_OPEN_INVITATION} and expires_at > ${app.clock()})`,
    )
    .execute();
  for (const { id } of lapsed)
    await transactOnce(app, null, (work) => expireRunOffers(work, id)).catch(ignoreLock);
}
