import pLimit from 'p-limit';
import { type Point, spotOf } from '../../../../domain/geo/points.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import { newMatrix, type Travel, UNREACHABLE } from '../../../planning/routes/problem.ts';
import type { Router } from './router.ts';
import { TableFetch } from './TableFetch.ts';

export interface MatrixOptions {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (done: number) => void;
}

export type Matrix = Required<Omit<Travel, 'costs'>>;

export interface KnownMatrix extends Matrix {
  /** By `spotOf`. */
  places: Map<number, number>;
}

type Place = Point & { place: number };

const BLOCKS_AT_ONCE = 2;

function copy(source: KnownMatrix, target: Matrix, places: readonly Place[]): void {
  const there = places.map((point) => source.places.get(spotOf(point)) ?? 0);
  for (const [a, from] of places.entries()) {
    for (const [b, to] of places.entries()) {
      const cell = (there[a] ?? 0) * source.size + (there[b] ?? 0);
      target.durations[from.place * target.size + to.place] = source.durations[cell] ?? UNREACHABLE;
      target.distances[from.place * target.size + to.place] = source.distances[cell] ?? UNREACHABLE;
    }
  }
}

/** Fills one matrix: from an earlier one as far as that goes, and the rest from the router, block by block. */
export async function fetchMatrix(
  router: Router,
  points: readonly Point[],
  { signal, onProgress }: MatrixOptions,
  earlier?: KnownMatrix,
): Promise<KnownMatrix> {
  const size = points.length;
  const all = points.map(({ lat, lng }, place) => ({ lat, lng, place }));
  const places = new Map(all.map((point) => [spotOf(point), point.place]));
  const matrix = { size, places, durations: newMatrix(size), distances: newMatrix(size) };
  function take(from: Place, to: Place, leg: Leg | null): void {
    if (from === to) return;
    matrix.durations[from.place * size + to.place] = leg?.seconds ?? UNREACHABLE;
    matrix.distances[from.place * size + to.place] = leg?.metres ?? UNREACHABLE;
  }

  const distinct = all.filter((point) => places.get(spotOf(point)) === point.place);
  const known = distinct.filter((point) => earlier?.places.has(spotOf(point)));
  const fresh = distinct.filter((point) => !earlier?.places.has(spotOf(point)));
  if (earlier) copy(earlier, matrix, known);
  const tables = new TableFetch(router, take, signal);
  const blocks = [...tables.blocks(fresh, [...known, ...fresh]), ...tables.blocks(known, fresh)];
  const limit = pLimit(BLOCKS_AT_ONCE);
  let done = 0;
  const fetchOne = (block: [Place[], Place[]]): Promise<void> =>
    tables.fetch(...block).then(() => onProgress?.(++done / blocks.length));
  await Promise.all(blocks.map((block) => limit(fetchOne, block))).finally(limit.clearQueue);
  // Of several points at one spot, only one was asked for.
  if (distinct.length < size) copy(matrix, matrix, all);
  return matrix;
}
