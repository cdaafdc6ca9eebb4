import { sql } from 'kysely';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { RUNS_IN_TURN } from './stops.ts';

/** A driver who makes for a stop out of turn has made it the next of its run. Loading at the run's own site has no turns. */
export async function makeNext({ db }: Work, order: OrderRow, to: OrderStatus): Promise<void> {
  const kind = /^(pickup|delivery)_(started|arrived)$/.exec(to)?.[1];
  if (!kind || !order.run_id) return;
  await sql`
    update stops set sequence = (select min(sequence) - 1 from stops as others where run_id = stops.run_id)
    where order_id = ${order.id} and status = 'open'
      and exists (select from jobs where id = job_id and jobs.kind = ${kind} and (jobs.kind = 'delivery'
        or not exists (select from runs where id = stops.run_id and runs.kind = 'planned' and runs.place_id = jobs.place_id)))
      and exists (select from stops as earlier where run_id = stops.run_id and status = 'open' and sequence < stops.sequence
        and (select status from orders where id = earlier.order_id) not in (
          (select kind from jobs where id = earlier.job_id) || '_started',
          (select kind from jobs where id = earlier.job_id) || '_arrived'))`.execute(db);
}

/** A break that is taken counts against the next that the driver's route has planned. */
export async function spendBreak(work: Work, driverId: number, minutes: number): Promise<void> {
  await sql`
    update stops set break_seconds = greatest(0, break_seconds - ${60 * minutes}) where id = (
      select stops.id from runs join stops on run_id = runs.id
      where user_id = ${driverId} and ended_at is null and release_due_at <= ${work.now} and stops.status = 'open' and break_seconds > 0
      order by ${RUNS_IN_TURN}, sequence limit 1)`.execute(work.db);
}
