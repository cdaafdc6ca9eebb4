import { queryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Trail } from '../domain/dispatch/board.ts';
import type { DriverPosition, LiveDriver } from '../domain/dispatch/drivers.ts';
import { TRAIL_POINTS } from '../domain/dispatch/liveFields.ts';
import type { Point } from '../domain/geo/points.ts';
import { query, subscribe } from './graphql.ts';
import { call } from './http.ts';

type Traced = number | 'all' | undefined;

/** Each driver's last position, and the trails that are shown. It is outside React's state, so that a move renders no component. */
class PositionStore {
  private readonly latest = new Map<number, DriverPosition>();
  private readonly trails = new Map<number, Point[]>();
  private traced: Traced;
  private readonly listeners = new Set<(moved: DriverPosition[]) => void>();

  get = (driverId: number): DriverPosition | undefined => this.latest.get(driverId);

  put = (reported: readonly DriverPosition[]): void => {
    // One that lies ahead was stamped by a server whose clock was fast, and must not hide those that follow.
    const ahead = new Date(Date.now() + 60_000).toISOString();
    const moved = reported.filter(({ id, recorded_at }) => {
      const known = this.get(id)?.recorded_at ?? '';
      return recorded_at >= known || (known > ahead && recorded_at <= ahead);
    });
    for (const position of moved) {
      const isTraced = this.traced === 'all' || this.traced === position.id;
      if (isTraced && position.recorded_at !== this.get(position.id)?.recorded_at)
        this.trails.set(position.id, [
          ...this.trailOf(position.id).slice(1 - TRAIL_POINTS),
          position.location,
        ]);
      this.latest.set(position.id, position);
    }
    for (const listener of this.listeners) listener(moved);
  };

  trailOf = (driverId: number): readonly Point[] => this.trails.get(driverId) ?? [];

  /** Only these trails are kept from now on: a fleet's worth, unseen, would fill the tab. */
  trace = (traced: Traced): void => {
    this.traced = traced;
    this.trails.clear();
  };

  putTrails = (trails: readonly Trail[]): void => {
    for (const { driver_id, points } of trails) this.trails.set(driver_id, points);
    this.put([]);
  };

  onMove = (listener: (moved: DriverPosition[]) => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export const positions = new PositionStore();

const DRIVERS = `{ live_drivers {
  id name mobile transport_type city_id way_point_id service_area_ids clocked_in_at break_until location { lat lng } recorded_at
} }`;

async function fetchDrivers(): Promise<LiveDriver[]> {
  const { live_drivers } = await query<{ live_drivers: LiveDriver[] }>(DRIVERS);
  positions.put(
    live_drivers.flatMap(({ id, location, recorded_at }) =>
      location && recorded_at ? [{ id, location, recorded_at }] : [],
    ),
  );
  return live_drivers;
}

export const liveDriversQuery = queryOptions({
  queryKey: ['live_drivers'],
  queryFn: fetchDrivers,
  meta: { tables: ['users', 'driver_states'] },
});

/** The active drivers in the user's scope. Where they are now is in `positions`. */
export function useLiveDrivers(): UseQueryResult<LiveDriver[]> {
  return useQuery(liveDriversQuery);
}

/** Keeps `positions` current for as long as the component is shown. */
export function useDriverMoves(): void {
  useEffect(() => {
    const operation = 'subscription { drivers_moved { id location { lat lng } recorded_at } }';
    return subscribe<{ drivers_moved: DriverPosition[] }>(operation, (data) =>
      positions.put(data.drivers_moved),
    );
  }, []);
}

/** Keeps the trail of one driver, or of all, beginning with where they went before it was asked for. */
export function useTrails(wanted: Traced): void {
  useEffect(() => {
    positions.trace(wanted);
    return () => positions.trace(undefined);
  }, [wanted]);
  async function queryFn(): Promise<null> {
    positions.putTrails(
      await call('GET /board/trails', {
        query: { driver_ids: wanted === 'all' ? undefined : String(wanted) },
      }),
    );
    return null;
  }
  useQuery({ queryKey: ['trails', wanted], queryFn, enabled: wanted !== undefined, gcTime: 0 });
}
