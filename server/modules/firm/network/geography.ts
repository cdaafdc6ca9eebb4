import { type RawBuilder, sql } from 'kysely';
import type { ServiceArea } from '../../../../domain/entities/serviceArea.ts';
import { outlineContains } from '../../../../domain/geo/outlines.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import { ITS_POINT, liesIn, polygonOf } from '../../platform/records/areaConditions.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

export type Area = Pick<ServiceArea, 'id' | 'coordinates'>;

export function areasOf({ db }: Reading, cityId: number | null): Promise<Area[]> {
  const areas = db
    .selectFrom('service_areas')
    .select(['id', 'coordinates'])
    .where('city_id', '=', cityId ?? 0);
  return areas.where('archived_at', 'is', null).orderBy('id').execute();
}

/** Where areas overlap, the oldest holds the point. */
export const areaHolding = (areas: Area[], point: Point | null): number | null =>
  areas.find((area) => point && outlineContains(area.coordinates, point))?.id ?? null;

export async function areaAt(
  reading: Reading,
  cityId: number | null,
  point: Point | null,
): Promise<number | null> {
  return areaHolding(await areasOf(reading, cityId), point);
}

export async function nearestCity({ db }: Reading, point: Point): Promise<number | null> {
  const cities = await db
    .selectFrom('cities')
    .select(['id', 'location'])
    .where('archived_at', 'is', null)
    .execute();
  return (
    cities.sort((a, b) => metresBetween(a.location, point) - metresBetween(b.location, point))[0]?.id ?? null
  );
}

/** After a city's areas change, its sites and waypoints may lie in others. Orders keep the area they were booked in. */
export async function redrawAreas(work: Work, cityId: number, without?: number): Promise<void> {
  const areas = (await areasOf(work, cityId)).filter(({ id }) => id !== without);
  for (const table of ['places', 'way_points'] as const) {
    const rows = await work.db
      .selectFrom(table)
      .select(['id', 'location', 'service_area_id'])
      .where('city_id', '=', cityId)
      .execute();
    for (const row of rows) {
      const service_area_id = areaHolding(areas, row.location);
      if (service_area_id === row.service_area_id) continue;
      await work.db.updateTable(table).set({ service_area_id }).where('id', '=', row.id).execute();
      work.announce(table, row.id);
    }
  }
}

/** Otherwise a manager could see another area's records by drawing their own area round them. */
export async function refuseAnnexing(
  { db, actor }: Reading,
  area: ServiceArea,
  before: ServiceArea,
): Promise<void> {
  if (!actor?.areaIds) return;
  const isInside = ({ coordinates }: ServiceArea): RawBuilder<boolean> =>
    sql`${ITS_POINT} <@ ${polygonOf(sql`${json(coordinates)}::jsonb`)}`;
  const pinned = ['places', 'way_points', 'customers', 'addresses'].map(
    (table) => sql`select location, city_id from ${sql.table(table)}`,
  );
  const { rows } = await sql`select from (${sql.join(pinned, sql` union all `)}) as pinned
    where city_id = ${area.city_id} and ${isInside(area)} and not (${isInside(before)} and city_id = ${before.city_id})
      and ${liesIn(sql`not ${isAnyOf('id', actor.areaIds)}`)} limit 1`.execute(db);
  if (rows.length > 0) throw invalid({ coordinates: 'takes_from_other_area' });
}
