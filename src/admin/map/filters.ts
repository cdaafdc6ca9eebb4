import type { LiveOrder } from '../../../domain/dispatch/board.ts';
import type { LiveDriver } from '../../../domain/dispatch/drivers.ts';
import { type StatusGroup, statusGroup } from '../../../domain/orders/lifecycle.ts';
import { searchTerms, searchText } from '../../../domain/text/search.ts';
import type { DriverState, OrderState } from './states.ts';

/** An empty list is no limit. */
export interface Filters {
  companies: number[];
  areas: number[];
  wayPoints: number[];
  drivers: number[];
  orders: number[];
  /** The status bar's groups, and runs by their ids. */
  groups: (StatusGroup | number)[];
  hiddenStates: (OrderState | DriverState)[];
}

export const NO_FILTERS: Filters = {
  companies: [],
  areas: [],
  wayPoints: [],
  drivers: [],
  orders: [],
  groups: [],
  hiddenStates: ['clocked_out'],
};

export const PICKED = ['companies', 'areas', 'wayPoints', 'drivers', 'orders', 'groups'] as const;

const allows = <T>(chosen: readonly T[], ...values: (T | null)[]): boolean =>
  chosen.length === 0 || values.some((value) => value !== null && chosen.includes(value));

export function picksOrder(filters: Filters, order: LiveOrder): boolean {
  return (
    allows(filters.companies, order.company_id) &&
    allows(filters.areas, order.service_area_id) &&
    allows(filters.wayPoints, order.way_point_id) &&
    allows(filters.drivers, order.user_id) &&
    allows(filters.orders, order.id) &&
    allows(filters.groups, statusGroup(order.status), order.run_id)
  );
}

/** A driver with no areas of their own works in all of them. */
export function picksDriver(filters: Filters, driver: LiveDriver): boolean {
  return (
    (driver.service_area_ids.length === 0 || allows(filters.areas, ...driver.service_area_ids)) &&
    allows(filters.wayPoints, driver.way_point_id) &&
    allows(filters.drivers, driver.id)
  );
}

const texts = new WeakMap<object, string>();

function textOf(item: LiveOrder | LiveDriver): string {
  const values =
    'number' in item ? [item.number, item.pickup_name, item.address_line_1, item.driver_name] : [item.name];
  const text = texts.get(item) ?? searchText(values);
  texts.set(item, text);
  return text;
}

export function matching(query: string): (item: LiveOrder | LiveDriver) => boolean {
  const terms = searchTerms(query);
  return (item) => terms.every((term) => textOf(item).includes(term));
}
