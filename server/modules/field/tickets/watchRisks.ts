import { sql } from 'kysely';
import { speedOf } from '../../../../domain/geo/travel.ts';
import { RISKS, SILENT_MINUTES } from '../../../../domain/orders/risks.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { nextVersion } from '../../../db/expressions.ts';
import { arrivalTimes } from '../../../planning/routeTiming.ts';
import { loadRoundDrivers } from '../../dispatch/matching/loadRound.ts';
import { queueMessages } from '../../lifecycle/events/queueMessages.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import { IS_IN_HAND } from '../../lifecycle/orders/todaysOrders.ts';
import { updateRisks } from '../../lifecycle/orders/updateRisks.ts';
import type { App } from '../../platform/work/app.ts';
import { type Reading, reading, transact, type Work } from '../../platform/work/work.ts';

/** Drivers with accepted work who should have reached their next stop a while ago, going by when we last heard of them. */
async function silentDriverIds(reading: Reading): Promise<number[]> {
  const overdue = addMinutes(reading.now, -SILENT_MINUTES);
  const { rows } = await sql<{ id: number; heard_at: string }>`
    select orders.user_id as id, greatest(max(status_at), max(recorded_at)) as heard_at
    from orders left join driver_states on driver_states.user_id = orders.user_id
    where ${IS_IN_HAND} and orders.user_id is not null and status not in ('assigned', 'on_hold')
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
