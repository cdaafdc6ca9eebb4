import { sql } from 'kysely';
import { groupBy } from '../../../../domain/collections/lists.ts';
import { learnPace } from '../../../../domain/geo/pace.ts';
import { insertRows, isAnyOf } from '../../../db/expressions.ts';
import { loadTravel, type TravelIn } from '../../geo/travel/CityTravel.ts';
import type { App } from '../../platform/work/app.ts';
import { reading, transact, type Work } from '../../platform/work/work.ts';
import { type FinishedStop, finishedStops } from './finishedStops.ts';
import { learnDoor } from './learnDoor.ts';
import { legSeconds, timeStop } from './timeStop.ts';

/** In one transaction, which every request on the embedded store waits for. */
const STOPS_AT_ONCE = 50;
const BATCHES_A_TURN = 10;
/** A city's pace is that of its latest stops. */
const STOPS_LEARNT_FROM = 4000;
const LONGEST_LEARNING_MS = 5000;

async function fetchLegs(stops: readonly FinishedStop[], travelIn: TravelIn): Promise<void> {
  const driven = stops.filter((stop) => legSeconds(stop) !== null);
  for (const [roads, own] of groupBy(driven, (stop) => travelIn(stop).roadsFor(stop)))
    await roads?.learn(
      own.map(({ left_from, location }) => ({ from: left_from ?? location, to: [location] })),
      LONGEST_LEARNING_MS,
    );
}

/** Of two servers, only the one that takes a stop off the queue learns from it. */
async function keep(work: Work, ids: readonly number[], travelIn: TravelIn): Promise<number[]> {
  const taken = await work.db
    .deleteFrom('scheduler.finished_stops')
    .where(isAnyOf('stop_id', ids))
    .returning('stop_id')
    .execute();
  const stops = await finishedStops(
    work,
    taken.map(({ stop_id }) => stop_id),
  );
  if (stops.length === 0) return [];
  const rows = stops.map((stop) => ({
    stop_id: stop.id,
    city_id: stop.city_id,
    closed_at: stop.closed_at,
    ...timeStop(stop, travelIn(stop)),
  }));
  await sql`${insertRows('timed_stops', rows)} on conflict do nothing`.execute(work.db);
  for (const stop of stops) await learnDoor(work, stop);
  return stops.map(({ city_id }) => city_id);
}

async function updatePace({ db }: App, city_id: number): Promise<void> {
  const latest = db
    .selectFrom('timed_stops')
    .selectAll()
    .where('city_id', '=', city_id)
    .orderBy('closed_at', 'desc');
  const pace = learnPace(await latest.limit(STOPS_LEARNT_FROM).execute());
  await db
    .insertInto('paces')
    .values({ city_id, pace })
    .onConflict((clash) => clash.column('city_id').doUpdateSet({ pace }))
    .execute();
}

/** Learns each city's pace, and its doors, from the stops that have been made since the last turn. */
export async function learnFromStops(app: App): Promise<void> {
  const cityIds = new Set<number>();
  for (let batch = 0; batch < BATCHES_A_TURN; batch++) {
    const queued = await app.db
      .selectFrom('scheduler.finished_stops')
      .select('stop_id')
      .orderBy('stop_id')
      .limit(STOPS_AT_ONCE)
      .execute();
    if (queued.length === 0) break;
    const ids = queued.map(({ stop_id }) => stop_id);
    const travelIn = await loadTravel(reading(app, null));
    await fetchLegs(await finishedStops(reading(app, null), ids), travelIn);
    for (const id of await transact(app, null, (work) => keep(work, ids, travelIn))) cityIds.add(id);
  }
  for (const id of cityIds) await updatePace(app, id);
}
