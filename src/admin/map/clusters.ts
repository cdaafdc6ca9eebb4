import { groupBy } from '../../../domain/collections/lists.ts';

export interface Spot {
  x: number;
  y: number;
}

export interface Cluster<T> extends Spot {
  members: T[];
}

/** Gathers spots by the cell of a grid. The grid is fixed to the world, so panning regroups nothing. */
export function clustersOf<T extends Spot>(spots: readonly T[], cell: number, fewest: number): Cluster<T>[] {
  const cells = groupBy(spots, ({ x, y }) => `${Math.floor(x / cell)} ${Math.floor(y / cell)}`);
  return [...cells.values()].flatMap((members) => {
    if (members.length < fewest) return members.map((spot) => ({ x: spot.x, y: spot.y, members: [spot] }));
    const mean = (axis: 'x' | 'y'): number =>
      members.reduce((sum, spot) => sum + spot[axis], 0) / members.length;
    return { x: mean('x'), y: mean('y'), members };
  });
}
