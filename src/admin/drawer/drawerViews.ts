import type { Filters } from '../map/filters.ts';
import type { Cast, Scene } from '../map/useScene.ts';

export const DRAWER_VIEWS = ['filtered', 'all', 'shifted', 'attached'] as const;
export type DrawerView = (typeof DRAWER_VIEWS)[number];

/** Shifted orders are those of the drivers who are rostered now. Attached goes by the waypoints in the filters. */
export function castOf(view: DrawerView, { all, shown, backdrop }: Scene, { wayPoints }: Filters): Cast {
  if (view === 'filtered') return shown;
  if (view === 'all') return all;
  const ids = new Set<number | null>(view === 'shifted' ? backdrop.rostered_driver_ids : wayPoints);
  return {
    orders: all.orders.filter(({ order }) =>
      ids.has(view === 'shifted' ? order.user_id : order.way_point_id),
    ),
    drivers: all.drivers.filter(({ driver }) =>
      ids.has(view === 'shifted' ? driver.id : driver.way_point_id),
    ),
  };
}
