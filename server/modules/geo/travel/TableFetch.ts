import { chunksOf } from '../../../../domain/collections/lists.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import { type Point, spotOf } from '../../../../domain/geo/points.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import type { Router, Table } from './router.ts';

/** A point that so many single routes fail to reach or leave is cut off, and is not asked about again. */
const ROUTES_TO_GIVE_UP = 3;

/** Gets whole tables out of a router that refuses one for a single bad point, or leaves gaps in it. */
export class TableFetch<P extends Point> {
  private readonly isOnMap = memoize(
    async (point: Point) => (await this.table([point], [point])) !== null,
    spotOf,
  );
  private readonly offMap = new Set<number>();
  /** By spot: how many more of its single routes have failed than succeeded. */
  private readonly failures = new Map<number, number>();

  /** `take` hears each pair that was asked about. Null is no way. */
  constructor(
    private readonly router: Router,
    private readonly take: (from: P, to: P, leg: Leg | null) => void,
    private readonly signal?: AbortSignal,
  ) {}

  /** The tables that the router can take, which together are `sources` by `targets`. */
  blocks(sources: readonly P[], targets: readonly P[]): [P[], P[]][] {
    const { block } = this.router;
    return chunksOf(sources, block.sources).flatMap((rows) =>
      chunksOf(targets, block.targets).map((columns): [P[], P[]] => [rows, columns]),
    );
  }

  async fetch(allSources: P[], allTargets: P[]): Promise<void> {
    const isOff = (point: P): boolean => this.offMap.has(spotOf(point));
    const [sources, targets] = [allSources, allTargets].map((points) =>
      points.filter((point) => !isOff(point)),
    ) as [P[], P[]];
    for (const from of allSources)
      for (const to of isOff(from) ? allTargets : allTargets.filter(isOff)) this.take(from, to, null);
    if (sources.length === 0 || targets.length === 0) return;
    const table = await this.table(sources, targets);
    if (table) await this.takeTable(sources, targets, table);
    else await this.fetchRefused(sources, targets);
  }

  private table(sources: Point[], targets: Point[]): Promise<Table | null> {
    return this.router.table(sources, targets, this.signal);
  }

  /** Mostly a point is off the map. Otherwise the table is halved until the pair to blame is found. */
  private async fetchRefused(sources: P[], targets: P[]): Promise<void> {
    const points = [...sources, ...targets];
    for (const point of points) if (!(await this.isOnMap(point))) this.offMap.add(spotOf(point));
    const halves = (some: P[]): P[][] => chunksOf(some, Math.ceil(some.length / 2));
    if (points.some((point) => this.offMap.has(spotOf(point)))) await this.fetch(sources, targets);
    else if (sources.length > targets.length)
      for (const half of halves(sources)) await this.fetch(half, targets);
    else if (targets.length > 1) for (const half of halves(targets)) await this.fetch(sources, half);
    else this.take(sources[0] as P, targets[0] as P, null);
  }

  private async takeTable(sources: P[], targets: P[], table: Table): Promise<void> {
    for (const [a, from] of sources.entries())
      for (const [b, to] of targets.entries())
        this.take(from, to, table[a]?.[b] ?? (await this.byRoute(from, to)));
  }

  /** A table may have no answer where a single route has. */
  private async byRoute(from: P, to: P): Promise<Leg | null> {
    const spots = [spotOf(from), spotOf(to)];
    if (spots.some((spot) => (this.failures.get(spot) ?? 0) >= ROUTES_TO_GIVE_UP)) return null;
    this.signal?.throwIfAborted();
    const road = await this.router.route(from, to);
    for (const spot of spots) this.failures.set(spot, (this.failures.get(spot) ?? 0) + (road ? -1 : 1));
    return road;
  }
}
