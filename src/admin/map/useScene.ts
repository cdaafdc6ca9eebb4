import { useMemo } from 'react';
import { useBoardBackdrop } from '../../../dataProviders/dispatch.ts';
import { useDriverMoves, useLiveDrivers } from '../../../dataProviders/liveDrivers.ts';
import { useCompletedOrders, useLiveOrders, useOrdersOf } from '../../../dataProviders/liveOrders.ts';
import { type Routes, useLiveRoutes } from '../../../dataProviders/liveRoutes.ts';
import type { BoardBackdrop, LiveOrder } from '../../../domain/dispatch/board.ts';
import type { LiveDriver } from '../../../domain/dispatch/drivers.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import { useNow } from '../../ui/useNow.ts';
import { type Filters, picksDriver, picksOrder } from './filters.ts';
import { type DriverState, driverState, type OrderState, orderState } from './states.ts';

export interface OrderItem {
  id: number;
  order: LiveOrder;
  state: OrderState;
}

export interface DriverItem {
  id: number;
  driver: LiveDriver;
  state: DriverState;
  orderCount: number;
}

export interface Cast {
  /** The most urgent first. */
  orders: OrderItem[];
  drivers: DriverItem[];
}

/** All that the live screens show. */
export interface Scene {
  now: Instant;
  isLoaded: boolean;
  error: Error | null;
  backdrop: BoardBackdrop;
  routes: Routes;
  orderById: ReadonlyMap<number, OrderItem>;
  all: Cast;
  /** Those that the filters pick, in any state. */
  picked: Cast;
  /** Of those, the ones whose state is not hidden. */
  shown: Cast;
}

const NO_BACKDROP: BoardBackdrop = {
  companies: [],
  service_areas: [],
  way_points: [],
  rostered_driver_ids: [],
};
const NO_ROUTES: Routes = new Map();

function rankOf({ order, state }: OrderItem): number {
  if (state === 'on_risk') return 0;
  return state === 'completed' || order.status === 'queued' ? 2 : 1;
}

function byUrgency(a: OrderItem, b: OrderItem): number {
  const [first, second] = [a.order.deadline_at, b.order.deadline_at];
  return rankOf(a) - rankOf(b) || Number(first > second) - Number(first < second) || a.id - b.id;
}

/** With a later `day`, its orders are the ones picked. Today's are still known, as the drivers' routes hold them. */
export function useScene(filters: Filters, day?: string): Scene {
  const now = useNow(10);
  const orderQuery = useLiveOrders();
  const dayQuery = useOrdersOf(day);
  const driverQuery = useLiveDrivers();
  const routeQuery = useLiveRoutes();
  const completed = useCompletedOrders(filters.groups.includes('completed'));
  const backdrop = useBoardBackdrop().data ?? NO_BACKDROP;
  const routes = routeQuery.data ?? NO_ROUTES;
  useDriverMoves();

  const orderById = useMemo(() => {
    const known = [...(completed ?? []), ...(dayQuery.data ?? []), ...(orderQuery.data ?? [])];
    return new Map(known.map((order) => [order.id, { id: order.id, order, state: orderState(order, now) }]));
  }, [orderQuery.data, dayQuery.data, completed, now]);
  const orders = useMemo(() => [...orderById.values()].sort(byUrgency), [orderById]);
  const drivers = useMemo(
    () =>
      (driverQuery.data ?? []).map((driver) => {
        const stops = routes.get(driver.id) ?? [];
        const orderCount = stops.filter(({ kind }) => kind !== 'pickup').length;
        return { id: driver.id, driver, state: driverState(driver, stops.length), orderCount };
      }),
    [driverQuery.data, routes],
  );

  const isLoaded = Boolean(orderQuery.data && driverQuery.data && routeQuery.data && (!day || dayQuery.data));
  const error = orderQuery.error ?? dayQuery.error ?? driverQuery.error ?? routeQuery.error;
  return useMemo(() => {
    const picked = {
      orders: orders.filter(({ order }) => (!day || order.day === day) && picksOrder(filters, order)),
      drivers: drivers.filter(({ driver }) => picksDriver(filters, driver)),
    };
    const isShown = ({ state }: OrderItem | DriverItem): boolean => !filters.hiddenStates.includes(state);
    const shown = { orders: picked.orders.filter(isShown), drivers: picked.drivers.filter(isShown) };
    return { now, isLoaded, error, backdrop, routes, orderById, all: { orders, drivers }, picked, shown };
  }, [now, isLoaded, error, backdrop, routes, orderById, orders, drivers, filters, day]);
}

/** The picked drivers who are clocked in, or still have stops. */
export const workingIn = ({ picked, routes }: Scene): DriverItem[] =>
  picked.drivers.filter(({ id, state }) => state !== 'clocked_out' || routes.get(id)?.length);
