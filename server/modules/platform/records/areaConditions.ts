import { type RawBuilder, sql } from 'kysely';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Actor } from '../work/viewer.ts';

// What belongs to a set of service areas, for the tables that have no area column of their own.

type Condition = RawBuilder<boolean>;
type Value = RawBuilder<unknown>;

export const isInAreas = (areaIds: number[]): Condition =>
  sql`coalesce(${isAnyOf('service_area_id', areaIds)}, false)`;

export const isInOtherArea = (areaIds: number[]): Condition =>
  sql`coalesce(not ${isAnyOf('service_area_id', areaIds)}, false)`;

/** True for someone who has every one of the city's areas. */
export const seesWholeCity = (actor: Actor, cityId: Value | number): Condition =>
  actor?.areaIds
    ? sql`(${cityId} = any(${actor.cityIds}::int[]) and ${cityId} not in (
        select city_id from service_areas where archived_at is null and not ${isAnyOf('id', actor.areaIds)}))`
    : sql`true`;

/** The companies with a site that passes `where`. The firm's warehouses are left out, as a null would spoil `not in`. */
export const trading = (where: Condition): Value =>
  sql`(select company_id from places where not shared and ${where})`;

export const tradingIn = (areaIds: number[]): Value => trading(isInAreas(areaIds));

/** The companies with a site in use anywhere else, which may be outside every area. */
export const tradingOutside = (areaIds: number[]): Value =>
  trading(sql`archived_at is null and not ${isInAreas(areaIds)}`);

/** An outline, from its JSON. */
export const polygonOf = (corners: Value): Value => sql`(
  select string_agg(format('(%s,%s)', corner ->> 'lng', corner ->> 'lat'), ',' order by place)::polygon
  from jsonb_array_elements(${corners}) with ordinality as corners (corner, place))`;

/** A row's `location`. */
export const ITS_POINT: Value = sql`point((location ->> 'lng')::float8, (location ->> 'lat')::float8)`;

/** The row's `location` is inside an area that passes `areas`. */
export const liesIn = (areas: Condition): Condition => sql`coalesce(${ITS_POINT} <@ any(array(
  select ${polygonOf(sql`coordinates`)} from service_areas where archived_at is null and ${areas})), false)`;
