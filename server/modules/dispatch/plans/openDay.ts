import { type Expression, type SqlBool, sql } from 'kysely';
import { idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import type { RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { PlanOrder, PlanTerms } from '../../../../domain/dispatch/planning.ts';
import { dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { RouterDown } from '../../geo/travel/router.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import type { Reading } from '../../platform/work/work.ts';
import { freeShifts, loadCrew, type Spell } from './crew.ts';
import { type DraftKey, type DraftScope, planChanged, readDraftRow, type SavedDraft } from './draftRows.ts';
import { depotOf, loadModel } from './loadModel.ts';
import type { PlanFacts, PlanModel } from './PlanModel.ts';
import { IS_WAITING, isCollectedAt, loadPlanOrders, withTheirBookings } from './planOrders.ts';
import { settingsIn, termsOf } from './planScope.ts';
import { loadStoredRoutes, reconcile, type StoredRoute, shiftOfRun } from './storedRoutes.ts';

/** A day's draft, brought into line with its orders, shifts and stored routes as they now are. */
export interface OpenDay {
  key: DraftKey;
  row: SavedDraft | undefined;
  facts: PlanFacts;
  runs: StoredRoute[];
  routes: RouteOutline[];
  /** Of the orders on its routes. */
  digests: Record<number, string>;
  stamp: string;
}

export const waitsIn = ({ city_id, place }: DraftScope): Expression<SqlBool> =>
  sql`(city_id = ${city_id} and ${IS_WAITING} and ${place ? isCollectedAt(place.id) : sql`true`})`;

/** Changes with whatever a plan weighs, and not with an order's status or note. */
export function digestOf({ version: _version, run_id: _run, name: _name, ...weighed }: PlanOrder): string {
  return contentHash(weighed).slice(0, 8);
}

function shiftlessDriver({ day, time_zone }: DraftKey, { user_id, starts_at }: StoredRoute): Spell[] {
  const unrostered = { shift_id: null, ends_at: null, break_minutes: null, way_point_id: null };
  return user_id ? [{ ...unrostered, user_id, starts_at: starts_at ?? dayStart(day, time_zone) }] : [];
}

/** A day that has a rota is planned for it, until someone chooses otherwise. */
async function usualTerms(reading: Reading, key: DraftKey, hasRota: boolean): Promise<PlanTerms> {
  return termsOf(key, await settingsIn(reading, key), { plan_for_rota: hasRota || undefined });
}

export async function openDay(reading: Reading, key: DraftKey, newTerms?: PlanTerms): Promise<OpenDay> {
  const { day, time_zone } = key;
  const row = await readDraftRow(reading, key);
  const runs = await loadStoredRoutes(reading, key);
  const shifts = await freeShifts(reading, key, [day, day], idsOf(runs));
  const terms = newTerms ?? row?.terms ?? (await usualTerms(reading, key, shifts.length > 0));

  const withEarlier = terms.with_earlier || day === localDay(reading.now, time_zone);
  const waiting = withTheirBookings(sql`${waitsIn(key)} and day ${sql.raw(withEarlier ? '<=' : '=')} ${day}`);
  const orders = await loadPlanOrders(
    reading,
    sql`(${waiting} or ${isAnyOf('id', runs.flatMap(orderIdsOn))})`,
  );
  const unrostered = runs
    .filter((run) => !shiftOfRun(run, shifts))
    .flatMap((run) => shiftlessDriver(key, run));
  const crew = await loadCrew(reading, [...shifts, ...unrostered], orders);
  const located = keyedById(orders.filter(({ location }) => location));
  const rostered = crew.filter(({ shift_id }) => shift_id);
  const routes = reconcile(row?.state?.routes ?? [], runs, rostered, new Set(located.keys()));

  const digests = Object.fromEntries(
    routes.flatMap(orderIdsOn).map((id) => [id, digestOf(valueAt(located, id))]),
  );
  const depot = await depotOf(reading, key, orders);
  return {
    ...{ key, row, runs, routes, digests },
    facts: { scope: key, terms, orders, crew, depot, day, now: reading.now },
    stamp: contentHash([row?.version ?? 0, routes, digests]),
  };
}

/** For a change. An order that has only arrived since does not stand in its way. */
export async function openAsSeen(reading: Reading, key: DraftKey, stamp: string): Promise<OpenDay> {
  const open = await openDay(reading, key);
  if (open.stamp !== stamp) throw planChanged(reading, open.row);
  return open;
}

/** Times the orders on the day's routes, and `more`. With the router down, a draft still opens, on the estimate. */
export function modelOfRoutes(
  reading: Reading,
  { facts, routes }: OpenDay,
  more: readonly number[] = [],
): Promise<PlanModel> {
  const ids = new Set([...routes.flatMap(orderIdsOn), ...more]);
  const bookings = new Set(facts.orders.filter(({ id }) => ids.has(id)).map(({ booking_id }) => booking_id));
  const timed = facts.orders.filter(
    ({ id, booking_id }) => ids.has(id) || (booking_id && bookings.has(booking_id)),
  );
  return loadModel(reading, facts, timed).catch((error: unknown) => {
    if (!(error instanceof RouterDown)) throw error;
    return loadModel(reading, { ...facts, terms: { ...facts.terms, use_estimate: true } }, timed);
  });
}
