import { sql } from 'kysely';
import { secondsFor, speedOf } from '../../../../domain/geo/travel.ts';
import { RISKS, type Risk, SILENT_MINUTES, UNACCEPTED_MINUTES } from '../../../../domain/orders/risks.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { arrivalTimes } from '../../../planning/routeTiming.ts';
import { loadRoundDrivers } from '../../dispatch/matching/loadRound.ts';
import { queueMessages } from '../../lifecycle/events/queueMessages.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import type { App } from '../../platform/work/app.ts';
import { type Reading, reading, transact, type Work } from '../../platform/work/work.ts';

/** So that a flood of late orders never holds the store for long. The rest follow in the next turns. */
const CHANGES_A_TURN = 200;
/** In km/h. No driver in a town beats it, so an order that it cannot save is surely late. */
const QUICKEST_SPEED = 45;

/** Drivers with accepted work who should have reached their next stop a while ago, going by when we last heard of them. */
async function silentDriverIds(reading: Reading): Promise<number[]> {
  const overdue = addMinutes(reading.now, -SILENT_MINUTES);
  const { rows } = await sql<{ id: number; heard_at: string }>`
    select orders.user_id as id, greatest(max(status_at), max(recorded_at)) as heard_at
    from orders left join driver_states on driver_states.user_id = orders.user_id
    where live and orders.user_id is not null and status not in ('assigned', 'on_hold')
    group by orders.user_id having greatest(max(status_at), max(recorded_at)) <= ${overdue}`.execute(
    reading.db,
  );
  if (rows.length === 0) return [];
  const heardAt = new Map(rows.map(({ id, heard_at }) => [id, heard_at]));
  const drivers = await loadRoundDrivers(reading, [...heardAt.keys()]);
  return drivers
    .filter((driver) => {
      const start = {
        location: driver.location,
        at: heardAt.get(driver.id) ?? reading.now,
        speed: speedOf(driver),
      };
      const [expected] = arrivalTimes(start, driver.route.slice(0, 1));
      return expected !== undefined && expected <= overdue;
    })
    .map(({ id }) => id);
}

/** A pre-order is not late while it waits for its flush, nor is a planned route unaccepted while it waits to be loaded. */
async function updateRisks(
  work: Work,
  silent: number[],
): Promise<{ id: number; risks: Risk[]; before: Risk[] }[]> {
  // An order with no driver has no ETA. At best one would collect it this moment.
  const soonest = sql`case when user_id is null
    then ${work.now}::timestamptz + interval '1 second' * distance * ${secondsFor(1000, QUICKEST_SPEED) / 1000}::float8 end`;
  const hasNobodyLeftToAsk = sql`dispatch_round > 0 and dispatch_at <= ${addMinutes(work.now, -UNACCEPTED_MINUTES)}`;
  const { rows } = await sql<{ id: number; risks: Risk[]; before: Risk[] }>`
    with judged as (
      select id, risks as before, array_remove(array[
        case when ended_at is null and status <> 'queued' and greatest(eta_at, ${work.now}, ${soonest}) > deadline_at then 'late' end,
        case when status = 'dispatching' and (dispatch_at is null or ${hasNobodyLeftToAsk}) then 'no_driver_found' end,
        case when status = 'assigned' and status_at <= ${addMinutes(work.now, -UNACCEPTED_MINUTES)}
          and run_id in (select id from runs where ended_at is null and kind = 'live') then 'unaccepted' end,
        case when user_id = any(${silent}) then 'driver_silent' end], null) as risks
      from orders where live
    ), changed as (
      select judged.* from judged join orders using (id) where judged.risks <> before
      limit ${sql.lit(CHANGES_A_TURN)} for no key update of orders skip locked
    )
    update orders set risks = changed.risks from changed where orders.id = changed.id
    returning orders.id, changed.risks, changed.before`.execute(work.db);
  return rows;
}

/** A ticket that nobody has taken goes when its cause does, so the list holds only what still needs a person. */
async function closeSettledTickets(work: Work): Promise<void> {
  const closed = await work.db
    .updateTable('tickets')
    .set({ status: 'closed', version: nextVersion, updated_at: work.now })
    .where('status', '=', 'open')
    .where('owner_id', 'is', null)
    .where('kind', 'in', RISKS)
    .where(
      sql<boolean>`case kind
        when 'driver_silent' then not exists (select from orders where live and user_id = driver_id and kind = any(risks))
        else not exists (select from orders where id = order_id and kind = any(risks)) end`,
    )
    .returning('id')
    .execute();
  for (const { id } of closed) work.announce('tickets', id);
}

/** Keeps each live order's `risks` true, and raises a ticket for each new one. A risk is no edit, so the version stays. */
export async function watchRisks(app: App): Promise<void> {
  const silent = await silentDriverIds(reading(app, null));
  await transact(app, null, async (work) => {
    for (const { id, risks, before } of await updateRisks(work, silent)) {
      work.announce('orders', id);
      for (const risk of risks.filter((each) => !before.includes(each))) await raiseTicket(work, risk, id);
      if (risks.includes('late') && !before.includes('late'))
        await queueMessages(work, 'running_late', sql`orders.id = ${id}`);
    }
    await closeSettledTickets(work);
  });
}
