import { sql } from 'kysely';
import { type CityPace, cityPaceReply } from '../../../../domain/geo/pace.ts';
import { CAR, TRANSPORT_TYPES } from '../../../../domain/geo/travel.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { loadTravel } from '../../geo/travel/CityTravel.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';

const ETA_DAYS = 30;

async function etasIn({ db, now }: Reading, cityId: number): Promise<CityPace['etas']> {
  const { rows } = await sql<NonNullable<CityPace['etas']>>`
    select count(*)::int as count,
      percentile_disc(0.5) within group (order by abs(late_seconds)) as median_error_seconds,
      percentile_disc(0.5) within group (order by late_seconds) as median_late_seconds,
      avg((abs(late_seconds) <= 600)::int)::float8 as within_ten_minutes
    from timed_stops
    where city_id = ${cityId} and closed_at > ${daysBefore(now, ETA_DAYS)} and late_seconds is not null
    having count(*) > 0`.execute(db);
  return rows[0] ?? null;
}

async function paceOf(reading: Reading, city_id: number): Promise<CityPace> {
  await readCity(reading, city_id);
  const travel = (await loadTravel(reading))({ city_id });
  const is_by_road = travel.roadsFor(CAR) !== null;
  const vehicles = TRANSPORT_TYPES.flatMap((transport_type) => {
    const learnt = travel.pace.vehicles[transport_type];
    return learnt
      ? [{ transport_type, legs: learnt.legs, by_hour: is_by_road ? learnt.road : learnt.estimate }]
      : [];
  });
  return { is_by_road, vehicles, doors: travel.pace.doors, etas: await etasIn(reading, city_id) };
}

export function paceRoutes(api: Api): void {
  api.get(
    '/cities/:id/pace',
    { config: allow('maps', 'read'), schema: { params: byId, response: { 200: cityPaceReply } } },
    (request) => paceOf(readingFor(request), request.params.id),
  );
}
