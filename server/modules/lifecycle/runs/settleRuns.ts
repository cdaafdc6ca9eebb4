import { sql } from 'kysely';
import { groupBy, idsOf } from '../../../../domain/collections/lists.ts';
import { OPEN_RUN_STATUSES, runStatusOf } from '../../../../domain/dispatch/runStatus.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import { hasEnded, hasReached, isToCollect } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';
import { IS_OPEN_INVITATION } from '../drivers/invitations.ts';
import { markReleased } from './release.ts';
import { retimeRoutes } from './retimeRoutes.ts';

/** These runs, and any that these orders have stops on. */
export interface Unsettled {
  runIds: Set<number>;
  orderIds: Set<number>;
}

export interface SettlingCause {
  /** A driver took a step towards collecting an order, which leaves the stops in their sequence. */
  isCollecting?: boolean;
}

type OpenRun = Run & { isOffered: boolean };
type RunProgress = Pick<
  Run,
  'id' | 'status' | 'stop_count' | 'done_count' | 'company_ids' | 'started_at' | 'ended_at'
>;

interface CountedStop {
  run_id: number;
  status: string;
  order_status: OrderStatus;
  company_id: number;
}

function lockUnsettled({ db }: Work, { runIds, orderIds }: Unsettled): Promise<OpenRun[]> {
  const ofOrders = sql`array(select run_id from stops where ${isAnyOf('order_id', [...orderIds])})`;
  return db
    .selectFrom('runs')
    .selectAll()
    .select(
      sql<boolean>`exists (select from invitations where run_id = runs.id and ${IS_OPEN_INVITATION})`.as(
        'isOffered',
      ),
    )
    .where(sql<boolean>`id = any(${[...runIds]}::int[] || ${ofOrders})`)
    .where('ended_at', 'is', null)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
}

function countedStops({ db }: Work, runs: readonly OpenRun[]): Promise<CountedStop[]> {
  return db
    .selectFrom('stops')
    .innerJoin('orders', 'orders.id', 'stops.order_id')
    .select(['stops.run_id', 'stops.status', 'orders.status as order_status', 'orders.company_id'])
    .where(isAnyOf('stops.run_id', idsOf(runs)))
    .where('stops.status', '!=', 'removed')
    .execute();
}

function progressOf(run: OpenRun, stops: readonly CountedStop[], now: Instant): RunProgress {
  const isLive = run.kind === 'live';
  const doneStops = stops.filter((stop) => stop.status === 'done').length;
  // A planned run is under the roof while it loads. A live one is on the road once its driver sets off.
  const leavingStep = isLive ? 'pickup_started' : 'delivery_started';
  const hasSetOff = stops.some((stop) => hasReached(stop.order_status, leavingStep));
  const hasLeft = run.started_at !== null || (run.released_at !== null && hasSetOff);
  const facts = { isLive, hasLeft, doneStops, openStops: stops.length - doneStops };
  const status = runStatusOf({ ...facts, hasDriver: run.user_id !== null, hasOpenInvitation: run.isOffered });
  return {
    id: run.id,
    status,
    stop_count: stops.length,
    done_count: doneStops,
    company_ids: [...new Set([...run.company_ids, ...stops.map((stop) => stop.company_id)])],
    started_at: run.started_at ?? (hasLeft ? now : null),
    ended_at: OPEN_RUN_STATUSES.includes(status) ? null : now,
  };
}

/** Work that has begun, by a forced status or a step made with no signal, must be on its driver's phone. */
const isBegun = ({ order_status }: CountedStop): boolean =>
  hasReached(order_status, 'pickup_started') && !hasEnded(order_status);

const differs = (run: OpenRun, progress: RunProgress): boolean =>
  (['status', 'stop_count', 'done_count'] as const).some((name) => run[name] !== progress[name]);

async function saveProgress({ db, now }: Work, runs: readonly RunProgress[]): Promise<void> {
  if (runs.length === 0) return;
  await sql`
    update runs set status = settled.status, stop_count = settled.stop_count, done_count = settled.done_count,
      company_ids = settled.company_ids, started_at = settled.started_at, ended_at = settled.ended_at,
      version = runs.version + 1, updated_at = ${now}
    from ${rowsLike('runs', runs)} as settled
    where runs.id = settled.id and ${isAnyOf('runs.id', idsOf(runs))}`.execute(db);
}

/** Brings each run's status, counts and ETAs into line with its stops. A run that has ended stays as it ended. */
export async function settleRuns(
  work: Work,
  unsettled: Unsettled,
  { isCollecting }: SettlingCause,
): Promise<void> {
  if (unsettled.runIds.size + unsettled.orderIds.size === 0) return;
  const runs = await lockUnsettled(work, unsettled);
  if (runs.length === 0) return;

  const stopsByRun = groupBy(await countedStops(work, runs), (stop) => stop.run_id);
  const changed: RunProgress[] = [];
  const driverIds = new Set<number>();
  for (const run of runs) {
    const stops = stopsByRun.get(run.id) ?? [];
    if (!run.released_at && stops.some(isBegun)) {
      await markReleased(work, run.id);
      run.released_at = work.now;
    }
    const progress = progressOf(run, stops, work.now);
    if (differs(run, progress)) changed.push(progress);
    // Loading is one visit of several steps a parcel, so the whole route is timed once, after the last.
    const isLoading =
      isCollecting && run.kind === 'planned' && stops.some((stop) => isToCollect(stop.order_status));
    if (run.user_id && run.released_at && (progress.started_at || !isLoading)) driverIds.add(run.user_id);
    work.announce('runs', run.id);
  }
  await saveProgress(work, changed);
  await retimeRoutes(work, [...driverIds]);
}
