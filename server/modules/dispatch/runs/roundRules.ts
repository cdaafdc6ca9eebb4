import { type RawBuilder, sql } from 'kysely';
import { idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import { type Load, type LoadLimits, peakLoad } from '../../../../domain/dispatch/loads.ts';
import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import type { RouteStop } from '../../../../domain/dispatch/runs.ts';
import type { Run } from '../../../../domain/entities/run.ts';
import { type Instant, later } from '../../../../domain/time/instants.ts';
import { addDays, dayStart } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { type Candidate, type Demand, obstacles } from '../../../planning/eligibility.ts';
import { areaHolding, areasOf } from '../../firm/network/geography.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadWaitingOrders, PARCEL_COUNT, VOLUME } from '../matching/waitingOrders.ts';

// Who may drive a planned route. The limit of orders and the clock are live dispatch's, and do not count here.

const FOR_ROUNDS: Obstacle[] = [
  'disabled',
  'documents',
  'off_road',
  'other_area',
  'transport_type',
  'exceptions',
];

export interface RoundDemand extends Demand {
  id: number;
  /** The areas whose drivers may take it: that of its drop-off, or for one outside them all, any of its city's. */
  territories: number[];
}

/** Of the located ones among these orders of one city. */
export async function roundDemands(reading: Reading, orderIds: readonly number[]): Promise<RoundDemand[]> {
  const orders = await loadWaitingOrders(reading, isAnyOf('id', orderIds));
  const areas = await areasOf(reading, orders[0]?.demand.city_id ?? null);
  return orders.map(({ id, demand, delivery }) => {
    const own = areaHolding(areas, delivery.location);
    return { ...demand, id, territories: own ? [own] : idsOf(areas) };
  });
}

export function roundObstacles(driver: Candidate, order: RoundDemand): Obstacle[] {
  const service_area_id = order.territories.find((id) => driver.service_area_ids.includes(id)) ?? null;
  return obstacles(driver, { ...order, service_area_id }).filter((rule) => FOR_ROUNDS.includes(rule));
}

/** For a query on `orders`. */
export const LOAD_COLUMNS = [
  sql<number>`coalesce(orders.weight, 0)`.as('weight'),
  VOLUME.as('volume'),
  PARCEL_COUNT.as('parcel_count'),
] as const;

/** A run that goes back to load again never has all its orders on board. */
export async function peakLoadOver(reading: Reading, stops: readonly RouteStop[]): Promise<Load> {
  const ids = stops.map(({ order_id }) => order_id);
  const loads = reading.db.selectFrom('orders').select('id').select(LOAD_COLUMNS).where(isAnyOf('id', ids));
  return peakLoad(stops, keyedById(await loads.execute()));
}

/** A run's driver is judged by the vehicle and documents that they have as it starts. */
export const judgedAt = ({ now }: Reading, { starts_at }: Pick<Run, 'starts_at'>): Instant =>
  later(now, starts_at ?? now);

/** For a query on `runs`: its driver had it for a shift, and now has none on that local day. */
export const hasLostShift = (day: string, zone: string): RawBuilder<boolean> =>
  sql`(for_shift and not exists (select from shifts where user_id = runs.user_id and archived_at is null
    and shifts.ends_at > ${dayStart(day, zone)} and shifts.starts_at < ${dayStart(addDays(day, 1), zone)}))`;

export const loadLimitsOf = (driver: Candidate): LoadLimits => ({
  weight: driver.capacity,
  volume: driver.volume_capacity,
  parcel_count: driver.parcel_capacity,
});
