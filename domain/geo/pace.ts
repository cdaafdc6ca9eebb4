// A router's times are those of empty roads. A city's pace is how much longer its drivers really take.

import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { groupBy, range, sum } from '../collections/lists.ts';
import { JOB_KINDS, type JobKind } from '../orders/parts.ts';
import {
  modeOf,
  speedOf,
  TRANSPORT_TYPES,
  type TransportType,
  type TravelMode,
  type Vehicle,
} from './travel.ts';

/** What a router's time is multiplied by until a city's own legs say otherwise: traffic, lights and parking. */
const CAUTIOUS: Record<TransportType, number> = {
  foot: 1.1,
  bicycle: 1.15,
  cargo_bike: 1.25,
  scooter: 1.45,
  motorbike: 1.25,
  car: 1.35,
  van: 1.4,
};

/** The default counts as so many legs of a vehicle's, and the vehicle's pace as so many legs of one hour's. */
const WEIGHT_OF = { default: 5, wholeDay: 15 };
/** Beyond this multiple of the default, either way, a step was tapped at the wrong time. */
const WILDEST = 4;
/** Beyond this multiple of the median, it was a lunch or a puncture. */
const OUTLYING = 2;
/** A shorter leg is mostly the time to tap the phone. */
const SHORTEST_LEG_SECONDS = 20;
const FEWEST_VISITS = 20;
const LONGEST_VISIT_SECONDS = 7200;

/** For each hour of the local day. */
type Hourly = number[];

export interface Pace {
  vehicles: Partial<Record<TransportType, { legs: number; road: Hourly; estimate: Hourly }>>;
  /** How long visits really take that are booked as taking `stated` seconds. */
  doors: { kind: JobKind; stated: number; seconds: number; visits: number }[];
}

export const NO_PACE: Pace = { vehicles: {}, doors: [] };

/** A finished stop, with the leg that led to it. What could not be measured is null. */
export interface TimedStop {
  transport_type: TransportType;
  hour: number;
  leg_seconds: number | null;
  /** Both are as `atOwnSpeed` leaves them. */
  road_seconds: number | null;
  estimate_seconds: number | null;
  kind: JobKind;
  stated_seconds: number;
  door_seconds: number | null;
}

/** A driver who is on record as quicker than their vehicle's usual speed needs that much less time. */
export const atOwnSpeed = (seconds: number, vehicle: Vehicle): number =>
  (seconds * speedOf({ ...vehicle, speed: null })) / speedOf(vehicle);

const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

type Sample = { hour: number; took: number; expected: number };

/** The ratio of the sums, since an ETA adds legs up, drawn towards `prior` as if that had `weight` legs. */
function factorOf(samples: readonly Sample[], prior: number, weight: number): number {
  if (samples.length === 0) return prior;
  const middle = median(samples.map(({ took, expected }) => took / expected));
  const usual = samples.filter(
    ({ took, expected }) => Math.abs(Math.log(took / expected / middle)) <= Math.log(OUTLYING),
  );
  const seen = sum(usual.map(({ took }) => took)) / sum(usual.map(({ expected }) => expected));
  return (seen * usual.length + prior * weight) / (usual.length + weight);
}

function samplesOf(
  stops: readonly TimedStop[],
  basis: 'road_seconds' | 'estimate_seconds',
  start: number,
): Sample[] {
  return stops.flatMap(({ hour, leg_seconds: took, [basis]: expected }) => {
    if (!took || !expected || expected < SHORTEST_LEG_SECONDS) return [];
    return Math.abs(Math.log(took / expected / start)) <= Math.log(WILDEST) ? [{ hour, took, expected }] : [];
  });
}

function byHour(samples: readonly Sample[], start: number): Hourly {
  const wholeDay = factorOf(samples, start, WEIGHT_OF.default);
  const inHour = groupBy(samples, ({ hour }) => hour);
  return range(0, 23).map((hour) =>
    Number(factorOf(inHour.get(hour) ?? [], wholeDay, WEIGHT_OF.wholeDay).toFixed(3)),
  );
}

