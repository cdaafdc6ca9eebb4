import { sql } from 'kysely';
import type { MapFacts, MapStage } from '../../../../domain/geo/maps.ts';
import { json } from '../../../db/expressions.ts';
import type { MapRow } from '../../../db/tables/maps.ts';
import type { Db } from '../../../db/tables.ts';
import { notFound, type Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

/** The part of the whole wait that each stage fills. */
const STAGE_SPANS: Record<MapStage, [from: number, to: number]> = {
  uploading: [0, 0.3],
  downloading: [0, 0.3],
  addresses: [0.3, 0.55],
  roads: [0.55, 0.99],
};

export function progressAt(stage: MapStage, done: number): Pick<MapRow, 'stage' | 'progress'> {
  const [from, to] = STAGE_SPANS[stage];
  return { stage, progress: from + (to - from) * done };
}

/** Changes to one city's maps take turns. */
async function lockCity({ db }: Work, id: number): Promise<Pick<MapRow, 'centre' | 'country'>> {
  const city = db.selectFrom('cities').select(['location as centre', 'country']).where('id', '=', id);
  return city.forNoKeyUpdate().executeTakeFirstOrThrow(() => notFound());
}

/** Drops the map that is on its way or has failed, and with `all` the one in use too. */
export async function dropMaps(work: Work, cityId: number, { all = false } = {}): Promise<void> {
  await lockCity(work, cityId);
  const maps = work.db.deleteFrom('maps').where('city_id', '=', cityId);
  await (all ? maps : maps.where('state', '<>', 'ready')).execute();
}

/** It takes the place of any other that is on its way. */
export async function awaitMap(work: Work, city_id: number, region: MapRow['region']): Promise<MapRow> {
  const city = await lockCity(work, city_id);
  await dropMaps(work, city_id);
  const stage = region ? 'downloading' : 'uploading';
  return work.db
    .insertInto('maps')
    .values({ city_id, ...city, region, stage, state: 'arriving', created_at: work.now })
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Says whether the map is still in that state. Of several servers that build it, the one that is furthest on is shown. */
export async function noteProgress(
  db: Db,
  { id, state }: Pick<MapRow, 'id' | 'state'>,
  { stage, progress }: Pick<MapRow, 'stage' | 'progress'>,
): Promise<boolean> {
  const { rows } = await sql`
    update maps set heard_at = now(), progress = greatest(progress, ${progress}),
      stage = case when progress > ${progress}::real then stage else ${stage} end
    where id = ${id} and state = ${state} returning id`.execute(db);
  return rows.length > 0;
}

/** Its file goes, to give back the room. The map in use is untouched. */
export async function failMap({ db }: Work, id: string, { code, params }: Refusal): Promise<void> {
  const failed = await db
    .updateTable('maps')
    .set({ state: 'failed', error: json({ code, params }) })
    .where('id', '=', id)
    .where('state', 'in', ['arriving', 'building'])
    .returning('id')
    .executeTakeFirst();
  if (failed) await db.deleteFrom('map_parts').where('map_id', '=', id).execute();
}

/** Puts a built map in the place of the old one. False if it has been cancelled. */
export async function useMap(work: Work, { id, city_id }: MapRow, facts: MapFacts): Promise<boolean> {
  const { db } = work;
  await lockCity(work, city_id);
  const { state } =
    (await db.selectFrom('maps').select('state').where('id', '=', id).forUpdate().executeTakeFirst()) ?? {};
  if (state !== 'building') return state === 'ready';
  await db.deleteFrom('maps').where('city_id', '=', city_id).where('id', '<>', id).execute();
  await db
    .updateTable('maps')
    .set({ state: 'ready', stage: null, progress: 1, facts })
    .where('id', '=', id)
    .execute();
  return true;
}
