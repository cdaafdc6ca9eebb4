import { groupBy } from '../../../../domain/collections/lists.ts';
import type { Point } from '../../../../domain/geo/points.ts';

/** About 330 m. Things in squares that touch are on one street. */
const SQUARE_DEGREES = 0.003;
const SQUARES_A_ROW = 2 ** 18;

/** Numbers the squares of a grid over the map. `near` gives a square and the eight around it. */
export function gridAt(
  centre: Point,
  degrees = SQUARE_DEGREES,
): { squareOf: (point: Point) => number; near: (square: number) => number[] } {
  const across = degrees / Math.cos((centre.lat * Math.PI) / 180);
  const steps = [0, -1, 1].flatMap((row) => [0, -1, 1].map((column) => row * SQUARES_A_ROW + column));
  return {
    squareOf: ({ lat, lng }) =>
      Math.floor((lat - centre.lat) / degrees) * SQUARES_A_ROW + Math.floor((lng - centre.lng) / across),
    near: (square) => steps.map((step) => square + step),
  };
}

/** Parts the roads and houses that bear one name into the streets that they make. */
export function groupStreets<T extends { points: readonly Point[] }>(
  pieces: readonly T[],
  centre: Point,
): [T, ...T[]][] {
  const { squareOf, near } = gridAt(centre);
  const leaders = pieces.map((_, at) => at);
  function leaderOf(start: number): number {
    let at = start;
    while (leaders[at] !== at) {
      leaders[at] = leaders[leaders[at] as number] as number;
      at = leaders[at] as number;
    }
    return at;
  }
  const firstIn = new Map<number, number>();
  for (const [at, { points }] of pieces.entries()) {
    for (const square of new Set(points.map(squareOf))) {
      const known = firstIn.has(square);
      for (const each of known ? [square] : near(square))
        leaders[leaderOf(firstIn.get(each) ?? at)] = leaderOf(at);
      if (!known) firstIn.set(square, at);
    }
  }
  const groups = groupBy([...pieces.entries()], ([at]) => leaderOf(at));
  return [...groups.values()].map((group) => group.map(([, piece]) => piece) as [T, ...T[]]);
}
