import { z } from 'zod';
import { named } from '../api/shapes.ts';
import { flag, optional } from '../entities/fields.ts';
import type { Order } from '../entities/order.ts';
import { orderReply } from '../entities/order.ts';
import type { Point } from '../geo/points.ts';
import { orderInput } from './input.ts';
import { moneyLine } from './moneyLines.ts';
import type { Job, JobKind } from './parts.ts';
import { areDaysApart } from './times.ts';

export const MOST_DROPS = 200;

/** A booking is stored in one transaction. */
export const MOST_PARCELS_BOOKED = 5000;
const SHARED = { place_id: true, pickup: true, service_id: true, job_at: true, assign_policy: true } as const;

/** One pickup and its drops. Each drop becomes an order, and so does the way back of a return trip. */
export const bookingInput = orderInput.pick(SHARED).extend({
  drops: z
    .array(orderInput.omit(SHARED))
    .min(1)
    .max(MOST_DROPS)
    .refine((drops) => drops.flatMap(({ parcels }) => parcels ?? []).length <= MOST_PARCELS_BOOKED, {
      message: 'too_many_parcels',
      params: { most: MOST_PARCELS_BOOKED },
    }),
  in_sequence: optional(flag()),
  return_trip: optional(flag()),
});
export type BookingInput = z.output<typeof bookingInput>;

export const bookingReply = named(
  'Booking',
  z.object({
    /** Null for a single order, which has no others to stay with. */
    id: z.int().nullable(),
    orders: z.array(orderReply),
  }),
);
export type Booking = z.output<typeof bookingReply>;

const PRICES = { price_for_company: true, price_for_driver: true } as const;
const region = orderReply.pick({ currency: true, time_zone: true });

const quotedOrder = orderReply
  .pick({ address_line_1: true, distance: true, distance_estimated: true, deadline_at: true, ...PRICES })
  .extend({ lines: z.array(moneyLine.pick({ amount: true, note: true }).extend({ reason: z.string() })) });
export type QuotedOrder = z.output<typeof quotedOrder>;

export const orderQuoteReply = named('OrderQuote', quotedOrder.extend(region.shape));
export type OrderQuote = z.output<typeof orderQuoteReply>;

export const bookingQuoteReply = named(
  'BookingQuote',
  orderReply.pick(PRICES).extend({ ...region.shape, orders: z.array(quotedOrder) }),
);
export type Quote = z.output<typeof bookingQuoteReply>;

type Visit = Pick<Job, 'order_id' | 'kind' | 'location'>;

type Farness = (from: Point, to: Point) => number;

function nearestNext<V extends Visit>(drops: readonly V[], start: Point | null, farness: Farness): V[] {
  const left = [...drops];
  const sequence: V[] = [];
  for (let here = start; left.length > 0; here = sequence.at(-1)?.location ?? null) {
    const away = left.map(({ location }) =>
      here && location && left.length > 1 ? farness(here, location) : 0,
    );
    sequence.push(...left.splice(away.indexOf(Math.min(...away)), 1));
  }
  return sequence;
}

/**
 * The order in which a driver makes a booking's visits: all is collected at once, and then dropped off as booked
 * or by the nearest next. The way back of a return trip is collected elsewhere, so it comes last.
 */
export function bookingSequence<V extends Visit>(
  visits: readonly V[],
  inSequence: boolean,
  returnId: number | null,
  farness: Farness,
): V[] {
  const outward = visits
    .filter(({ order_id }) => order_id !== returnId)
    .sort((a, b) => a.order_id - b.order_id);
  const back = visits.filter(({ order_id }) => order_id === returnId);
  const ofKind = (some: V[], kind: JobKind): V[] => some.filter((visit) => visit.kind === kind);
  const [pickups, drops] = [ofKind(outward, 'pickup'), ofKind(outward, 'delivery')];
  return [
    ...pickups,
    ...(inSequence ? drops : nearestNext(drops, pickups[0]?.location ?? null, farness)),
    ...ofKind(back, 'pickup'),
    ...ofKind(back, 'delivery'),
  ];
}

/** A booking's orders of one day go to one driver, who is offered the first of them. */
export const firstOfEachDay = <O extends Pick<Order, 'day' | 'job_at'>>(orders: readonly O[]): O[] =>
  orders.filter((order, place) => orders.slice(0, place).every((earlier) => areDaysApart(earlier, order)));
