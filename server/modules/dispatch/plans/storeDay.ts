import type { FastifyRequest } from 'fastify';
import { idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import { isLocked, orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { CommittedPlan, PlannedRun } from '../../../../domain/dispatch/planning.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { cancelRun } from '../../lifecycle/commands/cancelRun.ts';
import { giveRun, leaveBehind } from '../../lifecycle/commands/giveRun.ts';
import { replanRun, takeOffRuns } from '../../lifecycle/commands/plannedRuns.ts';
import { resumePolicies } from '../../lifecycle/commands/resumePolicies.ts';
import { lockOrders } from '../../lifecycle/orders/orderRows.ts';
import { lockOpenRun, lockOrdersOn } from '../../lifecycle/runs/lockRun.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { isRepeat } from '../../platform/routes/idempotency.ts';
import { readingFor } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { assignRun } from '../runs/runDriver.ts';
import { commitInSteps } from './commitInSteps.ts';
import { commitPlan, giveTo, plannedRun, type SeenRoute, seenRoutes, storeNewRoute } from './commitPlan.ts';
import { draftOf } from './draftPlan.ts';
import { type DraftKey, lockUnchanged, saveDraft } from './draftRows.ts';
import { modelOfRoutes, type OpenDay, openAsSeen, outdatedRunIds } from './openDay.ts';
import { IS_WAITING } from './planOrders.ts';
import type { StoredRoute } from './storedRoutes.ts';

const lockedOrdersOf = async (work: Work, route: SeenRoute): Promise<OrderRow[]> => [
  ...(await lockOrders(work, idsOf(route.orders))).values(),
];

async function rework(work: Work, runId: number, route: SeenRoute): Promise<PlannedRun> {
  const { user_id } = await lockOpenRun(work, runId);
  const added = (await lockedOrdersOf(work, route)).filter(({ run_id }) => run_id !== runId);
  await replanRun(work, runId, { ...route, stops: route.visits }, added);
  if (user_id) await giveRun(work, runId, [...(await lockOrders(work, idsOf(added))).values()], user_id, {});
  else await giveTo(work, runId, route);
  return plannedRun(work, runId, route);
}

/** An order on hold is no part of the plan. The driver lets go first, as they may be wanted for another route. */
async function clear(work: Work, { id, user_id }: StoredRoute, route?: SeenRoute): Promise<void> {
  for (const order of await lockOrdersOn(work, id))
    if (order.status === 'on_hold') await leaveBehind(work, order);
  if (!route) await cancelRun(work, id, {});
  else if (user_id !== route.user_id) await assignRun(work, id, null);
}

/** Orders pass between the stored routes, so these change together or not at all. */
async function reworkStored(
  work: Work,
  day: OpenDay,
  routes: readonly SeenRoute[],
  runIds: number[],
): Promise<PlannedRun[]> {
  const stored = day.runs.filter(({ id }) => runIds.includes(id));
  const seen = keyedById(day.facts.orders);
  const ids = new Set([...stored.flatMap(orderIdsOn), ...routes.flatMap(({ orders }) => idsOf(orders))]);
  const orders = [...(await lockOrders(work, [...ids])).values()];
  if (orders.length < ids.size || orders.some(({ id, version }) => version !== valueAt(seen, id).version))
    throw conflict('plan_changed');
  for (const { id, version } of stored)
    if ((await lockOpenRun(work, id)).version !== version) throw conflict('plan_changed');

  const homes = new Map(
    routes.flatMap(({ orders, run_id }) => orders.map(({ id }) => [id, run_id] as const)),
  );
  await takeOffRuns(
    work,
    orders.filter(({ id, run_id }) => run_id && run_id !== homes.get(id)),
  );
  for (const run of stored)
    await clear(
      work,
      run,
      routes.find(({ run_id }) => run_id === run.id),
    );
  const runs: PlannedRun[] = [];
  for (const route of routes)
    runs.push(
      route.run_id
        ? await rework(work, route.run_id, route)
        : await storeNewRoute(work, day.facts.depot, route, await lockedOrdersOf(work, route)),
    );
  await resumePolicies(
    work,
    [...ids].filter((id) => !homes.has(id)),
  );
  return runs;
}

/** A stored route that is locked, and that the draft has not changed, stays to the minute as it is. */
function touchedRunIds({ routes, runs, facts }: OpenDay): number[] {
  const isLeftAlone = ({ id, visits, user_id }: OpenDay['runs'][number]): boolean =>
    routes.some((route) => {
      const driverId =
        facts.crew.find(({ shift_id }) => shift_id && shift_id === route.shift_id)?.user_id ?? route.user_id;
      const isSame = `${orderIdsOn(route)}` === `${orderIdsOn({ visits })}` && (driverId ?? null) === user_id;
      return route.run_id === id && isLocked(route) && isSame;
    });
  return idsOf(runs.filter((run) => !isLeftAlone(run)));
}

async function commitDraft(request: FastifyRequest, key: DraftKey, stamp: string): Promise<CommittedPlan> {
  const reading = readingFor(request);
  const day = await openAsSeen(reading, key, stamp);
  const timed = draftOf(await modelOfRoutes(reading, day), day.routes);
  const outdated = outdatedRunIds(day, timed.routes);
  if (!day.row?.state && outdated.length === 0) throw conflict('no_draft');
  const version = day.row?.version ?? 0;
  const { terms, depot, orders } = day.facts;

  const runIds = day.row?.state ? [...touchedRunIds(day), ...outdated] : outdated;
  const all = seenRoutes(timed, true);
  const stored = new Set(idsOf(orders.filter(({ run_id }) => run_id)));
  const isNew = (route: SeenRoute): boolean =>
    !route.run_id && route.orders.every(({ id }) => !stored.has(id));
  const reworked = all.filter((route) => (route.run_id ? runIds.includes(route.run_id) : !isNew(route)));

  async function commit(work: Work, some: SeenRoute[], isFirst: boolean): Promise<CommittedPlan> {
    await lockUnchanged(work, key, version);
    const runs = isFirst ? await reworkStored(work, day, reworked, runIds) : [];
    const made = await commitPlan(work, depot, IS_WAITING, some);
    return { ...made, runs: [...runs, ...made.runs] };
  }
  return commitInSteps(request, all.filter(isNew), commit, async (committed, work) => {
    await saveDraft(work, key, version, { ...terms, use_estimate: false }, null);
    return committed;
  });
}

/** Makes the day's routes what its draft shows, and ends the draft. */
export async function storeDay(
  request: FastifyRequest,
  key: DraftKey,
  stamp: string,
): Promise<CommittedPlan> {
  // The draft is gone by the time that a repeat comes, and may go while the other half of a double click reads it.
  const firstReply = (): Promise<CommittedPlan> =>
    act(request, () => Promise.reject(conflict('plan_changed')));
  if (await isRepeat(request)) return firstReply();
  return commitDraft(request, key, stamp).catch(async (error: unknown) => {
    if (!(await isRepeat(request))) throw error;
    return firstReply();
  });
}
