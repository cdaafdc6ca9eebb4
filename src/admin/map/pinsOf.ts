import { positions } from '../../../dataProviders/liveDrivers.ts';
import type { Point } from '../../../domain/geo/points.ts';
import { initialsOf } from '../../ui/initialsOf.ts';
import { statusIconPath } from '../../ui/statusLook.ts';
import { type Cluster, clustersOf, type Spot } from './clusters.ts';
import type { Selection } from './selection.ts';
import type { Look } from './sprites.ts';
import { STALE_SECONDS, STATE_COLOURS } from './states.ts';
import type { DriverItem, OrderItem } from './useScene.ts';

interface Placed<T = OrderItem | DriverItem> extends Spot {
  item: T;
  point: Point;
}

export interface Pin extends Cluster<Placed> {
  look: Look;
}

type Project = (point: Point) => Spot;

const CELL = 56;
/** With more than this many of a kind, the grid is coarser and even pairs are gathered. */
const CROWD = 150;

function gather<T>(
  spots: Placed<T>[],
  isKeptApart: (spot: Placed<T>) => boolean,
  fewest: number,
): Cluster<Placed<T>>[] {
  const rest = spots.filter((spot) => !isKeptApart(spot));
  const isCrowded = rest.length > CROWD;
  return [
    ...clustersOf(rest, isCrowded ? CELL * 1.3 : CELL, isCrowded ? 2 : fewest),
    ...spots.filter(isKeptApart).map((spot) => ({ x: spot.x, y: spot.y, members: [spot] })),
  ];
}

export function orderPins(orders: readonly OrderItem[], selection: Selection, project: Project): Pin[] {
  const isSelected = ({ item }: Placed<OrderItem>): boolean => selection.orderIds.has(item.id);
  // The most urgent are drawn last, on top.
  const spots = orders.toReversed().flatMap((item) => {
    const point = item.order.location;
    return point ? { ...project(point), item, point } : [];
  });
  return gather(spots, isSelected, 4).map((cluster) => {
    const [first, second] = cluster.members;
    if (first && !second) {
      const { state, order } = first.item;
      const path = statusIconPath(order.status);
      return {
        ...cluster,
        look: { colour: STATE_COLOURS[state], size: 18, path, isSelected: isSelected(first) },
      };
    }
    const hasAlarm = cluster.members.some(({ item }) => item.state === 'on_risk');
    const text = String(cluster.members.length);
    return {
      ...cluster,
      look: { colour: '--accent', size: 20 + 3 * text.length, text, isHollow: true, hasAlarm },
    };
  });
}

export function driverPins(
  drivers: readonly DriverItem[],
  chosenId: number | undefined,
  project: Project,
): Pin[] {
  const staleBefore = new Date(Date.now() - STALE_SECONDS * 1000).toISOString();
  const spots = drivers.flatMap((item) => {
    const point = positions.get(item.id)?.location;
    return point ? { ...project(point), item, point } : [];
  });
  return gather(spots, ({ item }) => item.id === chosenId, 5).map((cluster) => {
    const [first, second] = cluster.members;
    const square = { size: 20, isSquare: true };
    if (!first || second)
      return { ...cluster, look: { ...square, colour: '--muted', text: `×${cluster.members.length}` } };
    const { id, state, driver } = first.item;
    const isHollow = (positions.get(id)?.recorded_at ?? '') < staleBefore;
    const text = initialsOf(driver.name);
    return {
      ...cluster,
      look: { ...square, colour: STATE_COLOURS[state], text, isHollow, isSelected: id === chosenId },
    };
  });
}
