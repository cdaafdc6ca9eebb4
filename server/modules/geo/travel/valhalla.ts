import * as z from 'zod';
import { nth, range } from '../../../../domain/collections/lists.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import type { Leg, TravelMode } from '../../../../domain/geo/roads.ts';
import { ask, ROUTE_TIMEOUT_MS, type Router, SNAP_METRES, TABLE_TIMEOUT_MS, under } from './router.ts';

const COSTING: Record<TravelMode, string> = { car: 'auto', bicycle: 'bicycle', foot: 'pedestrian' };

const amount = z.number().min(0);
const cell = z.object({ time: amount.nullable(), distance: amount.nullable() });
const routeAnswer = z.object({
  trip: z.object({
    summary: z.object({ time: amount, length: amount }),
    legs: z.tuple([z.object({ shape: z.string() })]),
  }),
});

/** Its errors 154, 170, 171, 441 and 442. */
const noWay =
  /exceeds the max distance|unconnected regions|No suitable edges|is unreachable|No path could be found/i;
const locations = (points: Point[]): object[] =>
  points.map(({ lat, lng }) => ({ lat, lon: lng, search_cutoff: SNAP_METRES }));
const legOf = (seconds: number, kilometres: number): Leg => ({
  seconds: Math.round(seconds),
  metres: Math.round(kilometres * 1000),
});

export const valhalla = (address: string, mode: TravelMode): Router => ({
  // Unless configured otherwise, it takes 2,500 pairs at once.
  blockSize: 50,

  async table(sources, wanted, signal) {
    // With more sources than targets it searches backwards, and gives other times. Repeats make up the number.
    const targets = range(0, Math.max(sources.length, wanted.length) - 1).map((index) => nth(wanted, index));
    const table = await ask({
      url: under(address, '/sources_to_targets'),
      body: {
        sources: locations(sources),
        targets: locations(targets),
        costing: COSTING[mode],
        verbose: true,
      },
      answer: z.object({
        sources_to_targets: z.array(z.array(cell).length(targets.length)).length(sources.length),
      }),
      timeout: TABLE_TIMEOUT_MS,
      signal,
      noWay,
    });
    if (!table) return null;
    return table.sources_to_targets.map((row) =>
      row
        .slice(0, wanted.length)
        .map(({ time, distance }) => (time === null || distance === null ? null : legOf(time, distance))),
    );
  },

  async route(from, to) {
    const found = await ask({
      url: under(address, '/route'),
      body: { locations: locations([from, to]), costing: COSTING[mode], directions_type: 'none' },
      answer: routeAnswer,
      timeout: ROUTE_TIMEOUT_MS,
      noWay,
    });
    if (!found) return null;
    const { summary, legs } = found.trip;
    return { ...legOf(summary.time, summary.length), polyline6: legs[0].shape };
  },
});
