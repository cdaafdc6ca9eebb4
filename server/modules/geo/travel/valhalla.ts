import * as z from 'zod';
import { nth, range } from '../../../../domain/collections/lists.ts';
import type { Leg } from '../../../../domain/geo/roads.ts';
import type { TravelMode } from '../../../../domain/geo/travel.ts';
import {
  ask,
  ROUTE_TIMEOUT_MS,
  type Router,
  RouterDown,
  SNAP_METRES,
  TABLE_TIMEOUT_MS,
  type TablePoint,
  under,
} from './router.ts';

const COSTING: Record<TravelMode, string> = { car: 'auto', bicycle: 'bicycle', foot: 'pedestrian' };

/** Its errors 154, 170, 171, 441 and 442. */
export const NO_WAY =
  /exceeds the max distance|unconnected regions|No suitable edges|is unreachable|No path could be found/i;

export interface ValhallaQuestion<T> {
  action: 'route' | 'sources_to_targets';
  body: object;
  answer: z.ZodType<T>;
  timeout: number;
  signal?: AbortSignal;
}

/** How to reach a Valhalla: over HTTP, or in a process of ours. `ask` gives null for no way. */
export interface ValhallaLink {
  block: Router['block'];
  ask<T>(question: ValhallaQuestion<T>): Promise<T | null>;
}

export const overHttp = (address: string): ValhallaLink => ({
  // Unless configured otherwise, it takes 2,500 pairs at once.
  block: { sources: 50, targets: 50 },
  ask: ({ action, ...question }) => ask({ ...question, url: under(address, `/${action}`), noWay: NO_WAY }),
});

const amount = z.number().min(0);
const routeAnswer = z.object({
  trip: z.object({
    summary: z.object({ time: amount, length: amount }),
    legs: z.tuple([z.object({ shape: z.string() })]),
  }),
});

const legOf = (seconds: number, kilometres: number): Leg => ({
  seconds: Math.round(seconds),
  metres: Math.round(kilometres * 1000),
});
const cellOf = (seconds?: number | null, kilometres?: number | null): Leg | null =>
  typeof seconds === 'number' && typeof kilometres === 'number' ? legOf(seconds, kilometres) : null;

const grid = <T>(cell: z.ZodType<T>): z.ZodType<T[][]> => z.array(z.array(cell));
const shortTable = z
  .object({ durations: grid(amount.nullable()), distances: grid(amount.nullable()) })
  .transform(({ durations, distances }) =>
    durations.map((row, a) => row.map((time, b) => cellOf(time, distances[a]?.[b]))),
  );
const longTable = grid(z.object({ time: amount.nullable(), distance: amount.nullable() })).transform(
  (cells) => cells.map((row) => row.map(({ time, distance }) => cellOf(time, distance))),
);
/** The short form is asked for. An older server has only the long one. */
const tableAnswer = z.object({ sources_to_targets: z.union([shortTable, longTable]) });

const locations = (points: TablePoint[]): object[] =>
  points.map(({ lat, lng, radius }) => ({ lat, lon: lng, search_cutoff: SNAP_METRES, radius }));

export const valhalla = (link: ValhallaLink, mode: TravelMode): Router => ({
  block: link.block,

  async table(sources, wanted, signal) {
    // With more sources than targets it searches backwards, which is often half a minute out. Repeats make up the number.
    const targets = range(0, Math.max(sources.length, wanted.length) - 1).map((index) => nth(wanted, index));
    const answer = await link.ask({
      action: 'sources_to_targets',
      body: {
        sources: locations(sources),
        targets: locations(targets),
        costing: COSTING[mode],
        verbose: false,
      },
      answer: tableAnswer,
      timeout: TABLE_TIMEOUT_MS,
      signal,
    });
    const table = answer?.sources_to_targets;
    if (!table) return null;
    if (table.length !== sources.length || table.some((row) => row.length !== targets.length))
      throw new RouterDown('a table of the wrong size');
    return table.map((row) => row.slice(0, wanted.length));
  },

  async route(from, to) {
    const body = { locations: locations([from, to]), costing: COSTING[mode], directions_type: 'none' };
    const found = await link.ask({ action: 'route', body, answer: routeAnswer, timeout: ROUTE_TIMEOUT_MS });
    if (!found) return null;
    const { summary, legs } = found.trip;
    return { ...legOf(summary.time, summary.length), polyline6: legs[0].shape };
  },
});
