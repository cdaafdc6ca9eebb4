import { type Expression, type SqlBool, sql } from 'kysely';
import { groupBy, idsOf, keyedById, valueAt } from '../../../../domain/collections/lists.ts';
import type { DraftRoute, RouteOutline } from '../../../../domain/dispatch/drafts.ts';
import { orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import type { PlanOrder, PlanTerms } from '../../../../domain/dispatch/planning.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import { dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { RouterDown } from '../../geo/travel/router.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import type { Reading } from '../../platform/work/work.ts';
import { freeShifts, loadCrew, type Spell } from './crew.ts';
import { type DraftKey, type DraftScope, planChanged, readDraftRow, type SavedDraft } from './draftRows.ts';
import { loadModel } from './loadModel.ts';
import type { PlanFacts, PlanModel } from './PlanModel.ts';
import { IS_WAITING, isCollectedAt, loadPlanOrders, withTheirBookings } from './planOrders.ts';
import { settingsIn, termsOf } from './planScope.ts';
import { hasSlipped, loadStoredRoutes, reconcile, type StoredRoute, shiftOfRun } from './storedRoutes.ts';

/** A day's draft, brought into line with its orders, shifts and stored routes as they now are. */
export interface OpenDay {
  key: DraftKey;
  row: SavedDraft | undefined;
  facts: PlanFacts;
  runs: StoredRoute[];
  otherRuns: StoredRoute[];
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

function shiftlessDriver(
  { day, time_zone }: DraftKey,
  { user_id, starts_at, has_lost_shift }: StoredRoute,
): Spell[] {
  const unrostered = {
    has_lost_shift,
    shift_id: null,
    ends_at: null,
    break_minutes: null,
    way_point_id: null,
  };
  return user_id ? [{ ...unrostered, user_id, starts_at: starts_at ?? dayStart(day, time_zone) }] : [];
}

/** A day that has a rota is planned for it, until someone chooses otherwise. */
export async function usualTerms(
  reading: Reading,
  key: DraftKey,
  spells: readonly Spell[],
): Promise<PlanTerms> {
  const hasRota = spells.some(({ shift_id, has_lost_shift }) => shift_id || has_lost_shift);
  return termsOf(key, await settingsIn(reading, key), { plan_for_rota: hasRota || undefined });
}

/** On the day, or else on today or before, which for a later day must be asked for. */
export const isDueBy = (day: string, today: string, withEarlier?: boolean | null): Expression<SqlBool> =>
  day === today || withEarlier ? sql`(day = ${day} or day <= ${today})` : sql`day = ${day}`;

/** The plan's own site, or else the one where most of its orders are collected. Routes that were stored with none keep it so. */
async function depotOf(
  { db }: Reading,
  { place }: DraftKey,
  runs: readonly StoredRoute[],
  orders: readonly PlanOrder[],
): Promise<Place | null> {
  if (place || runs.some(({ place_id }) => place_id === null)) return place;
  const loadsAt = new Map(runs.map(({ id, place_id }) => [id, place_id]));
  const sites = [...groupBy(orders, ({ run_id, pickup }) => loadsAt.get(run_id ?? 0) ?? pickup.place_id)];
  const [id] = sites.find(([, own]) => own.length > orders.length / 2) ?? [];
  return id ? db.selectFrom('places').selectAll().where('id', '=', id).executeTakeFirstOrThrow() : null;
}

/** The shifts that a plan may fill, and the drivers of its stored routes who have none. */
export async function spellsOf(
  reading: Reading,
  key: DraftKey,
  runs: readonly StoredRoute[],
): Promise<Spell[]> {
  const shifts = await freeShifts(reading, key, [key.day, key.day], idsOf(runs));
  return [
    ...shifts,
    ...runs.filter((run) => !shiftOfRun(run, shifts)).flatMap((run) => shiftlessDriver(key, run)),
  ];
}

export async function openDay(reading: Reading, key: DraftKey, newTerms?: PlanTerms): Promise<OpenDay> {
  const { day, time_zone } = key;
  const row = await readDraftRow(reading, key);
  const stored = await loadStoredRoutes(reading, key);
  const unbegun = stored.filter(({ can_change }) => can_change);
  const isDue = isDueBy(day, localDay(reading.now, time_zone), (newTerms ?? row?.terms)?.with_earlier);
  const waiting = withTheirBookings(sql`${waitsIn(key)} and ${isDue}`);
  const all = await loadPlanOrders(
    reading,
    sql`(${waiting} or ${isAnyOf('id', unbegun.flatMap(orderIdsOn))})`,
  );

  const depot = await depotOf(reading, key, unbegun, all);
  const runs = unbegun.filter(({ place_id }) => place_id === (depot?.id ?? null));
  const orders = all.filter(({ run_id }) => !run_id || runs.some(({ id }) => id === run_id));
  const spells = await spellsOf(reading, key, runs);
  const terms = newTerms ?? row?.terms ?? (await usualTerms(reading, key, spells));
  const crew = await loadCrew(reading, spells, orders);
  const located = keyedById(orders.filter(({ location }) => location));
  const routes = reconcile(row?.state?.routes ?? [], runs, crew, new Set(located.keys()));

  const digests = Object.fromEntries(
    routes.flatMap(orderIdsOn).map((id) => [id, digestOf(valueAt(located, id))]),
  );
  return {
    ...{ key, row, runs, routes, digests },
    otherRuns: stored.filter((run) => !runs.includes(run)),
    facts: { scope: key, terms, orders, crew, depot, day, now: reading.now },
    stamp: contentHash([row?.version ?? 0, routes, digests]),
  };
}

/** The stored routes that, timed afresh, start at another time. */
export const outdatedRunIds = ({ runs, facts }: OpenDay, timed: readonly DraftRoute[]): number[] =>
  idsOf(
    runs.filter((run) =>
      timed.some(({ run_id, starts_at }) => run_id === run.id && hasSlipped(run, starts_at, facts.now)),
    ),
  );

/** For a change. An order that has only arrived since does not stand in its way. */
export async function openAsSeen(reading: Reading, key: DraftKey, stamp: string): Promise<OpenDay> {
  const open = await openDay(reading, key);
  if (open.stamp !== stamp) throw planChanged(reading, open.row);
  return open;
}

/** Times the orders on the day's routes, and `more`. With the router down, a draft still opens, on the estimate. */
export function modelOfRoutes(
  reading: Reading,
  { facts, routes }: Pick<OpenDay, 'facts' | 'routes'>,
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
