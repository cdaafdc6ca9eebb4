import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { metresBetween, type Point, spotOf } from '../../../../domain/geo/points.ts';
import type { Leg, RoadShape } from '../../../../domain/geo/roads.ts';
import { UNREACHABLE } from '../../../planning/routes/problem.ts';
import { elapsed } from '../../../runtime/elapsed.ts';
import { fetchMatrix, type KnownMatrix, type Matrix, type MatrixOptions } from './fetchMatrix.ts';
import { pointsOf, type Road, type Router } from './router.ts';
import { TableFetch } from './TableFetch.ts';
import type { Row } from './WantedLegs.ts';
import { WatchedRouter } from './WatchedRouter.ts';

const DAY_MS = 86_400_000;
const AT_ONCE = { prices: 4, others: 2 };
/** A booking of many drops waits no longer than this for all of them. */
const LONGEST_PRICE_WAIT_MS = 3000;

const pairKey = (from: Point, to: Point): string => `${spotOf(from)} ${spotOf(to)}`;

/** Rows that lead to much the same points make one table, which spares the router finding each point again. */
function asTables(rows: readonly Row[]): { sources: Point[]; targets: Point[] }[] {
  const tables: { sources: Point[]; targets: Map<number, Point> }[] = [];
  for (const { from, to } of rows) {
    const last = tables.at(-1);
    const more = to.filter((point) => !last?.targets.has(spotOf(point)));
    const isAlike =
      last &&
      to.length >= 10 &&
      last.sources.length < 10 &&
      last.targets.size + more.length <= 1.5 * to.length;
    const table = isAlike ? last : { sources: [], targets: new Map<number, Point>() };
    if (!isAlike) tables.push(table);
    table.sources.push(from);
    for (const point of to) table.targets.set(spotOf(point), point);
  }
  return tables.map(({ sources, targets }) => ({ sources, targets: [...targets.values()] }));
}

/**
 * One router's times for one way of travelling, with what it has said in the last day kept in memory. Only the
 * `known` calls are for a transaction: the others wait on the router, and may fail with `RouterDown`.
 */
export class RoadTimes {
  private readonly router: WatchedRouter;
  private readonly roads = new LRUCache<string, { road: Road | null }>({
    ttl: DAY_MS,
    maxSize: 20_000_000,
    sizeCalculation: ({ road }) => 300 + (road?.polyline6.length ?? 0),
  });
  /** By the spots of their two ends. */
  private readonly legs = new LRUCache<number, Map<number, Leg | null>>({
    ttl: DAY_MS,
    ttlResolution: 1000,
    maxSize: 200_000,
    sizeCalculation: (row) => 3 + row.size,
  });
  private readonly matrices = new LRUCache<string, KnownMatrix>({
    ttl: DAY_MS,
    max: 20,
    maxSize: 26_000_000,
    sizeCalculation: ({ size }) => 1 + size * size,
  });
  private latestMatrices: KnownMatrix[] = [];
  /** By destination: the last route that was asked for, with its length as the crow flies. */
  private readonly approaches = new LRUCache<number, Leg & { straight: number }>({ max: 50_000 });
  /** Prices have a queue of their own, so that a booking never waits behind a map's lines. */
  private readonly queues = { prices: pLimit(AT_ONCE.prices), others: pLimit(AT_ONCE.others) };

  constructor(router: Router, restMs: number) {
    this.router = new WatchedRouter(router, restMs);
  }

  /** False while the router is down or busy. */
  get isReady(): boolean {
    return this.router.isReady;
  }

  /** Place `n` is `points[n]`. A pair with no way between is `UNREACHABLE`. */
  async matrix(points: readonly Point[], options: MatrixOptions = {}): Promise<Matrix> {
    const spots = points.map(spotOf);
    const same = this.matrices.get(spots.join());
    if (same) return same;
    const overlap = ({ places }: KnownMatrix): number => spots.filter((spot) => places.has(spot)).length;
    const [closest] = [...this.matrices.values()].sort((a, b) => overlap(b) - overlap(a));
    const matrix = await fetchMatrix(this.router, points, options, closest);
    this.matrices.set(spots.join(), matrix);
    this.latestMatrices = [...this.matrices.values()].slice(0, 4);
    return matrix;
  }

  /** The leg that is priced. It is always a single route's, so that one trip has one price however it was booked. */
  road(from: Point, to: Point): Promise<Road | null> {
    return this.roadBy(this.queues.prices, from, to);
  }

