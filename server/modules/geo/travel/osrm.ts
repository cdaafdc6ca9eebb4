import * as z from 'zod';
import type { Point } from '../../../../domain/geo/points.ts';
import { ask, ROUTE_TIMEOUT_MS, type Router, SNAP_METRES, TABLE_TIMEOUT_MS, under } from './router.ts';

const amount = z.number().transform((value) => Math.max(0, Math.round(value)));
const waypoints = z.array(z.object({ distance: z.number().optional() })).default([]);
const grid = (rows: number, columns: number): z.ZodType<(number | null)[][]> =>
  z.array(z.array(amount.nullable()).length(columns)).length(rows);
const routeAnswer = z.object({
  waypoints,
  routes: z.tuple([z.object({ duration: amount, distance: amount, geometry: z.string() })], z.unknown()),
});

const noWay = /"(NoRoute|NoTable|NoSegment)"/;
const isOffMap = (waypoint?: { distance?: number }): boolean => (waypoint?.distance ?? 0) > SNAP_METRES;
const path = (points: Point[]): string =>
  points.map(({ lat, lng }) => `${lng.toFixed(6)},${lat.toFixed(6)}`).join(';');
const indexes = (points: Point[], first: number): string => points.map((_, index) => first + index).join(';');

/** An OSRM server knows one way of travelling, whatever the profile in the path says. */
export const osrm = (address: string): Router => ({
  block: { sources: 100, targets: 100 },

  async table(sources, targets, signal) {
    const query = `sources=${indexes(sources, 0)}&destinations=${indexes(targets, sources.length)}&annotations=duration,distance&generate_hints=false`;
    const cells = grid(sources.length, targets.length);
    const table = await ask({
      url: under(address, `/table/v1/driving/${path([...sources, ...targets])}`, query),
      answer: z.object({ durations: cells, distances: cells, sources: waypoints, destinations: waypoints }),
      timeout: TABLE_TIMEOUT_MS,
      signal,
      noWay,
    });
    if (!table) return null;
    return table.durations.map((row, a) =>
      row.map((seconds, b) => {
        const metres = table.distances[a]?.[b] ?? null;
        const offMap = isOffMap(table.sources[a]) || isOffMap(table.destinations[b]);
        return seconds === null || metres === null || offMap ? null : { seconds, metres };
      }),
    );
  },

  async route(from, to) {
    const query = 'overview=full&geometries=polyline6&generate_hints=false';
    const url = under(address, `/route/v1/driving/${path([from, to])}`, query);
    const found = await ask({ url, answer: routeAnswer, timeout: ROUTE_TIMEOUT_MS, noWay });
    if (!found || found.waypoints.some(isOffMap)) return null;
    const [{ duration, distance, geometry }] = found.routes;
    return { seconds: duration, metres: distance, polyline6: geometry };
  },
});
