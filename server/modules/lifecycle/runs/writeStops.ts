import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { Change } from './change.ts';

/** Each goes at the end of its run, in the order given. A run's end is looked up once, and not for each stop. */
export async function appendStops(
  change: Change,
  stops: readonly { run_id: number; job: Pick<Job, 'id' | 'order_id'> }[],
): Promise<void> {
  const rows = stops.map(({ run_id, job }, index) => ({
    run_id,
    job_id: job.id,
    order_id: job.order_id,
    sequence: index + 1,
  }));
  await sql`
    with added as (select run_id, job_id, order_id, sequence from ${rowsLike('stops', rows)}),
      ends as materialized (
        select run_id, (select coalesce(max(sequence), 0) from stops where run_id = extended.run_id) as last
        from (select distinct run_id from added) as extended)
    insert into stops (run_id, job_id, order_id, sequence)
    select run_id, job_id, order_id, sequence + last from added join ends using (run_id) order by sequence`.execute(
    change.db,
  );
  for (const { run_id } of stops) change.unsettled.runIds.add(run_id);
}

/** The driver keeps their break when the stop after it goes. */
async function passOnBreak(
  { db }: Change,
  { run_id, sequence, break_seconds }: Record<'run_id' | 'sequence' | 'break_seconds', number>,
): Promise<void> {
  await sql`update stops set break_seconds = break_seconds + ${break_seconds} where id = (select id from stops
    where run_id = ${run_id} and status = 'open' and sequence > ${sequence} order by sequence limit 1)`.execute(
    db,
  );
}

export async function closeStops(
  change: Change,
  jobIds: readonly number[],
  status: 'done' | 'removed',
  at: Instant,
): Promise<void> {
  const closed = await change.db
    .updateTable('stops')
    .set({ status, closed_at: at })
    .where(isAnyOf('job_id', jobIds))
    .where('status', '=', 'open')
    .returning(['run_id', 'sequence', 'break_seconds'])
    .execute();
  for (const stop of closed) {
    change.unsettled.runIds.add(stop.run_id);
    if (status === 'removed' && stop.break_seconds > 0) await passOnBreak(change, stop);
  }
}

/** Gives each run's open stops this order. Done stops are shown as they were made, so their numbers do not matter. */
export async function saveSequence(
  change: Change,
  stops: readonly Pick<RouteStop, 'id' | 'run_id'>[],
): Promise<void> {
  if (stops.length === 0) return;
  await sql`update stops set sequence = placed.sequence
    from unnest(${idsOf(stops)}::int[]) with ordinality as placed (id, sequence)
    where stops.id = placed.id`.execute(change.db);
  for (const { run_id } of stops) change.unsettled.runIds.add(run_id);
}
