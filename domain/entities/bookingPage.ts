import { ASSIGN_POLICIES } from '../orders/input.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';

const { optional, preset } = field;

/** A city's public page, on which anyone books a delivery. */
export const bookingPage = defineEntity({
  name: 'booking_pages',
  bodyKey: 'booking_page',
  writable: {
    city_id: field.ref('cities'),
    is_on: preset(field.flag(), false),
    by_card: preset(field.flag(), true),
    on_collection: preset(field.flag(), true),
    /** Those to choose from. With none, it is the company's. */
    service_ids: preset(field.refs('services'), []),
    assign_policy: preset(field.choice(ASSIGN_POLICIES.filter((each) => each !== 'queued')), 'auto'),
    /** From the city's centre. A city with service areas is served in those instead. */
    reach: preset(field.journey(), 16_093),
    most_weight: preset(field.weight(), 20_000),
    /** Bookings to be paid on collection, in 24 hours. */
    most_unpaid: preset(field.integer(1, 10_000), 50),
    /** A cancel is free until this long before the pickup, and for as long as no driver has the order. */
    free_cancel_minutes: preset(field.integer(0, 10_080), 60),
    late_refund_percent: preset(field.percent(), 50),
    terms: optional(field.note()),
  },
  readOnly: {
    /** Made with the page. Its rates are the page's prices, and its account takes the payments. */
    company_id: field.ref('companies'),
  },
  title: [],
  columns: ['city_id', 'is_on', 'by_card', 'on_collection'],
  filters: [],
  search: ['city_id'],
});

export type BookingPage = RecordOf<typeof bookingPage>;