/** The mean, but for the few long ones that were waits for something else. */
function doorTimes(stops: readonly TimedStop[]): Pace['doors'] {
  const visits = stops.filter(
    ({ door_seconds }) => door_seconds !== null && door_seconds <= LONGEST_VISIT_SECONDS,
  );
  return [...groupBy(visits, ({ kind, stated_seconds }) => `${kind} ${stated_seconds}`).values()]
    .filter(({ length }) => length >= FEWEST_VISITS)
    .map((some) => {
      const all = some.map(({ door_seconds }) => door_seconds ?? 0);
      const longest = WILDEST * median(all) + 60;
      const usual = all.filter((seconds) => seconds <= longest);
      const { kind, stated_seconds: stated } = some[0];
      const seconds = Math.round(
        (sum(usual) + stated * WEIGHT_OF.default) / (usual.length + WEIGHT_OF.default),
      );
      return { kind, stated, seconds, visits: usual.length };
    });
}

export function learnPace(stops: readonly TimedStop[]): Pace {
  const vehicles = [...groupBy(stops, ({ transport_type }) => transport_type)].flatMap(([type, own]) => {
    const [road, estimate] = [
      samplesOf(own, 'road_seconds', CAUTIOUS[type]),
      samplesOf(own, 'estimate_seconds', 1),
    ];
    const legs = Math.max(road.length, estimate.length);
    return legs > 0
      ? [[type, { legs, road: byHour(road, CAUTIOUS[type]), estimate: byHour(estimate, 1) }]]
      : [];
  });
  return { vehicles: Object.fromEntries(vehicles), doors: doorTimes(stops) };
}

/**
 * The commonest booked time is a guess, and gives way to what is learnt. Any other is what someone knows of that door:
 * a longer one is never cut, and neither kind ends up on the wrong side of the usual visit.
 */
export function doorSeconds({ doors }: Pace, stop: { kind: JobKind; service_seconds: number }): number {
  const known = doors.filter(({ kind }) => kind === stop.kind).sort((a, b) => b.visits - a.visits);
  const [usual, stated] = [known[0], stop.service_seconds];
  const learnt = known.find((each) => each.stated === stated)?.seconds ?? stated;
  if (!usual || stated === usual.stated) return learnt;
  return stated > usual.stated ? Math.max(stated, learnt, usual.seconds) : Math.min(learnt, usual.seconds);
}

/** How one vehicle gets about one city at one hour. */
export interface Motion {
  mode: TravelMode;
  /** What a router's time is multiplied by. */
  slowdown: number;
  /** For the estimate, in km/h. */
  speed: number;
}

export function motionOf(pace: Pace, vehicle: Vehicle, hour: number): Motion {
  const type = vehicle.transport_type ?? 'car';
  const learnt = pace.vehicles[type];
  return {
    mode: modeOf(vehicle),
    slowdown: atOwnSpeed(learnt?.road[hour] ?? CAUTIOUS[type], vehicle),
    speed: speedOf(vehicle) / (learnt?.estimate[hour] ?? 1),
  };
}

export const cityPaceReply = named(
  'CityPace',
  z.object({
    /** Whether `by_hour` is a multiple of a router's times, or of the estimate's. */
    is_by_road: z.boolean(),
    vehicles: z.array(
      z.object({ transport_type: z.enum(TRANSPORT_TYPES), legs: z.int(), by_hour: z.array(z.number()) }),
    ),
    doors: z.array(z.object({ kind: z.enum(JOB_KINDS), stated: z.int(), seconds: z.int(), visits: z.int() })),
    /** Of the first ETA with the parcel on board, over the last 30 days. A positive `median_late_seconds` is late. */
    etas: z
      .object({
        count: z.int(),
        median_error_seconds: z.int(),
        median_late_seconds: z.int(),
        within_ten_minutes: z.number(),
      })
      .nullable(),
  }),
);
export type CityPace = z.output<typeof cityPaceReply>;
