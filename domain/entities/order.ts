import * as z from 'zod';
import { freeForm } from '../api/shapes.ts';
import { ASSIGN_POLICIES, basketItem } from '../orders/input.ts';
import { ORDER_STATUSES } from '../orders/lifecycle.ts';
import { GEO_WARNINGS } from '../orders/placement.ts';
import { RISKS } from '../orders/risks.ts';
import { WORDINGS } from '../orders/wording.ts';
import { DISPATCHER_POLICIES } from './company.ts';
import { doorFields } from './doorFields.ts';
import { defineEntity, type RecordOf, replyOf } from './entity.ts';
import * as field from './fields.ts';
import { optional } from './fields.ts';

/** The columns of the order itself. */
export const orderColumns = {
  number: field.line(),
  external_id: field.line(),
  reference: optional(field.line()),
  status: field.choice(ORDER_STATUSES),
  status_before_hold: optional(field.choice(ORDER_STATUSES)),
  status_at: field.instant(),
  /** Until it has ended and its parcels have left the driver. */
  live: field.flag(),
  company_id: field.ref('companies'),
  place_id: optional(field.ref('places')),
  /** The warehouse that it is on its way to, until it is scanned in there. */
  via_place_id: optional(field.id()),
  city_id: field.ref('cities'),
  service_area_id: optional(field.ref('service_areas')),
  way_point_id: optional(field.ref('way_points')),
  customer_id: optional(field.ref('customers')),
  service_id: optional(field.ref('services')),
  booking_id: optional(field.id()),
  user_id: optional(field.ref('users')),
  run_id: optional(field.id()),
  /** It has a driver, by a route that has not been released. */
  awaits_release: field.flag(),
  assign_policy: field.choice(ASSIGN_POLICIES),
  dispatcher_policy: field.choice(DISPATCHER_POLICIES),
  marketplace: field.flag(),
  /** Empty unless it needs a person. */
  risks: field.choices(RISKS),
  /** Messages from its driver or merchant that nobody in the office has opened. */
  unread_messages: field.integer(0, 1_000_000),
  exception_ids: field.refs('exceptions'),
  /** Whether both ends have a pin. Until then the order is not dispatched. */
  located: field.flag(),
  /** What was doubtful when the drop-off was looked up. Empty once a person has set its pin. */
  geo_warnings: field.choices(GEO_WARNINGS),
  /** When automatic dispatch next looks at it. */
  dispatch_at: optional(field.instant()),
  dispatch_round: field.integer(0, 1000),
  job_at: field.instant(),
  /** The local day of `job_at`. */
  day: field.day(),
  deadline_at: field.instant(),
  ready_at: optional(field.instant()),
  paid_at: optional(field.instant()),
  pickup_eta_at: optional(field.instant()),
  eta_at: optional(field.instant()),
  ended_at: optional(field.instant()),
  distance: optional(field.metres(0, 50_000_000)),
  /** False once a road router has measured it. */
  distance_estimated: field.flag(),
  weight: optional(field.weight()),
  cash_due: field.money(),
  /** What a sender who booked on the public page pays the driver on collection. */
  pickup_cash_due: field.money(),
  price_for_company: field.money(),
  price_for_driver: optional(field.money()),
  currency: field.currency(),
  order_resolution_id: optional(field.ref('order_resolutions')),
  resolution_additional_info: optional(field.note()),
  items: z.array(basketItem),
  metadata: z.record(z.string(), freeForm),
};

/** An order reads as one flat record, with its drop-off and pickup jobs folded in. It changes through commands. */
export const order = defineEntity({
  name: 'orders',
  bodyKey: 'order',
  writable: {},
  readOnly: {
    ...orderColumns,
    ...doorFields,
    postal_code: optional(field.line()),
    window_start_at: optional(field.instant()),
    window_end_at: optional(field.instant()),
    /** The site, or whoever hands the goods over at another address. */
    pickup_name: optional(field.line()),
    pickup_address: field.line(),
    pickup_location: optional(field.point()),
    driver_name: optional(field.line()),
    time_zone: field.timeZone(),
    tracking_url: field.line(),
    /** Which sector's labels its customer reads. */
    wording: field.choice(WORDINGS),
  },
  title: ['number'],
  columns: ['number', 'status', 'place_id', 'address_line_1', 'user_id', 'deadline_at', 'price_for_company'],
  filters: ['status', 'company_id', 'place_id', 'day'],
  search: [
    'number',
    'external_id',
    'reference',
    'first_name',
    'last_name',
    'email',
    'phone',
    'address_line_1',
    'postal_code',
  ],
});

export type Order = RecordOf<typeof order> & {
  company_name: string;
  user_name: string | null;
  place_name: string | null;
  way_point_name: string | null;
  service_name: string | null;
  order_resolution_name: string | null;
};

export const orderReply = replyOf<typeof order, Order>(order);
