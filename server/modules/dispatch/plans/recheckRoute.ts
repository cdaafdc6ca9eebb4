import type { DraftRoute } from '../../../../domain/dispatch/drafts.ts';
import { orderIdsOn } from '../../../../domain/dispatch/outlines.ts';
import { later } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCrew } from './crew.ts';
import { readDraftRow } from './draftRows.ts';
import { modelOfRoutes, spellsOf, usualTerms } from './openDay.ts';
import { loadPlanOrders } from './planOrders.ts';
import { hasSlipped, loadStoredRoutes, takeUp } from './storedRoutes.ts';
import { draftRoute } from './timeRoute.ts';

export interface Rechecked {
  /** The run's, when it was read. */
  version: number;
  route: DraftRoute;
  hasSlipped: boolean;
}

/** Times a planned route that is yet to be released by its shift and orders as they now are. Never call it in a transaction. */
export async function recheckRoute(asked: Reading, runId: number): Promise<Rechecked | null> {
  const reading = { ...asked, actor: null };
  const { db, now } = reading;
  const found = await db.selectFrom('runs').selectAll().where('id', '=', runId).executeTakeFirst();
  if (!found?.starts_at || found.released_at) return null;
  const { city_id, place_id } = found;
  const time_zone = await zoneOfCity(reading, city_id);
  const day = later(found.day, localDay(now, time_zone));
  const key = { city_id, time_zone, day, place: null, area_ids: [] };
  const [run] = await loadStoredRoutes(reading, key, runId);
  if (!run?.can_change) return null;

  const depot =
    (await db.selectFrom('places').selectAll().where('id', '=', place_id).executeTakeFirst()) ?? null;
  const ofSite = { ...key, place: depot };
  const spells = (await spellsOf(reading, key, [run])).filter(({ user_id }) => user_id === run.user_id);
  const planned = (await readDraftRow(reading, ofSite))?.terms ?? (await readDraftRow(reading, key))?.terms;
  const terms = planned ?? (await usualTerms(reading, ofSite, spells));
  const orders = await loadPlanOrders(reading, isAnyOf('id', orderIdsOn(run)));
  const crew = await loadCrew(reading, spells, orders);
  const outline = takeUp(run, 1, crew);
  const facts = { scope: ofSite, terms, orders, crew, depot, day, now };
  const route = draftRoute(await modelOfRoutes(reading, { facts, routes: [outline] }), outline);
  return { version: run.version, route, hasSlipped: hasSlipped(run, route.starts_at, now) };
}
