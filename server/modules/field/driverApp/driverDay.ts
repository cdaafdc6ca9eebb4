import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { CarriedOrder, DriverDay } from '../../../../domain/field/driverDay.ts';
import type { DriverOrder } from '../../../../domain/orders/parts.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import { quietBefore, trackerState } from '../../dispatch/drivers/trackers.ts';
import { isReasonFor } from '../../firm/network/orderResolutions.ts';
import { vehicleOfShift } from '../../firm/vehicles/driving.ts';
import { givenUpBy } from '../../firm/workInHand/readWorkInHand.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { IS_OPEN_INVITATION, showInvitations } from '../../lifecycle/drivers/invitations.ts';
import { messagesOf } from '../../lifecycle/events/orderLog.ts';
import { routeOf } from '../../lifecycle/runs/stops.ts';
import { regionOf } from '../../platform/records/region.ts';
import { hashToken } from '../../platform/secrets/tokens.ts';
import { clientConfig } from '../../platform/settings/clientConfig.ts';
import { settingsFor, settingsForAll } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { type Reading, reading, transact, type Work } from '../../platform/work/work.ts';
import { doorNotesOf } from '../doorNotes/doorNotes.ts';
import { constraintsOf } from '../proofs/constraints.ts';
import { talkOf } from '../talk/readMessages.ts';
import { showVehicle } from '../vehicleChecks/driverVehicle.ts';
import { dayTotals } from './dayTotals.ts';
import { ordersForDriver } from './driverOrders.ts';
import { describeInvitation, marketplaceOffers } from './offers.ts';
import { stopNoticesFor } from './stopNotices.ts';

const SHIFTS_SHOWN = 14;

/** Changes whenever the driver's work does. It is one cheap query, so that it can be asked every few seconds. */
export async function pulseOf({ db, now }: Reading, driverId: number): Promise<string> {
  const { rows } = await sql<{ pulse: string }>`select md5(concat_ws('|',
    (select concat(clocked_in_at, break_id, tracker_heard_at > ${quietBefore(now)}) from driver_states where user_id = ${driverId}),
    (select count(*) from sessions where user_id = ${driverId} and not wiped),
    (select string_agg(id::text, ',' order by id) from invitations
      where user_id = ${driverId} and ${IS_OPEN_INVITATION} and expires_at > ${now}),
    (select string_agg(concat_ws(':', stops.id, sequence, (select max(id) from order_events where order_id = stops.order_id)), ',' order by stops.id)
      from runs join stops on stops.run_id = runs.id where runs.user_id = ${driverId} and ended_at is null
        and released_at is not null and stops.status = 'open'),
    (select string_agg(concat_ws(':', id, version), ',' order by id) from runs
      where user_id = ${driverId} and ended_at is null and released_at is null),
    (select max(id) from driver_messages where user_id = ${driverId}),
    (select count(*) from driver_messages where user_id = ${driverId} and from_driver and read_at is null),
    (select count(*) from parcels where holder_user_id = ${driverId}),
    (select sum(id) from orders where live and status = 'open' and marketplace))) as pulse`.execute(db);
  return rows[0]?.pulse ?? '';
}

async function heldByOffice({ db }: Reading, orders: readonly DriverOrder[]): Promise<number[]> {
  const ids = idsOf(orders.filter(({ status }) => status === 'on_hold'));
  if (ids.length === 0) return [];
  const holds = await db
    .selectFrom('order_events')
    .distinctOn('order_id')
    .select(['order_id', 'origin'])
    .where(isAnyOf('order_id', ids))
    .where('order_status', '=', 'on_hold')
    .orderBy('order_id')
    .orderBy('id', 'desc')
    .execute();
  return holds.filter(({ origin }) => origin !== 'mobile').map(({ order_id }) => order_id);
}

async function carriedOrders(reading: Reading, stops: RouteStop[]): Promise<(CarriedOrder & DriverOrder)[]> {
  const ids = [...new Set(stops.map((stop) => stop.order_id))];
  if (ids.length === 0) return [];
  const orders = await ordersForDriver(reading, ids);
  const constraints = await constraintsOf(
    reading,
    orders,
    orders.flatMap(({ jobs }) => jobs),
  );
  const messages = await messagesOf(reading, ids);
  const settingsOf = await settingsForAll(reading, orders);
  const heldIds = await heldByOffice(reading, orders);
  return orders.map((order) => ({
    ...order,
    constraints: constraints
      .filter(({ job_id }) => order.jobs.some(({ id }) => id === job_id))
      .map((each) => ({
        ...each,
        proofs: each.proofs.filter(({ user_id }) => user_id === reading.actor?.id),
      })),
    messages: messages.filter(({ order_id }) => order_id === order.id),
    support_phone: settingsOf(order).support_phone ?? null,
    is_held_by_office: heldIds.includes(order.id),
    geofence_radius: settingsOf(order).geofence === 'mandatory' ? settingsOf(order).geofence_radius : null,
  }));
}

