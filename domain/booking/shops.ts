import * as z from 'zod';
import { named } from '../api/shapes.ts';
import * as field from '../entities/fields.ts';
import { orderInput } from '../orders/input.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';
import { DATE_ORDERS } from './import.ts';

const { optional } = field;

const SHOP_KINDS = ['woocommerce', 'shopify'] as const;
export type ShopKind = (typeof SHOP_KINDS)[number];

/** People type a shop's address without its scheme. */
const withScheme = (value: unknown): unknown =>
  typeof value === 'string' && !value.includes('://') ? `https://${value.trim()}` : value;

/** All that can be changed once a shop is connected. */
export const shopChanges = z.object({
  name: optional(field.line()),
  place_id: field.ref('places').optional(),
  secret: optional(field.secret()),
  url: optional(z.preprocess(withScheme, field.url())),
  /** WooCommerce's consumer key, or the client ID of a Shopify app. */
  api_key: optional(field.line()),
  /** The secret of `api_key`. For Shopify with no client ID, a fixed access token. */
  api_secret: optional(field.secret()),
  paused: field.flag().optional(),
  /** Words in the names of the shipping methods that are ours. With none, all are. */
  methods: z.array(field.line()).max(100).optional(),
  /** How the postcodes that are ours begin. With none, all are. */
  postcodes: z.array(field.line()).max(1000).optional(),
  date_field: optional(field.line()),
  slot_field: optional(field.line()),
  date_order: optional(field.choice(DATE_ORDERS)),
  tells_buyer: field.flag().optional(),
});
export type ShopChanges = z.output<typeof shopChanges>;

export const newShop = shopChanges.extend({ kind: field.choice(SHOP_KINDS), place_id: field.ref('places') });
export type NewShop = z.output<typeof newShop>;

const shopError = z.object({
  at: z.iso.datetime(),
  doing: z.enum(['test', 'poll', 'register', 'write']),
  cause: z.string(),
});
export type ShopError = z.output<typeof shopError>;

export const shopReply = named(
  'Shop',
  z.object({
    id: z.int(),
    company_id: z.int(),
    company_name: z.string(),
    city_id: z.int(),
    place_id: z.int(),
    place_name: z.string(),
    kind: z.enum(SHOP_KINDS),
    name: z.string(),
    webhook_url: z.string(),
    url: z.string().nullable(),
    api_key: z.string().nullable(),
    /** It has an address and credentials, so it is polled and written to. */
    has_api: z.boolean(),
    paused: z.boolean(),
    methods: z.array(z.string()),
    postcodes: z.array(z.string()),
    date_field: z.string().nullable(),
    slot_field: z.string().nullable(),
    date_order: z.enum(DATE_ORDERS).nullable(),
    tells_buyer: z.boolean(),
    /** Of its last signed webhook. */
    heard_at: z.iso.datetime().nullable(),
    /** When its webhooks were last found or put in order. */
    registered_at: z.iso.datetime().nullable(),
    /** Of our last call that it answered. */
    answered_at: z.iso.datetime().nullable(),
    failing_since: z.iso.datetime().nullable(),
    /** The last few, newest first. */
    errors: z.array(shopError),
    /** How many of its orders need a person, or the end of a pause. */
    waiting: z.int(),
  }),
);
export type Shop = z.output<typeof shopReply>;

/** `new` has not been looked at, as while its shop is paused. `waiting` could not be booked. */
export const SHOP_ORDER_STATES = ['new', 'booked', 'waiting', 'skipped', 'set_aside'] as const;

const SKIP_REASONS = [
  ...['cancelled', 'refunded', 'fulfilled', 'nothing_to_ship'],
  ...['test', 'collected', 'unpaid', 'on_hold', 'other_method', 'other_area'],
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/** Whether a person may book it all the same. */
export const canOverrule = (reason: SkipReason): boolean =>
  !['cancelled', 'refunded', 'fulfilled', 'nothing_to_ship'].includes(reason);

/** How far a delivery has come, as its shop is told. */
const STAGES = ['booked', 'collected', 'out', 'attempted', 'partly', 'delivered', 'cancelled'] as const;
export type Stage = (typeof STAGES)[number];

/** What a person may put right before booking. A field that is left out stays as the shop has it. */
export const shopOrderMending = z
  .object(orderInput.shape)
  .pick({
    ...{ first_name: true, last_name: true, email: true, phone: true, note: true, cash_due: true },
    ...{ address_line_1: true, address_line_2: true, postal_code: true },
    ...{ day: true, window_start_at: true, window_end_at: true },
  })
  .partial();
export type ShopOrderMending = z.output<typeof shopOrderMending>;

export const SHOP_ORDERS_A_PAGE = 50;

const text = z.string().nullable();

export const shopOrderReply = named(
  'ShopOrder',
  z.object({
    id: z.int(),
    /** As the shop shows it. */
    number: z.string(),
    state: z.enum(SHOP_ORDER_STATES),
    /** Why it was skipped, or why the shop took it back. */
    reason: z.enum(SKIP_REASONS).nullable(),
    /** Why it waits, by field. A cause that is no field's is under `order`. */
    faults: z.record(z.string(), z.string()),
    heard_at: z.iso.datetime(),
    /** As it is read from the shop. Null once the buyer's data has been forgotten. */
    fields: z
      .object({
        ...{ first_name: text, last_name: text, email: text, phone: text, note: text },
        ...{ address_line_1: text, address_line_2: text, postal_code: text },
        ...{ day: text, window_start_at: text, window_end_at: text, cash_due: z.int().nullable() },
      })
      .nullable(),
    order_id: z.int().nullable(),
    order_status: z.enum(ORDER_STATUSES).nullable(),
    /** What the shop was last told. */
    written: z.enum(STAGES).nullable(),
    write_error: text,
    /** Null with an error, once the tries have been given up. */
    write_due_at: z.iso.datetime().nullable(),
  }),
);
export type ShopOrder = z.output<typeof shopOrderReply>;
