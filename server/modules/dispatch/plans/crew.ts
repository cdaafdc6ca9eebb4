import { type RawBuilder, sql } from 'kysely';
import { groupBy, idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import type { DraftDriver } from '../../../../domain/dispatch/drafts.ts';
import type { LoadLimits } from '../../../../domain/dispatch/loads.ts';
import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import type { FleetVehicle } from '../../../../domain/entities/fleetVehicle.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { type Instant, later } from '../../../../domain/time/instants.ts';
import { addDays, dayStart, localDay } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { type Candidate, roadObstacles } from '../../../planning/eligibility.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';
import { loadCandidates } from '../matching/candidates.ts';
import { loadLimitsOf, type RoundDemand, roundDemands, roundObstacles } from '../runs/roundRules.ts';
import type { PlanScope } from './planScope.ts';

/** When a driver works. The driver of a stored route may have no shift, and then has no end. */
export interface Spell {
  shift_id: number | null;
  user_id: number;
  starts_at: Instant;
  ends_at: Instant | null;
  break_minutes: number | null;
  way_point_id: number | null;
  has_lost_shift?: boolean;
}

export type VehicleCosts = Pick<FleetVehicle, 'fixed_cost' | 'cost_per_km' | 'cost_per_hour'>;

/** A driver and their vehicle for one spell, which a plan may fill with one route. */
export interface CrewMember extends Spell, DraftDriver {
  speed: number | null;
  limits: LoadLimits;
  costs: VehicleCosts | null;
  /** Their waypoint, and their home for each end of the day that they have there. */
  base: Point | null;
  home_start: Point | null;
  home_end: Point | null;
  /** The orders that they have the territory, vehicle and exceptions for. */
  carries: ReadonlySet<number>;
}

/** For a query on `shifts`. A route that has no times yet takes the whole of its day. */
export const hasNoRouteBut = (runIds: readonly number[]): RawBuilder<boolean> =>
  sql`not exists (select from runs where runs.user_id = shifts.user_id and kind = 'planned' and ended_at is null
    and stop_count > 0 and runs.id <> all(${runIds}::int[])
    and coalesce(runs.starts_at, greatest(runs.created_at, release_due_at)) < shifts.ends_at
    and greatest(runs.starts_at, coalesce((select max(coalesce(eta_at, scheduled_at)) from stops
      where run_id = runs.id and status = 'open'), release_due_at + interval '1 day')) >= shifts.starts_at)`;

/**
 * The shifts on these days that are not over, and have no route but one of `ownRunIds`. For one site, those at its
 * waypoint or at none. The earliest come first.
 */
export function freeShifts(
  { db, actor, now }: Reading,
  { city_id, place, time_zone }: PlanScope,
  [first, last]: [string, string],
  ownRunIds: readonly number[],
): Promise<Spell[]> {
  return db
    .selectFrom('shifts')
    .select(['id as shift_id', 'user_id', 'starts_at', 'ends_at', 'break_minutes', 'way_point_id'])
    .where('city_id', '=', city_id)
    .where('ends_at', '>', later(now, dayStart(first, time_zone)))
    .where('starts_at', '<', dayStart(addDays(last, 1), time_zone))
    .where('archived_at', 'is', null)
    .where('user_id', 'is not', null)
    .where(inScope(actor, 'shifts'))
    .where(sql<boolean>`coalesce(way_point_id = ${place?.way_point_id ?? null}, true)`)
    .where(hasNoRouteBut(ownRunIds))
    .orderBy('starts_at')
    .orderBy('id')
    .$narrowType<{ user_id: number }>()
    .execute();
}

/** A night shift works on two days. */
export const worksOn = ({ starts_at, ends_at }: Spell, day: string, zone: string): boolean =>
  localDay(starts_at, zone) <= day && (ends_at ?? starts_at) > dayStart(day, zone);

/** Each spell's driver, with the vehicle and documents that they have as it begins. */
async function driversAt(reading: Reading, spells: readonly Spell[]): Promise<Map<Spell, Candidate>> {
  const found = new Map<Spell, Candidate>();
  for (const [at, together] of groupBy(spells, ({ starts_at }) => later(starts_at, reading.now))) {
    const ids = together.map(({ user_id }) => user_id);
    const drivers = keyedById(await loadCandidates(reading, ids, at));
    for (const spell of together) {
      const driver = drivers.get(spell.user_id);
      if (driver?.is_active) found.set(spell, driver);
    }
  }
  return found;
}

const carriedBy = (driver: Candidate, demands: readonly RoundDemand[]): Set<number> => {
  const fit = { ...driver, has_lapsed: false, is_off_road: false };
  return new Set(idsOf(demands.filter((demand) => roundObstacles(fit, demand).length === 0)));
};

/** Without those whose drivers are disabled or gone. */
export async function loadCrew(
  reading: Reading,
  spells: readonly Spell[],
  orders: readonly PlanOrder[],
): Promise<CrewMember[]> {
  const { db } = reading;
  const drivers = [...(await driversAt(reading, spells))];
  if (drivers.length === 0) return [];
  const demands = await roundDemands(reading, idsOf(orders));
  const homes = db
    .selectFrom('users')
    .select(['id', 'home_location', 'starts_at_home', 'ends_at_home'])
    .where(isAnyOf('id', idsOf(drivers.map(([, driver]) => driver))));
  const fleet = db
    .selectFrom('vehicles')
    .select(['id', 'plate', 'fixed_cost', 'cost_per_km', 'cost_per_hour'])
    .where(
      isAnyOf(
        'id',
        drivers.flatMap(([, { vehicle_id }]) => vehicle_id ?? []),
      ),
    );
  const baseIds = drivers.flatMap(([spell, driver]) => spell.way_point_id ?? driver.way_point_id ?? []);
  const wayPoints = db.selectFrom('way_points').select(['id', 'location']).where(isAnyOf('id', baseIds));
  const [homeOf, vehicles, bases] = [
    keyedById(await homes.execute()),
    keyedById(await fleet.execute()),
    keyedById(await wayPoints.execute()),
  ];

  return drivers.map(([spell, driver]) => {
    const [home, vehicle] = [homeOf.get(driver.id), vehicles.get(driver.vehicle_id ?? 0)];
    const hasCosts = vehicle?.fixed_cost || vehicle?.cost_per_km || vehicle?.cost_per_hour;
    return {
      ...spell,
      driver_name: driver.name,
      transport_type: driver.transport_type,
      speed: driver.speed,
      plate: vehicle?.plate ?? null,
      unfit: spell.has_lost_shift ? 'no_shift' : (roadObstacles(driver)[0] ?? null),
      limits: loadLimitsOf(driver),
      costs: hasCosts ? vehicle : null,
      base: bases.get(spell.way_point_id ?? driver.way_point_id ?? 0)?.location ?? null,
      home_start: home?.starts_at_home ? home.home_location : null,
      home_end: home?.ends_at_home ? home.home_location : null,
      carries: carriedBy(driver, demands),
    };
  });
}

export function asDriver(member: CrewMember): DraftDriver {
  const { shift_id, user_id, driver_name, transport_type, plate, unfit } = member;
  return { shift_id, user_id, driver_name, transport_type, plate, unfit };
}
