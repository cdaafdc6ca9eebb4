import type { Obstacle } from '../../domain/dispatch/reasons.ts';
import type { Point } from '../../domain/geo/points.ts';
import type { TransportType } from '../../domain/geo/travel.ts';
import { type Instant, secondsBetween } from '../../domain/time/instants.ts';
import { type NextRound, runsIntoRound, type Trip } from './nextRound.ts';

export interface Candidate {
  id: number;
  name: string;
  is_active: boolean;
  is_clocked_in: boolean;
  /** Overdue at a stop, and not heard of since. */
  is_silent: boolean;
  city_id: number | null;
  service_area_ids: number[];
  transport_type: TransportType | null;
  vehicle_id: number | null;
  capacity: number | null;
  volume_capacity: number | null;
  parcel_capacity: number | null;
  /** A document of theirs, or of their vehicle, has expired. */
  has_lapsed: boolean;
  is_off_road: boolean;
  exception_ids: number[];
  way_point_id: number | null;
  speed: number | null;
  /** The last position or stop, or else the driver's waypoint. */
  location: Point | null;
  /** When they were last known to be there. */
  heard_at: Instant | null;
  /** The end of the break that they are on. */
  break_until?: Instant | null;
  shift_ends_at: Instant | null;
  /** Their planned routes that are not yet due to start, whose orders count in none of the figures below. */
  later_run_ids: number[];
  next_round: NextRound | null;
  offer_count: number;
  order_count: number;
  load: number;
  /** These two are added up only for a vehicle that has a limit on either. */
  volume_load: number;
  parcel_load: number;
  carries_single: boolean;
}

export interface Demand {
  city_id: number;
  service_area_id: number | null;
  transport_types: TransportType[];
  exception_ids: number[];
  /** Of the order and the rest of its booking. */
  count: number;
  weight: number;
  volume: number;
  parcel_count: number;
  is_single: boolean;
  max_orders: number;
  trip: Trip;
}

export function worksThere(driver: Candidate, order: Pick<Demand, 'city_id' | 'service_area_id'>): boolean {
  if (driver.service_area_ids.length > 0)
    return driver.service_area_ids.some((id) => id === order.service_area_id);
  return driver.city_id === null || driver.city_id === order.city_id;
}

/** The driver as they would be with the order too. */
export const alsoCarrying = <D extends Candidate>(driver: D, order: Demand): D => ({
  ...driver,
  order_count: driver.order_count + order.count,
  load: driver.load + order.weight,
  volume_load: driver.volume_load + order.volume,
  parcel_load: driver.parcel_load + order.parcel_count,
  carries_single: driver.carries_single || order.is_single,
});

export const emptyHanded = <D extends Candidate>(driver: D): D => ({
  ...driver,
  order_count: 0,
  load: 0,
  volume_load: 0,
  parcel_load: 0,
});

const fits = (amount: number, limit: number | null): boolean => limit === null || amount <= limit;

/** By weight, volume and number of parcels, beside what they carry. */
export const hasRoomFor = (driver: Candidate, order: Demand): boolean =>
  fits(driver.load + order.weight, driver.capacity) &&
  fits(driver.volume_load + order.volume, driver.volume_capacity) &&
  fits(driver.parcel_load + order.parcel_count, driver.parcel_capacity);

export const isFreeInTime = (driver: Candidate, { trip }: Demand): boolean =>
  !driver.next_round || !runsIntoRound(driver, driver.next_round, trip);

/** Each rule says whether the driver passes it. */
const RULES = {
  disabled: (driver) => driver.is_active,
  clocked_out: (driver) => driver.is_clocked_in,
  on_break: (driver) => !driver.break_until,
  other_area: worksThere,
  documents: (driver) => !driver.has_lapsed,
  off_road: (driver) => !driver.is_off_road,
  transport_type: (driver, { transport_types: allowed }) =>
    allowed.length === 0 || allowed.some((type) => type === driver.transport_type),
  exceptions: (driver, order) => order.exception_ids.every((id) => driver.exception_ids.includes(id)),
  order_limit: (driver, order) => driver.order_count < order.max_orders,
  capacity: hasRoomFor,
  single: (driver, order) => driver.order_count === 0 || !(order.is_single || driver.carries_single),
  next_round: isFreeInTime,
} satisfies Record<Obstacle, (driver: Candidate, order: Demand) => boolean>;

/** Whether the driver could take the order once their hands are free. */
export const isSuited = (driver: Candidate, order: Demand): boolean =>
  RULES.disabled(driver) &&
  RULES.clocked_out(driver) &&
  worksThere(driver, order) &&
  RULES.documents(driver) &&
  RULES.off_road(driver) &&
  RULES.transport_type(driver, order) &&
  RULES.exceptions(driver, order);

/** What keeps them off the road, whatever they are to carry. */
export const roadObstacles = (driver: Candidate): ('off_road' | 'documents')[] =>
  (['off_road', 'documents'] as const).filter((rule) => !RULES[rule](driver));

const FRESH_SECONDS = 120;
const MOST_DOUBT_SECONDS = 600;
const ANYWHERE_SECONDS = 3600;
/** More than any driver in a town is away, so that a silent one is ranked last. */
const SILENT_SECONDS = 3 * 3600;

/** The margin that a driver with an old position is ranked with. One who has work and stays silent may be stuck, so theirs keeps growing. */
export function doubtSeconds(
  { location, heard_at, order_count, is_silent }: Candidate,
  now: Instant,
): number {
  if (is_silent) return SILENT_SECONDS + (heard_at ? secondsBetween(heard_at, now) / 2 : 0);
  if (!location) return ANYWHERE_SECONDS;
  if (!heard_at) return MOST_DOUBT_SECONDS;
  const doubt = Math.max(0, secondsBetween(heard_at, now) - FRESH_SECONDS) / 2;
  return order_count > 0 ? doubt : Math.min(doubt, MOST_DOUBT_SECONDS);
}

/** Why the driver may not take the order. With no obstacle they are eligible. */
export function obstacles(driver: Candidate, order: Demand): Obstacle[] {
  return (Object.keys(RULES) as Obstacle[]).filter((rule) => !RULES[rule](driver, order));
}
