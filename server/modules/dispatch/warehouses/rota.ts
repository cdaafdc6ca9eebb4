import { sql } from 'kysely';
import type { PreOrder } from '../../../../domain/dispatch/planning.ts';
import type { Shift } from '../../../../domain/entities/shift.ts';
import type { Vehicle } from '../../../../domain/geo/travel.ts';
import { addSeconds, type Instant, later } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { isSuited } from '../../../planning/eligibility.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { loadWaitingOrders } from '../matching/waitingOrders.ts';
import type { Warehouse } from './preOrders.ts';

/** A driver's shift, which a plan may fill with one route. */
export interface FreeShift extends Vehicle {
  shift_id: number;
  user_id: number;
  driver_name: string;
  starts_at: Instant;
  ends_at: Instant;
  capacity: number | null;
  /** The orders of its days that the driver has the area, vehicle and exceptions for. */
  carries: ReadonlySet<number>;
}

const DAY = 86_400;

/** The shifts at the warehouse's waypoint, or at none, that are not over and have no route yet. The earliest come first. */
function freeShifts(
  { db, now }: Reading,
  warehouse: Warehouse,
  until: Instant,
): Promise<Pick<Shift, 'id' | 'user_id' | 'starts_at' | 'ends_at' | 'transport_type'>[]> {
  const base = warehouse.way_point_id;
  return db
    .selectFrom('shifts')
    .select(['id', 'user_id', 'starts_at', 'ends_at', 'transport_type'])
    .where('city_id', '=', warehouse.city_id)
    .where('ends_at', '>', now)
    .where('starts_at', '<', until)
    .where('archived_at', 'is', null)
    .where(sql<boolean>`not exists (select from users where id = user_id and archived_at is not null)`)
    .where(sql<boolean>`coalesce(way_point_id = ${base}, true)`)
    .where(
      sql<boolean>`not exists (select from runs where runs.user_id = shifts.user_id and kind = 'planned'
        and ended_at is null and coalesce(runs.starts_at, runs.created_at) between shifts.starts_at and shifts.ends_at)`,
    )
    .orderBy('starts_at')
    .orderBy('id')
    .execute();
}

export async function loadRota(
  reading: Reading,
  warehouse: Warehouse,
  parcels: readonly PreOrder[],
): Promise<FreeShift[]> {
  const dayOf = (instant: Instant): string => localDay(instant, warehouse.time_zone);
  const today = dayOf(reading.now);
  const days = new Map(parcels.map(({ id, day }) => [id, later(day, today)]));
  const lastDue = parcels.reduce((last, { job_at }) => later(job_at, last), reading.now);
  const shifts = await freeShifts(reading, warehouse, addSeconds(lastDue, DAY));
  const drivers = await loadCandidates(
    reading,
    shifts.flatMap(({ user_id }) => user_id ?? []),
  );
  const orders = await loadWaitingOrders(reading, isAnyOf('id', [...days.keys()]));

  return shifts.flatMap(({ id: shift_id, user_id, starts_at, ends_at, ...shift }) => {
    const driver = drivers.find(({ id }) => id === user_id);
    if (!driver) return [];
    const transport_type = shift.transport_type ?? driver.transport_type;
    const onShift = { ...driver, transport_type, is_clocked_in: true };
    const worked = [dayOf(starts_at), dayOf(ends_at)];
    const carries = orders
      .filter(({ id, demand }) => worked.includes(days.get(id) ?? '') && isSuited(onShift, demand))
      .map(({ id }) => id);
    if (carries.length === 0) return [];
    const { id, name: driver_name, capacity, speed } = driver;
    const vehicle = { transport_type, speed, capacity };
    return { shift_id, user_id: id, driver_name, starts_at, ends_at, ...vehicle, carries: new Set(carries) };
  });
}
