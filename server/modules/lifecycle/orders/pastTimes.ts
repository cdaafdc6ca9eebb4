import { sql } from 'kysely';
import { nth } from '../../../../domain/collections/lists.ts';
import type { PastTimes } from '../../../../domain/reports/pastTimes.ts';
import { json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';

/** For a query on `stops` and their `jobs`. To take goods over from another driver is no pickup. */
export const IS_PICKUP_MADE = sql<boolean>`stops.status = 'done' and jobs.kind = 'pickup' and (jobs.main or not exists (
  select from order_events where order_id = jobs.order_id and job_id = jobs.id and event_type = 'handover_arranged'))`;

/** For a query on `order_events`: a change of status, or a failed attempt that came too late to be one. */
export const IS_MOVE = sql<boolean>`(event_type = 'status_change' or (event_type = 'attempt_failed' and details ->> 'late' is not null))`;

/** Call it before a locked order's times change. Those of an order that has never been collected are of no interest. */
export async function keepPastTimes(work: Work, order: OrderRow): Promise<void> {
  const { id, day, job_at, ready_at, deadline_at, distance } = order;
  const { rows } = await sql<Pick<PastTimes, 'window_start_at' | 'window_end_at' | 'moves' | 'pickups'>>`
    select window_start_at, window_end_at,
      (select count(*) from order_events where order_id = ${id} and ${IS_MOVE}) as moves,
      (select count(*) from stops join jobs on jobs.id = job_id where stops.order_id = ${id} and ${IS_PICKUP_MADE}) as pickups
    from jobs where order_id = ${id} and main and kind = 'pickup'`.execute(work.db);
  const past: PastTimes = { ...nth(rows, 0), day, job_at, ready_at, deadline_at, distance, until: work.now };
  if (past.pickups === 0) return;
  // Times that were changed again before anything happened under them are not kept.
  await sql`update orders set past_times = past_times || ${json(past)}
    where id = ${id} and not past_times @> ${json([{ moves: past.moves }])}`.execute(work.db);
}
