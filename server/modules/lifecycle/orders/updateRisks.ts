import { sql } from 'kysely';
import { secondsFor } from '../../../../domain/geo/travel.ts';
import type { Risk } from '../../../../domain/orders/risks.ts';
import { QUICKEST_SPEED, UNACCEPTED_MINUTES } from '../../../../domain/orders/risks.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { Work } from '../../platform/work/work.ts';
import { isTodaysOrder } from './todaysOrders.ts';

/** So that a flood of late orders never holds the store for long. The rest follow in the next turns. */
const CHANGES_A_TURN = 200;

/** A pre-order is not late while it waits for its flush, nor is a planned route unaccepted while it waits to be loaded. */
export async function updateRisks(
  work: Work,
  silent: number[],
): Promise<{ id: number; risks: Risk[]; before: Risk[] }[]> {
  // An order with no driver has no ETA. At best one would collect it this moment.
  const soonest = sql`case when user_id is null
    then ${work.now}::timestamptz + interval '1 second' * distance * ${secondsFor(1000, QUICKEST_SPEED) / 1000}::float8 end`;
  const hasNobodyLeftToAsk = sql`dispatch_round > 0 and dispatch_at <= ${addMinutes(work.now, -UNACCEPTED_MINUTES)}`;
  const { rows } = await sql<{ id: number; risks: Risk[]; before: Risk[] }>`
    with judged as materialized (
      select id, risks as before, array_remove(array[
        case when ended_at is null and status <> 'queued' and greatest(eta_at, ${work.now}, ${soonest}) > deadline_at then 'late' end,
        case when status = 'dispatching' and (dispatch_at is null or ${hasNobodyLeftToAsk}) then 'no_driver_found' end,
        case when status = 'assigned' and status_at <= ${addMinutes(work.now, -UNACCEPTED_MINUTES)}
          and run_id in (select id from runs where ended_at is null and kind = 'live') then 'unaccepted' end,
        case when user_id = any(${silent}) then 'driver_silent' end], null) as risks
      from orders where ${isTodaysOrder(work)}
    ), changed as (
      select judged.* from judged
      cross join lateral (select from orders where id = judged.id for no key update skip locked) as free
      where judged.risks <> before limit ${sql.lit(CHANGES_A_TURN)}
    )
    update orders set risks = changed.risks from changed where orders.id = changed.id
      and orders.id = any(array(select id from changed))
    returning orders.id, changed.risks, changed.before`.execute(work.db);
  return rows;
}
