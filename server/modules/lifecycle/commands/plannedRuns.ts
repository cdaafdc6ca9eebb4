import { sql } from 'kysely';
import { idsOf, valueAt } from '../../../../domain/collections/lists.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { canMove } from '../../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { json, nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvents } from '../events/events.ts';
import { jobsOfAll, mainJob } from '../goods/jobs.ts';
import type { Move } from '../moves/move.ts';
import { moveOrders } from '../moves/moveOrders.ts';
import { changeOrders } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { runDay } from '../runs/release.ts';
import { appendStops } from '../runs/writeStops.ts';

export interface PlannedStop {
  order_id: number;
  kind: 'pickup' | 'delivery';
  ready_at?: Instant | null;
  scheduled_at?: Instant;
  scheduled_metres?: number;
  break_seconds?: number;
}

export interface RunPlan {
  starts_at: Instant;
  /** That of `starts_at`, unless given. */
  day?: string | null;
  stops: PlannedStop[];
}

export type RunHome = Pick<Run, 'city_id' | 'place_id' | 'service_area_id' | 'way_point_id'> &
  Partial<Pick<Run, 'route_alias'>>;

/** Each of a booking's orders has a move of its own. It keeps its policy, for when it leaves the run. */
const toPreOrder = (order: OrderRow): Move => ({
  order,
  to: 'queued',
  alone: true,
  forced: !canMove(order, 'queued'),
  changes: { marketplace: false },
});

/** Takes locked orders, none of them collected, off their planned runs. */
export async function takeOffRuns(work: Work, orders: readonly OrderRow[]): Promise<OrderRow[]> {
  const events = orders.flatMap(({ id: order_id, run_id }) =>
    run_id ? [{ order_id, event_type: 'removed_from_run', details: { run_id } } as const] : [],
  );
  await logEvents(work, events);
  return moveOrders(work, orders.map(toPreOrder));
}

async function addOrders(change: Change, run_id: number, orders: readonly OrderRow[]): Promise<void> {
  if (orders.length === 0) return;
  const ids = idsOf(orders);
  await moveOrders(change, orders.filter(({ status }) => status !== 'queued').map(toPreOrder));
  const jobs = await jobsOfAll(change, ids);
  await appendStops(
    change,
    (['pickup', 'delivery'] as const).flatMap((kind) =>
      ids.map((id) => ({ run_id, job: mainJob(valueAt(jobs, id), kind) })),
    ),
  );
  await changeOrders(change, ids, { run_id });
  await logEvents(
    change,
    ids.map((order_id) => ({ order_id, event_type: 'added_to_run', details: { run_id } })),
  );
}

async function saveSchedule(change: Change, runId: number, stops: readonly PlannedStop[]): Promise<void> {
  const rows = stops.map((stop, index) => ({ ...stop, sequence: index + 1 }));
  await sql`
    update stops set sequence = planned.sequence, ready_at = planned.ready_at, scheduled_at = planned.scheduled_at,
      scheduled_metres = planned.scheduled_metres, break_seconds = coalesce(planned.break_seconds, 0)
    from jsonb_to_recordset(${json(rows)}) as planned (order_id int, kind text, sequence int, ready_at timestamptz,
      scheduled_at timestamptz, scheduled_metres int, break_seconds int)
    where run_id = ${runId} and status = 'open' and stops.order_id = planned.order_id
      and planned.kind = (select kind from jobs where id = job_id)`.execute(change.db);
  change.unsettled.runIds.add(runId);
}

/** Adds these locked, waiting orders to a locked run that is not loaded, and gives all its stops the plan's order and times. */
export function replanRun(
  work: Work,
  runId: number,
  plan: RunPlan,
  added: readonly OrderRow[],
): Promise<void> {
  return changing(work, async (change) => {
    await change.db
      .updateTable('runs')
      .set({
        starts_at: plan.starts_at,
        day: plan.day ?? undefined,
        version: nextVersion,
        updated_at: work.now,
      })
      .where('id', '=', runId)
      .execute();
    await addOrders(change, runId, added);
    await saveSchedule(change, runId, plan.stops);
  });
}

/** A run with no driver, of these locked, waiting orders. */
export async function createPlannedRun(
  work: Work,
  home: RunHome,
  plan: RunPlan,
  orders: readonly OrderRow[],
): Promise<number> {
  const day = await runDay(work, home.city_id, plan.starts_at, plan.day);
  const { id } = await work.db
    .insertInto('runs')
    .values({
      ...home,
      ...day,
      kind: 'planned',
      status: 'created',
      created_at: work.now,
      updated_at: work.now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  await changing(work, async (change) => {
    await addOrders(change, id, orders);
    await saveSchedule(change, id, plan.stops);
  });
  return id;
}
