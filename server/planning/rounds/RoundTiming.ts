import { valueAt } from '../../../domain/collections/lists.ts';
import { memoize } from '../../../domain/collections/memoize.ts';
import type { Motion } from '../../../domain/geo/pace.ts';
import { metresBetween, type Point, pointAt, spotOf } from '../../../domain/geo/points.ts';
import { DETOUR, secondsFor, type TravelMode } from '../../../domain/geo/travel.ts';
import type { FlatPoint, MatchDriver } from '../matching/model.ts';
import type { Timing } from '../timing.ts';
import type { KnownLegs, RoundTravel } from './model.ts';

export type Flatten = (point: Point | null) => FlatPoint;

/** A router's legs by the numbers of their places, as the matcher looks up millions. */
interface PlaceTable {
  seconds: (Map<number, number> | undefined)[];
  /** By destination: how many times the straight line the known ways to it are, if that is more than usual. */
  detours: (number | undefined)[];
}

const NO_LEGS: KnownLegs = new Map();

/** One round's travel times, for drivers' routes and for the matcher. */
export class RoundTiming {
  private readonly places = new Map<number, number>();

  /** A driver who was not asked about is farther off than those who were, and likely across the same river. */
  private readonly tableFor = memoize((mode: TravelMode): PlaceTable => {
    const seconds: PlaceTable['seconds'] = [];
    const sums: { road: number; straight: number }[] = [];
    for (const [start, row] of this.travel.legs[mode] ?? NO_LEGS) {
      seconds[this.placeAt(start)] = new Map([...row].map(([end, leg]) => [this.placeAt(end), leg.seconds]));
      for (const [end, { metres }] of row) {
        const { road = 0, straight = 0 } = sums[this.placeAt(end)] ?? {};
        sums[this.placeAt(end)] = {
          road: road + metres,
          straight: straight + metresBetween(pointAt(start), pointAt(end)),
        };
      }
    }
    return {
      seconds,
      detours: sums.map(({ road, straight }) => Math.max(DETOUR, road / Math.max(straight, 100))),
    };
  });

  constructor(private readonly travel: RoundTravel) {}

  private placeAt(spot: number): number {
    const place = this.places.get(spot) ?? this.places.size;
    this.places.set(spot, place);
    return place;
  }

  motionOf({ id }: { id: number }): Motion {
    return valueAt(this.travel.motions, id);
  }

  readonly of = memoize(
    (driver: { id: number }) => this.timingOf(driver),
    ({ id }) => id,
  );

  /** The round's stops have their door times already. */
  private timingOf(driver: { id: number }): Timing {
    const { mode, slowdown, speed } = this.motionOf(driver);
    const legOf: Timing['legOf'] = (from, to) => this.travel.legs[mode]?.get(spotOf(from))?.get(spotOf(to));
    const { detours } = this.tableFor(mode);
    const tripSeconds: Timing['tripSeconds'] = (from, to) => {
      const leg = legOf(from, to);
      if (leg) return Math.round(leg.seconds * slowdown);
      return secondsFor(
        metresBetween(from, to) * (detours[this.places.get(spotOf(to)) ?? -1] ?? DETOUR),
        speed,
      );
    };
    return { legOf, tripSeconds, doorSeconds: (stop) => stop.service_seconds };
  }

  /** Over one city, the earth is flat enough. */
  flattening(origin: Point): Flatten {
    const eastward = metresBetween(origin, { ...origin, lng: origin.lng + 0.01 }) * 100;
    const northward = metresBetween(origin, { ...origin, lat: origin.lat - 0.01 }) * 100;
    return (given) => {
      const point = given ?? origin;
      const [x, y] = [(point.lng - origin.lng) * eastward, (point.lat - origin.lat) * northward];
      return { x, y, place: this.placeAt(spotOf(point)) };
    };
  }

  /** The same times as `of` gives, between flattened points. */
  flatSecondsOf(driver: { id: number }): MatchDriver['travelSeconds'] {
    const { mode, slowdown, speed } = this.motionOf(driver);
    const { seconds, detours } = this.tableFor(mode);
    return (from, to) => {
      const known = seconds[from.place ?? -1]?.get(to.place ?? -1);
      if (known !== undefined) return Math.round(known * slowdown);
      return secondsFor(
        Math.sqrt((from.x - to.x) ** 2 + (from.y - to.y) ** 2) * (detours[to.place ?? -1] ?? DETOUR),
        speed,
      );
    };
  }
}
