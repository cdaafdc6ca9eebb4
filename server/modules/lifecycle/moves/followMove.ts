import { sql } from 'kysely';
import { idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { DetailsOf } from '../../../../domain/orders/events.ts';
import { hasReached, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logEvent } from '../events/events.ts';
import { carriersOf, handParcels, siteHolder } from '../goods/custody.ts';
import { pendingDepotLegs, pendingWaysBack } from '../goods/depotLeg.ts';
import { jobsOf, jobsOfAll, mainJob, pendingHandovers, pendingJobs } from '../goods/jobs.ts';
import { noteLeftAtDepot, wasScannedIn } from '../goods/leftAtDepot.ts';
import { sendGoodsBack } from '../goods/sendGoodsBack.ts';
import { releaseJobs } from '../goods/writeJobs.ts';
import type { Change } from '../runs/change.ts';
import { closeStops } from '../runs/writeStops.ts';
import { catchUp } from './catchUp.ts';
import type { CheckedMove } from './move.ts';
import { ordersOf } from './move.ts';

// What a new status means for an order's jobs, stops and parcels. Each step looks at how things stand and
// not at the status before, so a forced move that skips steps, or goes back, leaves them right as well.

/** The legs that were added to bring the goods on. A driver who is to fetch them and take them back still does. */
const onwardLegs = (order: OrderRow, jobs: readonly Job[]): Job[] => [
  ...pendingDepotLegs(order, jobs),
  ...(pendingWaysBack(order, jobs).length > 0 ? [] : pendingHandovers(jobs)),
];

async function startOver(change: Change, orders: readonly OrderRow[]): Promise<void> {
  if (orders.length === 0) return;
  const jobs = await jobsOfAll(change, idsOf(orders));
  const addedLegs = orders.flatMap((order) => onwardLegs(order, valueAt(jobs, order.id)));
  await releaseJobs(change, addedLegs, 'cancelled');
  await releaseJobs(
    change,
    [...jobs.values()].flat().filter(({ main }) => main),
    'pending',
  );

  const carriers = await carriersOf(change, idsOf(orders));
  const atSite = idsOf(orders).filter((id) => !carriers.has(id));
  await handParcels(
    change,
    atSite.map((id) => ({ order_id: id, ...siteHolder(mainJob(valueAt(jobs, id), 'pickup').place_id) })),
  );
  if (carriers.size > 0) await sendGoodsBack(change, orders);
}

async function callOff(change: Change, orders: readonly OrderRow[]): Promise<void> {
  if (orders.length === 0) return;
  const jobs = await jobsOfAll(change, idsOf(orders));
  const unwanted = orders.flatMap((order) => {
    const own = valueAt(jobs, order.id);
    return [...onwardLegs(order, own), ...pendingJobs(own, 'pickup', 'delivery').filter(({ main }) => main)];
  });
  await releaseJobs(change, unwanted, 'cancelled');
  await sendGoodsBack(change, orders);
  for (const { id, ended_at } of orders)
    if (!ended_at && wasScannedIn(valueAt(jobs, id))) await noteLeftAtDepot(change, id, valueAt(jobs, id));
}

export async function failAttempt(
  change: Change,
  { order, at }: Pick<CheckedMove, 'order' | 'at'>,
  details: DetailsOf<'attempt_failed'> = {},
): Promise<void> {
  const delivery = mainJob(await jobsOf(change, order.id), 'delivery');
  await change.db
    .updateTable('jobs')
    .set({ attempts: sql`attempts + 1` })
    .where('id', '=', delivery.id)
    .execute();
  await logEvent(change, order.id, {
    event_type: 'attempt_failed',
    job_id: delivery.id,
    occurred_at: at,
    details,
  });
  await sendGoodsBack(change, [order]);
  await closeStops(change, [delivery.id], 'done', at);
}

/** It has had no driver and no run since it last started over, so its jobs are as they should be. */
export const staysWaiting = ({ order, to }: CheckedMove): boolean =>
  isWaiting(to) && isWaiting(order.status) && order.run_id === null;

const isFailedAttempt = ({ order, to }: CheckedMove): boolean =>
  to === 'on_hold' && order.status === 'delivery_arrived';

/** Gives a function that tells which run an order is on afterwards. */
export async function followMoves(
  change: Change,
  all: readonly CheckedMove[],
): Promise<(move: CheckedMove) => number | null> {
  const moves = all.filter((move) => !move.withItsRun && !staysWaiting(move));
  await startOver(change, ordersOf(moves.filter(({ to }) => isWaiting(to))));
  await callOff(change, ordersOf(moves.filter(({ to }) => to === 'order_cancelled' || to === 'archived')));
  for (const move of moves.filter(isFailedAttempt)) await failAttempt(change, move);
  const runIds = await catchUp(
    change,
    moves.filter(({ to }) => hasReached(to, 'assigned')),
  );

  return ({ order, to, withItsRun }) => {
    const isPlacedAfresh = !withItsRun && (isWaiting(to) || hasReached(to, 'assigned'));
    return isPlacedAfresh ? (runIds.get(order.id) ?? null) : order.run_id;
  };
}
