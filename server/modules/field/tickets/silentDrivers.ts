import { sql } from 'kysely';
import { idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { Ticket } from '../../../../domain/entities/ticket.ts';
import { SILENT_MINUTES } from '../../../../domain/orders/risks.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { RoundDriver } from '../../../planning/rounds/model.ts';
import { arrivalTimes } from '../../../planning/routeTiming.ts';
import { loadRoundDrivers } from '../../dispatch/matching/loadRound.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { freeAt, startFrom } from '../../lifecycle/drivers/whereabouts.ts';
import { raiseTicket } from '../../lifecycle/events/raiseTicket.ts';
import { IS_IN_HAND } from '../../lifecycle/orders/todaysOrders.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

/** Drivers with accepted work or goods who should have reached their next stop a while ago, going by when we last heard of them. */
export async function overdueDrivers(reading: Reading): Promise<RoundDriver[]> {
  const overdue = addMinutes(reading.now, -SILENT_MINUTES);
  const { rows } = await sql<{ id: number; heard_at: string }>`
    select busy.user_id as id, greatest(max(status_at), max(recorded_at)) as heard_at
    from (
      select user_id, status_at from orders
      where ${IS_IN_HAND} and user_id is not null and ended_at is null and status not in ('assigned', 'on_hold')
      union all
      select user_id, (select status_at from orders where id = held.order_id)
      from runs cross join lateral (select order_id from parcels where holder_user_id = runs.user_id offset 0) as held
      where ended_at is null
    ) as busy left join driver_states on driver_states.user_id = busy.user_id
    group by busy.user_id having greatest(max(status_at), max(recorded_at)) <= ${overdue}`.execute(
    reading.db,
  );
  if (rows.length === 0) return [];
  const heardAt = new Map(rows.map(({ id, heard_at }) => [id, heard_at]));
  const drivers = await loadRoundDrivers(reading, [...heardAt.keys()]);
  const travelIn = await loadTravel(reading);
  return drivers.filter((driver) => {
    const start = {
      ...startFrom(travelIn, driver),
      at: freeAt(driver, heardAt.get(driver.id) ?? reading.now),
    };
    const [expected] = arrivalTimes(start, driver.route.slice(0, 1));
    return expected !== undefined && expected <= overdue;
  });
}

/** The offset keeps it a look-up for one driver, where the planner would read every parcel. */
const HOLDS_GOODS = sql<boolean>`exists (select from parcels where holder_user_id = driver_states.user_id offset 0)`;

/** Whatever the office does to their orders, a driver stays silent until they are heard from or have nothing left. */
async function endSilences({ db }: Work, stillOverdue: readonly number[]): Promise<void> {
  const isHeard = sql`recorded_at > silent_since
    or exists (select from order_events where actor_id = driver_states.user_id and occurred_at > silent_since offset 0)`;
  const hasWork = sql`exists (select from orders where ${IS_IN_HAND} and user_id = driver_states.user_id and ended_at is null)`;
  await sql`
    update driver_states set silent_since = null where user_id in (
      select user_id from driver_states where silent_since is not null and user_id <> all(${stillOverdue}::int[])
        and (${isHeard} or not (${HOLDS_GOODS} or ${hasWork}))
      for no key update skip locked)`.execute(db);
}

async function beginSilences(work: Work, overdue: readonly RoundDriver[]): Promise<void> {
  for (const { id, route } of overdue.filter(({ is_silent }) => !is_silent)) {
    const { rows } = await sql`
      update driver_states set silent_since = ${addMinutes(work.now, -SILENT_MINUTES)}
      where user_id in (select user_id from driver_states where user_id = ${id} and silent_since is null for no key update skip locked)
      returning user_id`.execute(work.db);
    const text = [...new Set(route.map(({ order_number }) => order_number))].join(', ');
    if (rows.length > 0)
      await raiseTicket(work, 'driver_silent', nth(route, 0).order_id, { text, driverId: id });
  }
}

/** Raises one ticket for each driver who has fallen silent, and gives all who are. */
export async function watchSilence(work: Work, overdue: readonly RoundDriver[]): Promise<number[]> {
  await endSilences(work, idsOf(overdue));
  await beginSilences(work, overdue);
  const silent = work.db.selectFrom('driver_states').select('user_id').where('silent_since', 'is not', null);
  return (await silent.execute()).map(({ user_id }) => user_id);
}

/** The ticket is all that reminds anyone of those parcels. */
export async function refuseLeavingGoods({ db }: Work, { kind, status, driver_id }: Ticket): Promise<void> {
  if (kind !== 'driver_silent' || status !== 'open') return;
  const silentWithGoods = await db
    .selectFrom('driver_states')
    .select('user_id')
    .where('user_id', '=', driver_id)
    .where('silent_since', 'is not', null)
    .where(HOLDS_GOODS)
    .executeTakeFirst();
  if (silentWithGoods) throw conflict('silent_with_goods');
}
