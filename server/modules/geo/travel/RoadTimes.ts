import codec from '@googlemaps/polyline-codec';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import type { Leg, RoadShape, TravelSource } from '../../../../domain/geo/roads.ts';
import type { Travel } from '../../../planning/routes/problem.ts';
import { elapsed } from '../../../runtime/elapsed.ts';
import { type KnownMatrix, keyOf, MatrixFetch } from './MatrixFetch.ts';
import { type Road, type Router, RouterDown } from './router.ts';
import type { MatrixOptions, TravelTimes } from './travelTimes.ts';

const DAY_MS = 86_400_000;
const ROUTES_AT_ONCE = 4;

/** After a failure, single legs fail at once for this long, so that orders do not each wait for a dead router. */
const REST_MS = 15_000;

const pairKey = (from: Point, to: Point): string => `${keyOf(from)} ${keyOf(to)}`;

/** Travel times from a road router, with what it has said in the last day kept in memory. */
export class RoadTimes implements TravelTimes {
  private readonly roads = new LRUCache<string, { road: Road | null }>({
    ttl: DAY_MS,
    maxSize: 50_000_000,
    sizeCalculation: ({ road }) => 300 + (road?.polyline6.length ?? 0),
  });
  private readonly matrices = new LRUCache<string, KnownMatrix>({
    ttl: DAY_MS,
    max: 20,
    maxSize: 26_000_000,
    sizeCalculation: ({ size }) => 1 + size * size,
  });
  /** By destination: the last leg that was asked for, with its length as the crow flies. */
  private readonly approaches = new LRUCache<string, { seconds: number; straight: number }>({ max: 50_000 });
  private readonly limit = pLimit(ROUTES_AT_ONCE);
  private failure?: { error: RouterDown; until: number };

  constructor(
    readonly source: TravelSource,
    private readonly router: Router,
  ) {}

  async matrix(points: readonly Point[], options: MatrixOptions = {}): Promise<Travel> {
    const keys = points.map(keyOf);
    const overlap = ({ places }: KnownMatrix): number => keys.filter((key) => places.has(key)).length;
    const [closest] = [...this.matrices.values()].sort((a, b) => overlap(b) - overlap(a));
    const { places, ...travel } = await new MatrixFetch(this.router, points, options).run(closest);
    if (!closest || overlap(closest) < keys.length) this.matrices.set(keys.join(), { places, ...travel });
    return travel;
  }

  async leg(from: Point, to: Point): Promise<Leg | null> {
    const road = await this.road(from, to);
    if (road) this.approaches.set(keyOf(to), { seconds: road.seconds, straight: metresBetween(from, to) });
    return road && { seconds: road.seconds, metres: road.metres };
  }

  async shape(points: readonly Point[]): Promise<RoadShape> {
    const roads = await Promise.all(
      points.slice(1).map((to, index) => this.road(points[index] as Point, to)),
    );
    const bends = (road?: Road | null): Point[] =>
      codec.decode(road?.polyline6 ?? '', 6).map(([lat, lng]) => ({ lat, lng }));
    return {
      points: points.flatMap((point, index) => [point, ...bends(roads[index])]),
      estimated: roads.includes(null),
    };
  }

  /** What is known without asking: undefined for nothing, and null if there is no way. */
  knownLeg(from: Point, to: Point): Leg | null | undefined {
    return this.knownRoad(from, to);
  }

  /** For a driver who has moved on since the router was asked: the share of that leg that seems to remain. */
  secondsRemaining(from: Point, to: Point): number | undefined {
    const approach = this.approaches.get(keyOf(to));
    const share = approach ? metresBetween(from, to) / approach.straight : Infinity;
    return approach && share <= 1.25 ? Math.round(approach.seconds * share) : undefined;
  }

  get isResting(): boolean {
    return elapsed() < (this.failure?.until ?? 0);
  }

  private knownRoad(from: Point, to: Point): Road | null | undefined {
    return keyOf(from) === keyOf(to)
      ? { seconds: 0, metres: 0, polyline6: '' }
      : this.roads.get(pairKey(from, to))?.road;
  }

  private async road(from: Point, to: Point): Promise<Road | null> {
    const known = this.knownRoad(from, to);
    return known === undefined ? this.limit(() => this.fetchRoad(from, to)) : known;
  }

  private async fetchRoad(from: Point, to: Point): Promise<Road | null> {
    const meanwhile = this.knownRoad(from, to);
    if (meanwhile !== undefined) return meanwhile;
    if (this.isResting) throw this.failure?.error;
    try {
      const road = await this.router.route(from, to);
      this.roads.set(pairKey(from, to), { road });
      return road;
    } catch (error) {
      if (error instanceof RouterDown) this.failure = { error, until: elapsed() + REST_MS };
      throw error;
    }
  }
}
