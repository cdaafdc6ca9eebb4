import { z } from 'zod';
import { named } from '../api/shapes.ts';
import { instant, point } from '../entities/fields.ts';
import { orderEvent } from '../orders/events.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';

/** An order, with where each of its parcels is. */
const orderWithParcelsReply = named(
  'OrderWithParcels',
  z.object({
    id: z.int(),
    number: z.string(),
    company_id: z.int(),
    status: z.enum(ORDER_STATUSES),
    address_line_1: z.string(),
    /** Who is on the way to fetch its parcels from another driver. */
    taker_name: z.string().nullable(),
    parcels: z.array(
      z.object({
        barcode: z.string(),
        holder: z.enum(['site', 'driver', 'customer']),
        /** The site's or the driver's. */
        holder_name: z.string().nullable(),
      }),
    ),
  }),
);
export type OrderWithParcels = z.output<typeof orderWithParcelsReply>;

/** Parcels that were replaced by fresh ones, and that a driver still has. */
export const givenUpReply = named(
  'GivenUp',
  z.object({ ticket_id: z.int(), order_id: z.int(), number: z.string(), barcodes: z.string() }),
);
export type GivenUp = z.output<typeof givenUpReply>;

/** What a driver, a route, a site or a company has that is not finished. */
export const workInHandReply = named(
  'WorkInHand',
  z.object({
    /** Of all the orders, also those that are not listed. */
    count: z.int(),
    orders: z.array(orderWithParcelsReply),
    /** These two are a driver's. */
    run_ids: z.array(z.int()),
    given_up: z.array(givenUpReply),
  }),
);
export type WorkInHand = z.output<typeof workInHandReply>;

export const ticketStoryReply = named(
  'TicketStory',
  z.object({
    driver: z
      .object({
        id: z.int(),
        name: z.string(),
        mobile: z.string().nullable(),
        location: point().nullable(),
        recorded_at: instant().nullable(),
      })
      .nullable(),
    orders: z.array(orderWithParcelsReply),
    /** The two sides of a step that came late, each in the order that it happened. */
    office: z.array(orderEvent),
    street: z.array(orderEvent),
  }),
);
export type TicketStory = z.output<typeof ticketStoryReply>;
