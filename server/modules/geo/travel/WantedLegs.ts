import { metresBetween, type Point, spotOf } from '../../../../domain/geo/points.ts';

/** One search: a router finds the way from one point to many for little more than to one. */
export interface Row {
  from: Point;
  to: Point[];
}

/** Gathers the legs that are to be asked for, by where they start. */
export class WantedLegs {
  private readonly byStart = new Map<number, { from: Point; to: Map<number, Point> }>();

  add(from: Point, to: Point): void {
    const row = this.byStart.get(spotOf(from)) ?? { from, to: new Map<number, Point>() };
    this.byStart.set(spotOf(from), row);
    row.to.set(spotOf(to), to);
  }

  /** In the order that they were first wanted. */
  get rows(): Row[] {
    return [...this.byStart.values()].map(({ from, to }) => ({ from, to: [...to.values()] }));
  }

  /** For when there may not be time for all: the long rows, and then the short legs, which a search is likeliest to take. */
  get mostTellingFirst(): Row[] {
    const rank = ({ from, to }: Row): number =>
      Math.min(...to.slice(0, 9).map((each) => metresBetween(from, each))) / to.length ** 2;
    return this.rows
      .map((row) => ({ row, rank: rank(row) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ row }) => row);
  }
}
