import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { doorFields } from '../entities/doorFields.ts';
import * as field from '../entities/fields.ts';
import { ORDER_STATUSES, STATUS_ALIASES } from './lifecycle.ts';

const { optional } = field;

export const ASSIGN_POLICIES = ['auto', 'manual', 'queued'] as const;
export type AssignPolicy = (typeof ASSIGN_POLICIES)[number];
export const SPLIT_POLICIES = [...ASSIGN_POLICIES, 'same_driver'] as const;

export const MOST_PARCELS = 500;
export const MOST_ITEMS = 1000;
const BASKET_KILOBYTES = 128;
const METADATA_KILOBYTES = 16;

export const statusInput = z.preprocess(
  (value) => (typeof value === 'string' ? (STATUS_ALIASES[value] ?? value) : value),
  z.enum(ORDER_STATUSES),
);

/** Where a job is, whom to ask for, and when. */
export const visitInput = z.object({
  ...doorFields,
  window_start_at: optional(field.instant()),
  window_end_at: optional(field.instant()),
  /** With none, it is the customer's, the site's or the setting's. */
  service_seconds: optional(field.visitSeconds()),
});
export type VisitInput = z.output<typeof visitInput>;

/** With no address it is at the order's site, and says only when, how long or whom to ask for. */
const pickupInput = visitInput
  .partial({ address_line_1: true })
  .refine(
    ({ address_line_1, address_line_2, postal_code, location }) =>
      address_line_1 || !(address_line_2 || postal_code || location),
    { path: ['address_line_1'], message: 'required' },
  );

/** Undefined for an order that is collected at its site. */
export const ownPickup = ({ pickup }: OrderInput): VisitInput | undefined =>
  pickup?.address_line_1 ? { ...pickup, address_line_1: pickup.address_line_1 } : undefined;

export const basketItem = named(
  'BasketItem',
  z.object({
    name: field.line(),
    quantity: z.number().positive().max(1_000_000).default(1),
    original_price: optional(field.money()),
    final_price: optional(field.money()),
    total_price: optional(field.money()),
  }),
);
export type BasketItem = z.output<typeof basketItem>;

const parcelInput = z.object({
  barcode: optional(field.code()),
  weight: optional(field.weight()),
  volume: optional(field.volume()),
});

export const weightOf = (parcels: readonly { weight?: number | null }[]): number =>
  parcels.reduce((total, { weight }) => total + (weight ?? 0), 0);

export const totalWeight = ({ weight, parcels }: OrderInput): number | null =>
  weight ?? (weightOf(parcels ?? []) || null);

const isParcelCount = (value: unknown): value is number =>
  Number.isInteger(value) && Number(value) >= 1 && Number(value) <= MOST_PARCELS;

function haveOwnBarcodes(parcels: readonly { barcode?: string | null }[]): boolean {
  const barcodes = parcels.flatMap(({ barcode }) => barcode ?? []);
  return new Set(barcodes).size === barcodes.length;
}

/** A list of parcels, or just how many there are. */
const parcelsInput = z.preprocess(
  (value) => (isParcelCount(value) ? Array.from({ length: value }, () => ({})) : value),
  z
    .array(parcelInput)
    .max(MOST_PARCELS)
    .refine(haveOwnBarcodes, 'barcode_twice')
    .refine((parcels) => field.weight().safeParse(weightOf(parcels)).success, 'too_heavy'),
);

/** The visit's fields here describe the drop-off. */
export const orderInput = visitInput.extend({
  place_id: optional(field.ref('places')),
  customer_id: optional(field.ref('customers')),
  service_id: optional(field.ref('services')),
  // A browser reads these two as steps in the tracking link's path, however they are escaped.
  external_id: optional(field.code().refine((id) => id !== '.' && id !== '..', 'only_dots')),
  reference: optional(field.code()),
  metadata: optional(field.freeObject(METADATA_KILOBYTES)),
  /** For an order with no job time and no window: any time that day. */
  day: optional(field.day()),
  job_at: optional(field.instant()),
  deadline_at: optional(field.instant()),
  ready_at: optional(field.instant()),
  paid_at: optional(field.instant()),
  weight: optional(field.weight()),
  cash_due: optional(field.money()),
  items: optional(field.atMostKilobytes(BASKET_KILOBYTES, z.array(basketItem).max(MOST_ITEMS))),
  parcels: optional(parcelsInput),
  pickup: optional(pickupInput),
  exception_ids: optional(field.refs('exceptions')),
  assign_policy: optional(field.choice(ASSIGN_POLICIES)),
});
export type OrderInput = z.output<typeof orderInput>;

/** About how many plain orders could be stored in the time that this one takes. */
export const effortOf = ({ parcels, items }: OrderInput): number =>
  1 + Math.floor((parcels?.length ?? 0) / 20 + (items?.length ?? 0) / 100);

/** For a route that holds it to `orderInput` later. It may be as large as a body, so that the refusal names its field. */
export const uncheckedOrder = field.freeObject(2048);

/** What can be corrected once an order exists. Its status, driver and prices change by commands of their own. */
export const orderCorrection = orderInput
  .omit({ day: true, place_id: true, external_id: true, parcels: true, assign_policy: true })
  .extend({ pickup: visitInput.partial() })
  .partial();
export type OrderCorrection = z.output<typeof orderCorrection>;

export const resolutionInput = z.object({
  order_resolution_id: optional(field.ref('order_resolutions')),
  resolution_additional_info: optional(field.note()),
});
export type Resolution = z.output<typeof resolutionInput>;
