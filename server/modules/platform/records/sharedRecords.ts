import { type RawBuilder, sql } from 'kysely';
import type { Entity } from '../../../../domain/entities/entity.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { notFound } from '../refusals/refusal.ts';
import type { Viewer } from '../work/viewer.ts';
import type { Reading } from '../work/work.ts';
import { isInOtherArea, seesWholeCity, tradingOutside } from './areaConditions.ts';

type Condition = RawBuilder<boolean>;
type Rule = (viewer: Viewer, areaIds: number[], since: Instant) => Condition;

/** By then an order's webhooks have expired, and cannot be sent again to a new address. */
const DAYS_AN_ORDER_COUNTS = 31;

/** An order that is collected from another address may be in an area where its company has no site. */
const isOwnCompany = (
  areaIds: number[],
  since: Instant,
): Condition => sql`(id not in ${tradingOutside(areaIds)}
  and not exists (select from orders where company_id = companies.id and (live or ended_at > ${since}) and ${isInOtherArea(areaIds)}))`;

const areAllOwn = (areaIds: number[], since: Instant, ids: RawBuilder<unknown>): Condition =>
  sql`not exists (select from companies where id = any(${ids}) and not ${isOwnCompany(areaIds, since)})`;

const isOfSiteOrOwnCity: Rule = (viewer) =>
  sql`(place_id is not null or (city_id is not null and ${seesWholeCity(viewer, sql`city_id`)}))`;

/** Several areas may see a record of these tables. It is changed only by someone who has all of those areas. */
const IS_ALL_THEIRS: Record<string, Rule> = {
  cities: (viewer) => seesWholeCity(viewer, sql`id`),
  holidays: isOfSiteOrOwnCity,
  opening_times: isOfSiteOrOwnCity,
  delivery_slots: (viewer) => sql`(service_area_id is not null or ${seesWholeCity(viewer, sql`city_id`)})`,
  companies: (_viewer, areaIds, since) => isOwnCompany(areaIds, since),
  rate_cards: (
    viewer,
    areaIds,
    since,
  ) => sql`case when company_id is null then ${seesWholeCity(viewer, sql`city_id`)}
    else ${areAllOwn(areaIds, since, sql`array[rate_cards.company_id]`)} end`,
  vehicles: () => sql`(city_id is not null or user_id is not null)`,
  order_resolutions: (_viewer, areaIds, since) =>
    areAllOwn(areaIds, since, sql`order_resolutions.company_ids`),
};

/** For a record that the actor sees. */
export async function isShared(
  { db, actor, now }: Reading,
  { name }: Pick<Entity, 'name'>,
  id: number,
  since = daysBefore(now, DAYS_AN_ORDER_COUNTS),
): Promise<boolean> {
  const isAllTheirs = actor?.areaIds && IS_ALL_THEIRS[name]?.(actor, actor.areaIds, since);
  if (!isAllTheirs) return false;
  return (
    (await sql`select from ${sql.table(name)} where id = ${id} and ${isAllTheirs}`.execute(db)).rows
      .length === 0
  );
}

export async function refuseShared(reading: Reading, entity: Entity, id: number): Promise<void> {
  if (await isShared(reading, entity, id)) throw notFound('shared_with_other_areas');
}
