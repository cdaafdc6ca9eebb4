import type { Point } from '../../domain/geo.ts';
import type { TransportType } from '../../domain/travel.ts';

export interface Candidate {
  id: number;
  name: string;
  is_active: boolean;
  is_clocked_in: boolean;
  city_id: number | null;
  service_area_ids: number[];
  transport_type: TransportType | null;
  capacity: number | null;
  exception_ids: number[];
  /** The last position, or else the driver's waypoint. */
  location: Point | null;
  order_count: number;
  load: number;
  carries_single: boolean;
}

export interface Demand {
  city_id: number;
  service_area_id: number | null;
  transport_types: TransportType[];
  exception_ids: number[];
  weight: number;
  is_single: boolean;
  max_orders: number;
}

function worksThere(driver: Candidate, order: Demand): boolean {
  if (driver.service_area_ids.length > 0)
    return driver.service_area_ids.some((id) => id === order.service_area_id);
  return driver.city_id === null || driver.city_id === order.city_id;
}

/** Each rule says whether the driver passes it. */
const RULES = {
  disabled: (driver) => driver.is_active,
  clocked_out: (driver) => driver.is_clocked_in,
  other_area: worksThere,
  transport_type: (driver, { transport_types: allowed }) =>
    allowed.length === 0 || allowed.some((type) => type === driver.transport_type),
  exceptions: (driver, order) => order.exception_ids.every((id) => driver.exception_ids.includes(id)),
  order_limit: (driver, order) => driver.order_count < order.max_orders,
  capacity: (driver, order) => driver.capacity === null || driver.load + order.weight <= driver.capacity,
  single: (driver, order) => driver.order_count === 0 || !(order.is_single || driver.carries_single),
} satisfies Record<string, (driver: Candidate, order: Demand) => boolean>;

export type Obstacle = keyof typeof RULES;

/** Why the driver may not take the order. With no obstacle they are eligible. */
export function obstacles(driver: Candidate, order: Demand): Obstacle[] {
  return (Object.keys(RULES) as Obstacle[]).filter((rule) => !RULES[rule](driver, order));
}