function handOvers({ db }: Reading, driverId: number): Promise<DriverDay['hand_overs']> {
  const held = db.selectFrom('parcels').select('order_id').where('holder_user_id', '=', driverId);
  return db
    .selectFrom('jobs')
    .innerJoin('orders', 'orders.id', 'jobs.order_id')
    .innerJoin('users', 'users.id', 'jobs.user_id')
    .select(['number', fullName('users').as('driver_name')])
    .where('orders.id', 'in', held)
    .where(sql<boolean>`kind = 'pickup' and not main and jobs.status = 'pending'`)
    .orderBy('orders.id')
    .execute();
}

function comingShifts({ db, now }: Reading, driverId: number): Promise<DriverDay['shifts']> {
  return db
    .selectFrom('shifts')
    .leftJoin('way_points', 'way_points.id', 'shifts.way_point_id')
    .select(['shifts.id', 'starts_at', 'ends_at', 'way_points.name as way_point_name'])
    .select(
      sql<string | null>`(select plate from vehicles where id = ${vehicleOfShift()})`.as('vehicle_plate'),
    )
    .where('user_id', '=', driverId)
    .where('ends_at', '>', now)
    .orderBy('starts_at')
    .limit(SHIFTS_SHOWN)
    .execute();
}

function comingRoutes({ db }: Reading, driverId: number): Promise<DriverDay['coming_up']> {
  return db
    .selectFrom('runs')
    .select(['id', 'day', 'starts_at', 'route_alias'])
    .select([
      sql<string | null>`(select name from places where id = place_id)`.as('place_name'),
      sql<number>`(select count(*) from orders where run_id = runs.id and ended_at is null)`.as(
        'order_count',
      ),
    ])
    .where(
      sql<boolean>`user_id = ${driverId} and ended_at is null and released_at is null and stop_count > 0`,
    )
    .orderBy('day')
    .orderBy('starts_at')
    .execute();
}

export async function driverDay(app: App, driver: Viewer): Promise<DriverDay> {
  const own = reading(app, driver);
  const pulse = await pulseOf(own, driver.id);
  const state = await app.db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select(['city_id', 'clocked_in_at', 'terms_hash', 'tracker_hash', 'tracker_heard_at', 'break_until'])
    .where('id', '=', driver.id)
    .executeTakeFirstOrThrow();
  const { time_zone } = await regionOf(own, state.city_id);
  const terms = (await settingsFor(app)).terms_and_conditions;
  const { invitations, driven } = await transact(app, driver, async (work) => ({
    invitations: await showInvitations(work, driver.id),
    driven: await showVehicle(work, driver.id),
  }));
  const stops = await routeOf(own, driver.id);
  const orders = await carriedOrders(own, stops);
  const reasons = app.db
    .selectFrom('order_resolutions')
    .select(['id', 'reason', 'company_ids'])
    .where('type', '=', 'fail')
    .where(isReasonFor(orders.map(({ company_id }) => company_id)));
  return {
    now: own.now,
    pulse,
    config: await clientConfig(app),
    time_zone,
    clocked_in_at: state.clocked_in_at,
    break_until: state.break_until && state.break_until > own.now ? state.break_until : null,
    terms_to_accept: terms && state.terms_hash !== hashToken(terms) ? terms : null,
    ...trackerState(state, own.now),
    ...driven,
    shifts: await comingShifts(own, driver.id),
    coming_up: await comingRoutes(own, driver.id),
    offers: (
      await Promise.all(invitations.map((invitation) => describeInvitation(own, driver.id, invitation)))
    ).flat(),
    marketplace: await marketplaceOffers(own, driver.id),
    orders,
    stops,
    door_notes: await doorNotesOf(
      own,
      orders.flatMap(({ city_id, jobs }) => jobs.map((job) => ({ ...job, city_id }))),
    ),
    hand_overs: await handOvers(own, driver.id),
    given_up: await givenUpBy(own, driver.id),
    stop_notices: await stopNoticesFor(own, driver.id),
    fail_reasons: await reasons
      .where('archived_at', 'is', null)
      .orderBy('default', 'desc')
      .orderBy('id')
      .execute(),
    totals: await dayTotals(own, driver.id, time_zone ?? 'UTC'),
    talk: await talkOf(own, driver.id, state.city_id),
  };
}

/** Records which wording was accepted, so that new terms are shown again. */
export async function acceptTerms(work: Work, driverId: number): Promise<void> {
  await lockDriver(work, driverId);
  const terms_hash = hashToken((await settingsFor(work)).terms_and_conditions ?? '');
  await work.db
    .updateTable('driver_states')
    .set({ terms_hash, terms_accepted_at: work.now })
    .where('user_id', '=', driverId)
    .execute();
}
