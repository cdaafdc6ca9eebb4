import { sql } from 'kysely';
import { metresOutside } from '../../../../domain/geo/boxes.ts';
import { doorSeconds, type Motion, motionOf, NO_PACE, type Pace } from '../../../../domain/geo/pace.ts';
import { metresBetween, nearest, type Point } from '../../../../domain/geo/points.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import { modeOf, type Vehicle } from '../../../../domain/geo/travel.ts';
import { resolveSettings, type StoredSetting } from '../../../../domain/settings/index.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { utcOffsetSeconds } from '../../../../domain/time/localTime.ts';
import { type Timing, tripSeconds } from '../../../planning/timing.ts';
import { type FetchingFirst, isInCommand, type Reading } from '../../platform/work/work.ts';
import { loadedMapOf } from '../maps/loadedMaps.ts';
import { hasRouter } from '../router/binaries.ts';
import { outsideRoads, ROUTER_CODES, type RouterSettings } from './outsideRouters.ts';
import type { RoadTimes } from './RoadTimes.ts';
import { SNAP_METRES } from './router.ts';
import { WantedLegs } from './WantedLegs.ts';

/** For each time that a command is run again. What is still unknown after that goes by the estimate. */
const LONGEST_LEARNING_MS = 2000;

interface CityRow {
  id: number;
  location: Point;
  time_zone: string;
  pace: Pace | null;
  /** It has a map, or one is on its way. */
  has_map: boolean;
}

const NOWHERE: CityRow = {
  id: 0,
  location: { lat: 0, lng: 0 },
  time_zone: 'UTC',
  pace: null,
  has_map: false,
};

/** By one run of a command, so that all that it lacks is asked for together. */
const lacking = new WeakMap<FetchingFirst['fetchFirst'], Map<RoadTimes, WantedLegs>>();

function wantedBy({ fetchFirst }: FetchingFirst, roads: RoadTimes): WantedLegs {
  const byRouter = lacking.get(fetchFirst) ?? new Map<RoadTimes, WantedLegs>();
  lacking.set(fetchFirst, byRouter);
  const known = byRouter.get(roads);
  if (known) return known;
  const wanted = new WantedLegs();
  byRouter.set(roads, wanted);
  fetchFirst(() => roads.learn(wanted.mostTellingFirst, LONGEST_LEARNING_MS));
  return wanted;
}

/** All that says how long a trip takes in one city: its roads, from a router or its map, and its pace. */
export class CityTravel {
  readonly pace: Pace;
  private offset?: number;

  constructor(
    private readonly reading: Reading,
    private readonly settings: RouterSettings,
    private readonly city: CityRow,
  ) {
    this.pace = city.pace ?? NO_PACE;
  }

  get now(): Instant {
    return this.reading.now;
  }

  /** An outside router comes before the city's map. With neither, the estimate serves. */
  roadsFor(vehicle: Vehicle): RoadTimes | null {
    return outsideRoads(this.settings, modeOf(vehicle)) ?? this.mapRoadsFor(vehicle);
  }

  mapRoadsFor(vehicle: Vehicle): RoadTimes | null {
    return loadedMapOf(this.reading, this.city.id)?.roads?.[modeOf(vehicle)] ?? null;
  }

  /** Whether its map's roads are still being built on this server. */
  get awaitsRoads(): boolean {
    return this.city.has_map && hasRouter() && !loadedMapOf(this.reading, this.city.id);
  }

  /** Of a time in seconds since 1970. */
  hourAt(seconds: number): number {
    this.offset ??= utcOffsetSeconds(this.reading.now, this.city.time_zone);
    return Math.floor((seconds + this.offset) / 3600) % 24;
  }

  motionOf(vehicle: Vehicle, at: Instant = this.now): Motion {
    return motionOf(this.pace, vehicle, this.hourAt(Date.parse(at) / 1000));
  }

  /** Times trips by the legs that `legOf` gives, and the rest by the estimate. */
  timingBy(vehicle: Vehicle, legOf: Timing['legOf']): Timing {
    const motions: Motion[] = [];
    const motionAt = (hour: number): Motion => {
      motions[hour] ??= motionOf(this.pace, vehicle, hour);
      return motions[hour];
    };
    return {
      legOf,
      tripSeconds: (from, to, at) => tripSeconds(motionAt(this.hourAt(at)), from, to, legOf(from, to)),
      doorSeconds: (stop) => doorSeconds(this.pace, stop),
    };
  }

  /**
   * For weighing where a stop should go, or whose it should be. A leg that is not known is fetched, and the command
   * run again, if it may be. Until then the way back stands in for it, which at least knows where the bridges are.
   */
  timingOf(vehicle: Vehicle): Timing {
    const { reading } = this;
    const roads = this.roadsFor(vehicle);
    return this.timingBy(vehicle, (from, to): Leg | undefined => {
      const leg = roads?.knownLeg(from, to);
      if (!roads || leg !== undefined) return leg ?? undefined;
      if (isInCommand(reading) && roads.isReady) wantedBy(reading, roads).add(from, to);
      return roads.knownLeg(to, from) ?? undefined;
    });
  }
}

/** The nearest city whose map covers the point, or else the nearest of all. */
function cityAt(reading: Reading, cities: readonly CityRow[], point?: Point | null): CityRow | undefined {
  if (!point) return cities[0];
  const covering = cities.filter(({ id }) => {
    const coverage = loadedMapOf(reading, id)?.facts.coverage;
    return coverage && metresOutside(coverage, point) < SNAP_METRES;
  });
  return nearest(covering.length > 0 ? covering : cities, ({ location }) => metresBetween(location, point));
}

/** What has no city of its own goes by where it is. */
export type TravelIn = (where: { city_id?: number | null; location?: Point | null }) => CityTravel;

/** One query, as each of a driver's steps asks it. */
export async function loadTravel(reading: Reading): Promise<TravelIn> {
  const { rows } = await sql<{ cities: CityRow[] | null; settings: StoredSetting[] | null }>`
    select
      (select json_agg(city order by id) from (
        select id, location, time_zone, (select pace from paces where city_id = cities.id),
          exists (select from maps where city_id = cities.id and state <> 'failed') as has_map
        from cities) as city) as cities,
      (select json_agg(object_settings) from object_settings
        where level = 'global' and code in (${sql.join(ROUTER_CODES.map(sql.lit))})) as settings`.execute(
    reading.db,
  );
  const cities = rows[0]?.cities ?? [];
  const settings = resolveSettings(rows[0]?.settings ?? []);
  const made = new Map<CityRow, CityTravel>();
  return ({ city_id, location }) => {
    const city = cities.find(({ id }) => id === city_id) ?? cityAt(reading, cities, location) ?? NOWHERE;
    const travel = made.get(city) ?? new CityTravel(reading, settings, city);
    made.set(city, travel);
    return travel;
  };
}
