import pLimit from 'p-limit';
import { range } from '../../../../domain/collections/lists.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import { newMatrix, type Travel, UNREACHABLE } from '../../../planning/routes/problem.ts';
import type { Router } from './router.ts';
import type { MatrixOptions } from './travelTimes.ts';

/** To about a metre. */
export const keyOf = ({ lat, lng }: Point): string => `${lat.toFixed(5)},${lng.toFixed(5)}`;

export interface KnownMatrix extends Required<Omit<Travel, 'costs'>> {
  /** By `keyOf`. */
  places: Map<string, number>;
}

const BLOCKS_AT_ONCE = 2;

const inBlocks = (places: number[], size: number): number[][] =>
  range(0, Math.ceil(places.length / size) - 1).map((block) =>
    places.slice(block * size, (block + 1) * size),
  );

/** Fills one matrix: from an earlier one as far as that goes, and the rest from the router, block by block. */
export class MatrixFetch {
  private readonly matrix: KnownMatrix;
  private readonly keys: string[];
  private readonly offMap = new Set<number>();

  constructor(
    private readonly router: Router,
    private readonly points: readonly Point[],
    private readonly options: MatrixOptions,
  ) {
    const size = points.length;
    this.keys = points.map(keyOf);
    this.matrix = {
      size,
      places: new Map(this.keys.map((key, place) => [key, place])),
      durations: newMatrix(size).fill(UNREACHABLE),
      distances: newMatrix(size).fill(UNREACHABLE),
    };
  }

  async run(earlier?: KnownMatrix): Promise<KnownMatrix> {
    const distinct = [...this.matrix.places];
    const known = distinct.filter(([key]) => earlier?.places.has(key)).map(([, place]) => place);
    const fresh = distinct.filter(([key]) => !earlier?.places.has(key)).map(([, place]) => place);
    if (earlier) this.copy(earlier, known);
    await this.fetchAll([...this.blocks(fresh, [...known, ...fresh]), ...this.blocks(known, fresh)]);
    for (const [, place] of distinct) this.set(place, place, { seconds: 0, metres: 0 });
    // Of several points at one spot, only one was asked for.
    if (distinct.length < this.points.length) this.copy(this.matrix, [...this.keys.keys()]);
    return this.matrix;
  }

  private blocks(sources: number[], targets: number[]): [number[], number[]][] {
    const { blockSize } = this.router;
    return inBlocks(sources, blockSize).flatMap((rows) =>
      inBlocks(targets, blockSize).map((columns): [number[], number[]] => [rows, columns]),
    );
  }

  private async fetchAll(blocks: [number[], number[]][]): Promise<void> {
    const limit = pLimit(BLOCKS_AT_ONCE);
    let done = 0;
    const fetchOne = async (sources: number[], targets: number[]): Promise<void> => {
      await this.fetch(sources, targets);
      this.options.onProgress?.(++done / blocks.length);
    };
    await Promise.all(blocks.map((block) => limit(fetchOne, ...block))).finally(limit.clearQueue);
  }

  /** A table that is refused whole is halved until the point or the pair to blame is found. */
  private async fetch(allSources: number[], allTargets: number[]): Promise<void> {
    const sources = allSources.filter((place) => !this.offMap.has(place));
    const targets = allTargets.filter((place) => !this.offMap.has(place));
    if (sources.length === 0 || targets.length === 0) return;
    const table = await this.table(sources, targets);
    if (table) {
      for (const [a, from] of sources.entries()) {
        for (const [b, to] of targets.entries()) this.set(from, to, table[a]?.[b]);
      }
    } else if (sources.length > targets.length) {
      for (const half of inBlocks(sources, Math.ceil(sources.length / 2))) await this.fetch(half, targets);
    } else if (targets.length > 1) {
      for (const half of inBlocks(targets, Math.ceil(targets.length / 2))) await this.fetch(sources, half);
    } else {
      for (const place of [...sources, ...targets])
        if (!(await this.table([place], [place]))) this.offMap.add(place);
    }
  }

  private table(sources: number[], targets: number[]): ReturnType<Router['table']> {
    const pointsAt = (places: number[]): Point[] => places.map((place) => this.points[place] as Point);
    return this.router.table(pointsAt(sources), pointsAt(targets), this.options.signal);
  }

  private set(from: number, to: number, leg?: Leg | null): void {
    const { size, durations, distances } = this.matrix;
    durations[from * size + to] = leg?.seconds ?? UNREACHABLE;
    distances[from * size + to] = leg?.metres ?? UNREACHABLE;
  }

  private copy(source: KnownMatrix, places: number[]): void {
    const { size, durations, distances } = this.matrix;
    const there = this.keys.map((key) => source.places.get(key) ?? 0);
    for (const from of places) {
      for (const to of places) {
        const cell = (there[from] ?? 0) * source.size + (there[to] ?? 0);
        durations[from * size + to] = source.durations[cell] ?? UNREACHABLE;
        distances[from * size + to] = source.distances[cell] ?? UNREACHABLE;
      }
    }
  }
}