  /** Asks for `road`, and gives up waiting if the router is slow or down. */
  async fetchRoad(from: Point, to: Point): Promise<void> {
    if (this.isReady) await this.router.waitFor(this.road(from, to), LONGEST_PRICE_WAIT_MS);
  }

  /** Undefined if it has not been asked for, and null if there is no way. */
  knownRoad(from: Point, to: Point): Road | null | undefined {
    return spotOf(from) === spotOf(to)
      ? { seconds: 0, metres: 0, polyline6: '' }
      : this.roads.get(pairKey(from, to))?.road;
  }

  /** The same, from whatever has been asked. */
  knownLeg(from: Point, to: Point): Leg | null | undefined {
    const [start, end] = [spotOf(from), spotOf(to)];
    const leg = start === end ? { seconds: 0, metres: 0 } : this.legs.get(start)?.get(end);
    if (leg !== undefined) return leg;
    for (const { places, size, durations, distances } of this.latestMatrices) {
      const [a, b] = [places.get(start), places.get(end)];
      if (a === undefined || b === undefined) continue;
      const [seconds, metres] = [durations[a * size + b] as number, distances[a * size + b] as number];
      return seconds === UNREACHABLE ? null : { seconds, metres };
    }
    return undefined;
  }

  /** For a driver who has moved on since the router was asked: the share of that leg that seems to remain. */
  knownRemainder(from: Point, to: Point): Leg | undefined {
    const approach = this.approaches.get(spotOf(to));
    const share = approach ? metresBetween(from, to) / approach.straight : Infinity;
    return approach && share <= 1.25
      ? { seconds: approach.seconds * share, metres: approach.metres * share }
      : undefined;
  }

  /** Asks for those of the legs that are not known, in their order, for up to `mostMs`. It never fails for the router's sake. */
  async learn(wanted: readonly Row[], mostMs: number): Promise<void> {
    const rows = wanted
      .map(({ from, to }) => ({ from, to: to.filter((each) => this.knownLeg(from, each) === undefined) }))
      .filter(({ to }) => to.length > 0);
    if (rows.length === 0 || !this.isReady) return;
    const fetch = new TableFetch<Point>(this.router, (from, to, leg) => this.remember(from, to, leg));
    const tables = asTables(rows).flatMap(({ sources, targets }) => fetch.blocks(sources, targets));
    const until = elapsed() + mostMs;
    const askInTurn = async (): Promise<void> => {
      for (let next = tables.shift(); next && elapsed() < until; next = tables.shift()) {
        const [sources, targets] = next;
        // To one point, a route is the quicker search.
        if (targets.length > 1) await fetch.fetch(sources, targets);
        else for (const from of sources) await this.roadBy(this.queues.others, from, targets[0] as Point);
      }
    };
    await this.router.waitFor(Promise.all([askInTurn(), askInTurn()]), mostMs);
  }

  async shape(points: readonly Point[], signal?: AbortSignal): Promise<RoadShape> {
    const roads: (Road | null)[] = [];
    // One at a time, so that others get their turn between.
    for (const [index, to] of points.slice(1).entries()) {
      signal?.throwIfAborted();
      roads.push(await this.roadBy(this.queues.others, points[index] as Point, to));
    }
    const bends = (road?: Road | null): Point[] => (road ? pointsOf(road) : []);
    return {
      points: points.flatMap((point, index) => [point, ...bends(roads[index])]),
      estimated: roads.includes(null),
    };
  }

  private remember(from: Point, to: Point, leg: Leg | null): void {
    const row = this.legs.get(spotOf(from)) ?? new Map<number, Leg | null>();
    // The cache weighs a row only as it goes in.
    this.legs.delete(spotOf(from));
    this.legs.set(spotOf(from), row.set(spotOf(to), leg && { seconds: leg.seconds, metres: leg.metres }));
  }

  private async roadBy(queue: LimitFunction, from: Point, to: Point): Promise<Road | null> {
    const ask = async (): Promise<Road | null> => {
      const meanwhile = this.knownRoad(from, to);
      return meanwhile === undefined ? this.router.route(from, to) : meanwhile;
    };
    const known = this.knownRoad(from, to);
    const road = known === undefined ? await queue(ask) : known;
    if (spotOf(from) === spotOf(to)) return road;
    if (known === undefined) this.roads.set(pairKey(from, to), { road });
    this.remember(from, to, road);
    if (road)
      this.approaches.set(spotOf(to), {
        seconds: road.seconds,
        metres: road.metres,
        straight: metresBetween(from, to),
      });
    return road;
  }
}
