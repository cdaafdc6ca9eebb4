import { type RawBuilder, sql } from 'kysely';
import type { PlanTerms } from '../../../../domain/dispatch/planning.ts';
import { city } from '../../../../domain/entities/city.ts';
import { type Place, place as placeEntity } from '../../../../domain/entities/place.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { fullName, json, nextVersion } from '../../../db/expressions.ts';
import type { DraftRow, DraftState } from '../../../db/tables/plans.ts';
import { hasWholeCity } from '../../platform/records/hasWholeCity.ts';
import { readRecord, refuseUnseen, tableSource } from '../../platform/records/readRecords.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { conflict, invalid, notFound, type Refusal } from '../../platform/refusals/refusal.ts';
import { userIdOf } from '../../platform/work/viewer.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { PlanScope } from './planScope.ts';

/** Those who see only some of a city's orders share a draft only with those who see the same. */
export type DraftScope = PlanScope & { area_ids: number[] };
export type DraftKey = DraftScope & { day: string };

export async function findScope(
  reading: Reading,
  city_id: number,
  placeId?: number | null,
): Promise<DraftScope> {
  const { actor } = reading;
  await refuseUnseen(reading, city, city_id);
  const place = placeId ? await readRecord<Place>(reading, tableSource(placeEntity), placeId) : null;
  if (place && place.city_id !== city_id) throw notFound();
  const isShared = await hasWholeCity(reading, city_id);
  const area_ids = isShared ? [] : (actor?.areaIds ?? []).toSorted((a, b) => a - b);
  return { city_id, time_zone: await zoneOfCity(reading, city_id), place, area_ids };
}

export async function findKey(
  reading: Reading,
  cityId: number,
  day: string,
  placeId?: number | null,
): Promise<DraftKey> {
  const scope = await findScope(reading, cityId, placeId);
  if (day < localDay(reading.now, scope.time_zone)) throw invalid({ day: 'day_past' });
  return { ...scope, day };
}

export const isDraftOf = ({ city_id, place, area_ids }: DraftScope): RawBuilder<boolean> =>
  sql`(city_id = ${city_id} and coalesce(place_id, 0) = ${place?.id ?? 0} and area_ids = ${area_ids}::int[])`;

export type SavedDraft = DraftRow & { saved_by_name: string | null };

export function readDraftRow({ db }: Reading, key: DraftKey): Promise<SavedDraft | undefined> {
  return db
    .selectFrom('plan_drafts')
    .selectAll()
    .select(
      sql<string | null>`(select ${fullName('users')} from users where users.id = saved_by)`.as(
        'saved_by_name',
      ),
    )
    .where(isDraftOf(key))
    .where('day', '=', key.day)
    .executeTakeFirst();
}

/** Makes the row if there is none. */
export async function lockDraftRow(
  { db }: Work,
  key: DraftKey,
): Promise<Pick<DraftRow, 'id' | 'version' | 'viewers'>> {
  const { city_id, day, place, area_ids } = key;
  const row = db
    .selectFrom('plan_drafts')
    .select(['id', 'version', 'viewers'])
    .where(isDraftOf(key))
    .where('day', '=', day);
  const found = await row.forUpdate().executeTakeFirst();
  if (found) return found;
  await db
    .insertInto('plan_drafts')
    .values({ city_id, day, place_id: place?.id ?? null, area_ids })
    .onConflict((clash) => clash.doNothing())
    .execute();
  return row.forUpdate().executeTakeFirstOrThrow();
}

/** Names whoever else saved it last. */
export const planChanged = ({ actor }: Reading, row?: SavedDraft): Refusal =>
  row?.saved_by_name && row.saved_by !== userIdOf(actor)
    ? conflict('plan_changed_by', { by: row.saved_by_name })
    : conflict('plan_changed');

export async function lockUnchanged(work: Work, key: DraftKey, version: number): Promise<number> {
  const row = await lockDraftRow(work, key);
  if (row.version !== version) throw planChanged(work, await readDraftRow(work, key));
  return row.id;
}

/** With no state the draft is over. Of two who save from one `version`, the second is told who was first. */
export async function saveDraft(
  work: Work,
  key: DraftKey,
  version: number,
  terms: PlanTerms | null,
  state: DraftState | null,
): Promise<void> {
  const id = await lockUnchanged(work, key, version);
  await work.db
    .updateTable('plan_drafts')
    .set({ terms: terms && json(terms), state: state && json(state) })
    .set({ version: nextVersion, saved_at: work.now, saved_by: userIdOf(work.actor) })
    .where('id', '=', id)
    .execute();
}
