import { sql } from 'kysely';
import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import { ref } from '../../../../domain/entities/fields.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { isAnyOf, nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { type Candidate, obstacles } from '../../../planning/eligibility.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import {
  IS_OPEN_INVITATION,
  recordAnswer,
  withdrawInvitations,
} from '../../lifecycle/drivers/invitations.ts';
import { jobsOf, pendingJobs, releaseJobs } from '../../lifecycle/goods/jobs.ts';
import { moveRunOrders } from '../../lifecycle/moves/moveOrder.ts';
import { saveOrder } from '../../lifecycle/orders/orderRows.ts';
import { lockOpenRun, lockOrdersOn } from '../../lifecycle/runs/lockRun.ts';
import { settleRun } from '../../lifecycle/runs/settleRun.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { conflict, invalid, Refusal } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { asSystem, transact, type Work } from '../../platform/work/work.ts';
import { takenBy } from '../matching/assignOrder.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { loadWaitingOrders } from '../matching/waitingOrders.ts';

export async function findDriver(work: Work, user_id: number): Promise<Candidate> {
  await checkReferences(work, { user_id: ref('users') }, { user_id });
  const [driver] = await loadCandidates(work, [user_id]);
  if (!driver) throw invalid({ user_id: 'not_a_driver' });
  return driver;
}

/** The limit of orders for a driver is live dispatch's, and a round may be given out before its driver's shift. */
const NOT_FOR_ROUNDS: Obstacle[] = ['order_limit', 'single', 'clocked_out'];

/** Gives the rules that `force` passes. */
async function judge(
  work: Work,
  driver: Candidate,
  orders: OrderRow[],
  force?: boolean | null,
): Promise<Obstacle[]> {
  const demands = await loadWaitingOrders(
    work,
    isAnyOf(
      'id',
      orders.map(({ id }) => id),
    ),
  );
  const weight = orders.reduce((sum, order) => sum + (order.weight ?? 0), 0);
  const all = demands.flatMap(({ demand }) => obstacles({ ...driver, load: 0 }, { ...demand, weight }));
  const broken = [...new Set(all)].filter((rule) => !NOT_FOR_ROUNDS.includes(rule));
  const rule = driver.is_active ? !force && broken[0] : 'disabled';
  if (rule) throw new Refusal(409, 'not_eligible', { driver: driver.name }, { user_id: `obstacle_${rule}` });
  return broken;
}

/** An order on hold goes with no driver, so it leaves the run. */
async function leaveBehind(work: Work, order: OrderRow): Promise<void> {
  await releaseJobs(work, pendingJobs(await jobsOf(work, order.id), 'pickup', 'delivery'), 'pending');
  await saveOrder(work, order.id, { run_id: null, user_id: null, status_before_hold: 'queued' });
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
  const driver = driverId ? await findDriver(work, driverId) : null;
  const passed = driver ? await judge(work, driver, orders, force) : [];
  for (const held of all.filter(({ status }) => status === 'on_hold')) await leaveBehind(work, held);
  await withdrawInvitations(work, { run_id: runId });
  await work.db
    .updateTable('runs')
    .set({ user_id: driverId, version: nextVersion })
    .where('id', '=', runId)
    .execute();
  await work.db
    .updateTable('jobs')
    .set({ user_id: driverId })
    .where(sql<boolean>`id in (select job_id from stops where run_id = ${runId} and status = 'open')`)
    .execute();
  const details = { driver_name: driver?.name, ...(passed.length > 0 && { rules_passed: passed }) };
  await moveRunOrders(work, orders, driverId ? 'assigned' : 'queued', { driverId, runId, details });
  return orders;
}

export async function inviteToRun(work: Work, runId: number, driverId: number): Promise<void> {
  const orders = await lockOrdersOn(work, runId);
  const run = await lockOpenRun(work, runId);
  if (run.user_id) throw await takenBy(work, run.user_id);
  if (orders.length === 0) throw conflict('run_empty');
  await judge(work, await findDriver(work, driverId), orders);
  await withdrawInvitations(work, { run_id: runId, user_id: driverId });
  const { invite_timeout } = await settingsFor(work, run);
  const { id } = await work.db
    .insertInto('invitations')
    .values({
      run_id: runId,
      user_id: driverId,
      created_at: work.now,
      expires_at: addSeconds(work.now, invite_timeout),
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  work.announce('invitations', id);
  await settleRun(work, runId);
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
  await recordAnswer(work, invitation, status);
  if (status === 'declined') return settleRun(work, run_id).then(() => []);
  await assignRun(system, run_id, user_id);
  const given = await lockOrdersOn(system, run_id);
  await moveRunOrders(work, given, 'order_arrived', { driverId: user_id, runId: run_id });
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
  for (const { id } of lapsed) {
    await transact(app, null, async (work) => {
      const closed = await work.db
        .updateTable('invitations')
        .set({ status: 'expired' })
        .where(sql<boolean>`run_id = ${id} and ${IS_OPEN_INVITATION} and expires_at <= ${work.now}`)
        .returning('id')
        .execute();
      for (const invitation of closed) work.announce('invitations', invitation.id);
      await settleRun(work, id);
    });
  }
}
