import { ASSIGN_POLICIES, MOST_PARCELS } from '../orders/input.ts';
import { WEEKDAYS } from '../time/weekdays.ts';
import { doorFields } from './doorFields.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

/** The fields that each of its orders is booked with. */
export const repeatedFields = {
  place_id: field.ref('places'),
  service_id: optional(field.ref('services')),
  assign_policy: optional(field.choice(ASSIGN_POLICIES)),
  ...doorFields,
  reference: optional(field.code()),
  parcels: preset(field.integer(1, MOST_PARCELS), 1),
  weight: optional(field.weight()),
  cash_due: optional(field.money()),
};

/** An order that is booked again every week. Its days and time are local to the company's city. */
export const standingOrder = defineEntity({
  name: 'standing_orders',
  bodyKey: 'standing_order',
  writable: {
    name: field.line(),
    company_id: field.ref('companies'),
    weekdays: field.choices(WEEKDAYS),
    job_time: field.timeOfDay(),
    starts_on: optional(field.day()),
    ends_on: optional(field.day()),
    skipped_dates: preset(field.days(), []),
    paused: preset(field.flag(), false),
    ...repeatedFields,
  },
  readOnly: {
    city_id: field.ref('cities'),
    /** Why its latest order could not be booked. */
    last_error: optional(field.note()),
  },
  title: ['name'],
  columns: ['name', 'company_id', 'weekdays', 'job_time', 'address_line_1', 'paused', 'last_error'],
  filters: ['company_id', 'weekdays', 'paused'],
  search: ['name', 'first_name', 'last_name', 'address_line_1', 'postal_code', 'reference'],
});

export type StandingOrder = RecordOf<typeof standingOrder>;
