import { type RawBuilder, sql } from 'kysely';
import { isAnyOf, overlaps } from '../../../db/expressions.ts';
import type { Actor, Viewer } from '../work/viewer.ts';

type Condition = RawBuilder<boolean>;
type Rule = (viewer: Viewer) => Condition;

const ALL: Condition = sql`true`;
const NONE: Condition = sql`false`;

const within = (column: string, ids: number[] | null): Condition => (ids ? isAnyOf(column, ids) : ALL);
const both = (a: Condition, b: Condition): Condition => sql`(${a} and ${b})`;

const everyone: Rule = () => ALL;
const byCity: Rule = (viewer) => within('city_id', viewer.cityIds);
const byCompanyAndArea: Rule = (viewer) =>
  both(within('company_id', viewer.companyIds), within('service_area_id', viewer.areaIds));

/** Which rows of each table a viewer sees. A table that is not named here shows none. */
const SCOPES: Record<string, Rule> = {
  countries: everyone,
  exceptions: everyone,
  exception_groups: everyone,
  market_sectors: everyone,
  payment_modes: everyone,
  services: everyone,
  cities: (viewer) => within('id', viewer.cityIds),
  service_areas: (viewer) => within('id', viewer.areaIds),
  way_points: (viewer) => within('service_area_id', viewer.areaIds),
  rate_cards: byCity,
  addresses: (viewer) =>
    both(byCity(viewer), sql`(company_id is null or ${within('company_id', viewer.companyIds)})`),
  standing_orders: (viewer) =>
    both(
      within('company_id', viewer.companyIds),
      sql`place_id in (select id from places where ${within('service_area_id', viewer.areaIds)})`,
    ),
  shifts: (viewer) => sql`(city_id is null or ${byCity(viewer)})`,
  tickets: ({ areaIds }) => sql`(order_id is null or ${within('service_area_id', areaIds)})`,
  notifications: ({ id }) => sql`(user_id = ${id} or sender_id = ${id})`,
  warnings: (viewer) => sql`user_id in (select id from users where ${inScope(viewer, 'users')})`,
  companies: (viewer) => both(within('id', viewer.companyIds), byCity(viewer)),
  customers: (viewer) => (viewer.companyIds ? isAnyOf('company_id', viewer.companyIds) : byCity(viewer)),
  places: (viewer) =>
    viewer.companyIds
      ? sql`(${byCompanyAndArea(viewer)} or (warehouse and shared and ${byCity(viewer)}))`
      : byCompanyAndArea(viewer),
  orders: (viewer) =>
    viewer.closed.includes('pre_orders')
      ? both(byCompanyAndArea(viewer), sql`(status <> 'queued' or run_id is not null)`)
      : byCompanyAndArea(viewer),
  runs: ({ companyIds, areaIds }) =>
    companyIds ? overlaps('company_ids', companyIds) : within('service_area_id', areaIds),
  order_resolutions: ({ companyIds }) =>
    companyIds ? sql`(company_ids = '{}' or ${overlaps('company_ids', companyIds)})` : ALL,
  users: (viewer) => {
    if (viewer.companyIds) return sql`id = ${viewer.id}`;
    // Someone with no areas of their own works all over their city.
    return viewer.areaIds
      ? sql`(${overlaps('service_area_ids', viewer.areaIds)} or (service_area_ids = '{}' and ${byCity(viewer)}))`
      : ALL;
  },
};

/** A condition on the table's own columns, unqualified. Drivers reach their work by routes of their own. */
export function inScope(actor: Actor, table: string): Condition {
  if (!actor) return ALL;
  return actor.role === 'driver' ? NONE : (SCOPES[table]?.(actor) ?? NONE);
}

/** The `orders` rule again, for a row that is already in hand. */
export function seesOrder(
  viewer: Viewer,
  order: { company_id: number; service_area_id: number | null; status?: string; run_id?: number | null },
): boolean {
  const holds = (ids: number[] | null, id: number | null): boolean =>
    !ids || (id !== null && ids.includes(id));
  if (order.status === 'queued' && !order.run_id && viewer.closed.includes('pre_orders')) return false;
  return holds(viewer.companyIds, order.company_id) && holds(viewer.areaIds, order.service_area_id);
}
