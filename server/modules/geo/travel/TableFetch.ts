import { chunksOf } from '../../../../domain/collections/lists.ts';
import { memoize } from '../../../../domain/collections/memoize.ts';
import { type Point, spotOf } from '../../../../domain/geo/points.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import { pointsOf, type Router, type Table, type TablePoint } from './router.ts';

/** A point that so many single routes fail to reach or leave is cut off, and is not asked about again. */
const ROUTES_TO_GIVE_UP = 3;
const SECOND_TRY_RADIUS = 50;

type End = 'from' | 'to';

/**
 * Gets whole tables out of a router that refuses one for a single bad point, or leaves gaps in it. Valhalla's miss about
 * one ordinary address in a hundred, which a single route finds by starting from a better road.
 */
export class TableFetch<P extends Point> {
  private readonly isOnMap = memoize(
    async (point: Point) => (await this.table([point], [point])) !== null,
    spotOf,
  );
  private readonly offMap = new Set<number>();
  /** By spot: where a single route set out from, or ended, for a point that a table missed. */
  private readonly standIns = { from: new Map<number, TablePoint>(), to: new Map<number, TablePoint>() };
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
    const [sources, targets] = [
      allSources.filter((point) => !isOff(point)),
      allTargets.filter((point) => !isOff(point)),
    ];
    const lost = allTargets.filter(isOff);
    for (const from of allSources)
      for (const to of isOff(from) ? allTargets : lost) this.take(from, to, null);
    if (sources.length === 0 || targets.length === 0) return;
    const table = await this.table(sources, targets);
    if (!table) return this.fetchRefused(sources, targets);
    await this.askAgain(sources, targets, table);
    for (const [a, from] of sources.entries())
      for (const [b, to] of targets.entries())
        this.take(from, to, table[a]?.[b] ?? (await this.route(from, to)));
  }

  private table(sources: Point[], targets: Point[]): Promise<Table | null> {
    const asked = (points: Point[], end: End): TablePoint[] =>
      points.map((point) => this.standIns[end].get(spotOf(point)) ?? point);
    return this.router.table(asked(sources, 'from'), asked(targets, 'to'), this.signal);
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

  /** Fills in the rows, and then the columns, that are mostly gaps, by asking for their stand-ins. */
  private async askAgain(sources: P[], targets: P[], table: Table): Promise<void> {
    const gapsIn = (cells: (Leg | null | undefined)[], ends: P[]): P[] => {
      const gaps = ends.filter((_, at) => !cells[at]);
      return gaps.length > 1 && gaps.length > ends.length / 2 ? gaps : [];
    };
    for (const [a, from] of sources.entries()) {
      const [to] = gapsIn(table[a] ?? [], targets);
      const [row] =
        (to && (await this.findStandIn('from', from, to)) && (await this.table([from], targets))) || [];
      if (row) table[a] = row.map((leg, b) => table[a]?.[b] ?? leg);
    }
    for (const [b, to] of targets.entries()) {
      if (table[0]?.[b] && table.at(-1)?.[b]) continue;
      const [from] = gapsIn(
        table.map((row) => row[b]),
        sources,
      );
      const column =
        (from && (await this.findStandIn('to', from, to)) && (await this.table(sources, [to]))) || [];
      for (const [a, [leg]] of column.entries()) table[a]?.splice(b, 1, table[a][b] ?? leg ?? null);
    }
  }

  private async findStandIn(end: End, from: P, to: P): Promise<boolean> {
    const road = await this.route(from, to);
    const point = road && pointsOf(road).at(end === 'from' ? 0 : -1);
    if (point) this.standIns[end].set(spotOf({ from, to }[end]), { ...point, radius: SECOND_TRY_RADIUS });
    return Boolean(point);
  }

  private async route(from: P, to: P): ReturnType<Router['route']> {
    const spots = [spotOf(from), spotOf(to)];
    if (spots.some((spot) => (this.failures.get(spot) ?? 0) >= ROUTES_TO_GIVE_UP)) return null;
    this.signal?.throwIfAborted();
    const road = await this.router.route(from, to);
    for (const spot of spots) this.failures.set(spot, (this.failures.get(spot) ?? 0) + (road ? -1 : 1));
    return road;
  }
}
