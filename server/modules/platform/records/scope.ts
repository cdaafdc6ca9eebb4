import { type RawBuilder, sql } from 'kysely';
import { isAnyOf, overlaps } from '../../../db/expressions.ts';
import type { Actor, Viewer } from '../work/viewer.ts';
import {
  isInAreas,
  isInOtherArea,
  liesIn,
  seesWholeCity,
  trading,
  tradingIn,
  tradingOutside,
} from './areaConditions.ts';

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

const byCompanyAndSite: Rule = (viewer) =>
  both(
    within('company_id', viewer.companyIds),
    sql`place_id in (select id from places where ${within('service_area_id', viewer.areaIds)})`,
  );

/** A company is in each area where it has a site. With no site yet, it is in all of its city. */
const companies: Rule = (viewer) =>
  viewer.areaIds && !viewer.companyIds
    ? sql`(${byCity(viewer)} and (id in ${tradingIn(viewer.areaIds)} or id not in ${trading(ALL)}))`
    : both(within('id', viewer.companyIds), byCity(viewer));

const seenCompanies = (viewer: Viewer): RawBuilder<unknown> =>
  sql`(select id from companies where ${companies(viewer)})`;

const ofSeenCompany: Rule = (viewer) =>
  viewer.areaIds || viewer.companyIds
    ? sql`(company_id is null or company_id in ${seenCompanies(viewer)})`
    : ALL;

/** A door of a company that trades in these areas alone is theirs wherever it is. Any other must pass `isHere`. */
function doorInAreas(viewer: Viewer, isHere: (areaIds: number[]) => Condition): Condition {
  const { areaIds } = viewer;
  if (!areaIds) return ALL;
  return sql`((company_id in ${tradingIn(areaIds)} and company_id not in ${tradingOutside(areaIds)}) or ${isHere(areaIds)})`;
}

/** Where their orders have been says more than where they live. */
function isCustomerOf(areaIds: number[]): Condition {
  const hasOrder = (where: Condition): Condition =>
    sql`exists (select from (select customer_id, service_area_id from orders) as theirs where customer_id = id and ${where})`;
  const areas = isAnyOf('id', areaIds);
  return sql`(${hasOrder(isInAreas(areaIds))} or (not ${hasOrder(isInOtherArea(areaIds))}
    and (${liesIn(areas)} or not ${liesIn(sql`not ${areas}`)})))`;
}

/** A merchant's people are where their companies are. Anyone else with no areas of their own works all over their city. */
const users: Rule = (viewer) => {
  if (viewer.companyIds) return sql`id = ${viewer.id}`;
  if (!viewer.areaIds) return ALL;
  return sql`case when user_type in ('observer', 'dispatcher') and id in (select user_id from user_permissions)
    then id in (select user_id from user_permissions where ${ofSeenCompany(viewer)})
    else ${overlaps('service_area_ids', viewer.areaIds)} or (service_area_ids = '{}' and ${byCity(viewer)}) end`;
};

const ofSeenUser: Rule = (viewer) => sql`user_id in (select id from users where ${users(viewer)})`;

/** A driver's own is seen with them. Any other is for all of its city to use. */
const vehicles: Rule = (viewer) =>
  viewer.companyIds
    ? NONE
    : sql`case when user_id is null then city_id is null or ${byCity(viewer)} else ${ofSeenUser(viewer)} end`;

const ofSeenVehicle: Rule = (viewer) =>
  sql`vehicle_id in (select id from vehicles where ${vehicles(viewer)})`;

const ofSeenOrder: Rule = (viewer) =>
  sql`exists (select from orders where orders.id = order_id and ${byCompanyAndArea(viewer)})`;

const ofFirmOrSeenSite: Rule = (viewer) =>
  sql`((city_id is null or ${byCity(viewer)})
    and (place_id is null or place_id in (select id from places where ${byCompanyAndArea(viewer)})))`;

/** Money is a whole city's, so it is closed to someone who has only some of its areas. */
const ofAccount: Rule = (viewer) =>
  viewer.companyIds ? isAnyOf('company_id', viewer.companyIds) : seesWholeCity(viewer, sql`city_id`);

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
  holidays: ofFirmOrSeenSite,
  booking_pages: (viewer) => seesWholeCity(viewer, sql`city_id`),
  opening_times: ofFirmOrSeenSite,
  delivery_slots: (viewer) =>
    both(byCity(viewer), sql`(service_area_id is null or ${within('service_area_id', viewer.areaIds)})`),
  rate_cards: (viewer) => both(byCity(viewer), ofSeenCompany(viewer)),
  // The firm's own list of the city's addresses names no customer.
  addresses: (viewer) =>
    sql`(${byCity(viewer)} and (company_id is null or (${ofSeenCompany(viewer)}
      and ${doorInAreas(viewer, (areaIds) => liesIn(isAnyOf('id', areaIds)))})))`,
  standing_orders: byCompanyAndSite,
  shops: byCompanyAndSite,
  shifts: (viewer) =>
    viewer.areaIds
      ? sql`((city_id is null or ${byCity(viewer)}) and (user_id is null or ${ofSeenUser(viewer)})
          and (way_point_id is null or way_point_id not in (select id from way_points where ${isInOtherArea(viewer.areaIds)})))`
      : sql`(city_id is null or ${byCity(viewer)})`,
  tickets: (viewer) =>
    viewer.areaIds
      ? sql`case when order_id is null then not ${isInOtherArea(viewer.areaIds)} else ${ofSeenOrder(viewer)} end`
      : ALL,
  notifications: (viewer) =>
    sql`((user_id = ${viewer.id} or (sender_id = ${viewer.id} and kind = 'note')) and (order_id is null or ${ofSeenOrder(viewer)}))`,
  statements: ofAccount,
  payments: ofAccount,
  warnings: ofSeenUser,
  vehicles,
  vehicle_checks: (viewer) => both(ofSeenUser(viewer), ofSeenVehicle(viewer)),
  documents: (viewer) => sql`(${ofSeenUser(viewer)} or ${ofSeenVehicle(viewer)})`,
  companies,
  customers: (viewer) =>
    both(
      viewer.companyIds
        ? isAnyOf('company_id', viewer.companyIds)
        : both(byCity(viewer), ofSeenCompany(viewer)),
      doorInAreas(viewer, isCustomerOf),
    ),
  places: (viewer) =>
    viewer.companyIds
      ? sql`(${byCompanyAndArea(viewer)} or (shared and ${byCity(viewer)}))`
      : byCompanyAndArea(viewer),
  orders: (viewer) =>
    viewer.closed.includes('pre_orders')
      ? both(byCompanyAndArea(viewer), sql`(status <> 'queued' or run_id is not null)`)
      : byCompanyAndArea(viewer),
  runs: ({ companyIds, areaIds }) =>
    companyIds ? overlaps('company_ids', companyIds) : within('service_area_id', areaIds),
  order_resolutions: (viewer) =>
    viewer.areaIds || viewer.companyIds
      ? sql`(company_ids = '{}' or company_ids && array${seenCompanies(viewer)})`
      : ALL,
  users,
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
