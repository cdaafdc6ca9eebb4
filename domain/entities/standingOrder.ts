import type * as z from 'zod';
import { ASSIGN_POLICIES, MOST_PARCELS } from '../orders/input.ts';
import { WEEKDAYS } from '../time/weekdays.ts';
import { doorFields } from './doorFields.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

export const WEEKS_OF_MONTH = ['first', 'second', 'third', 'fourth', 'last'] as const;
export const MOST_CHANGED_DATES = 200;

/** The fields that each of its orders is booked with. */
export const repeatedFields = {
  place_id: field.ref('places'),
  service_id: optional(field.ref('services')),
  assign_policy: optional(field.choice(ASSIGN_POLICIES)),
  ...doorFields,
  service_seconds: optional(field.visitSeconds()),
  reference: optional(field.code()),
  parcels: preset(field.integer(1, MOST_PARCELS), 1),
  /** Of each parcel. */
  volume: optional(field.volume()),
  weight: optional(field.weight()),
  cash_due: optional(field.money()),
};

const deliveryWindow = {
  window_start_time: optional(field.timeOfDay()),
  window_end_time: optional(field.timeOfDay()),
};

/** What one date may have of its own. A field that is left out is as usual, and null is none. */
export const oneOffFields = {
  moved_to: preset(field.day(), undefined),
  job_time: preset(field.timeOfDay(), undefined),
  ...deliveryWindow,
  parcels: preset(field.integer(1, MOST_PARCELS), undefined),
  weight: repeatedFields.weight,
  cash_due: repeatedFields.cash_due,
  note: repeatedFields.note,
};
export type OneOff = z.output<z.ZodObject<typeof oneOffFields>>;

/** An order that is booked again and again. Its days and times are local to the company's city. */
export const standingOrder = defineEntity({
  name: 'standing_orders',
  bodyKey: 'standing_order',
  writable: {
    name: field.line(),
    company_id: field.ref('companies'),
    repeats: preset(field.choice(['weekly', 'monthly_by_day', 'monthly_by_weekday']), 'weekly'),
    /** Counted from the week of `starts_on`. */
    every_weeks: preset(field.integer(1, 52), 1),
    weekdays: preset(field.choices(WEEKDAYS), []),
    week_of_month: optional(field.choice(WEEKS_OF_MONTH)),
    /** A month that is too short for it has its last day. */
    day_of_month: optional(field.integer(1, 31)),
    job_time: field.timeOfDay(),
    ...deliveryWindow,
    starts_on: optional(field.day()),
    ends_on: optional(field.day()),
    on_holidays: preset(field.choice(['skip', 'next_working_day', 'ignore']), 'ignore'),
    skipped_dates: preset(field.days(), []),
    paused: preset(field.flag(), false),
    pauses: preset(field.rows({ starts_on: field.day(), ends_on: field.day() }), []),
    ...repeatedFields,
  },
  readOnly: {
    city_id: field.ref('cities'),
    /** By the date that the rule gave, wherever it has been moved to. */
    changed_dates: field.rows({ day: field.day(), ...oneOffFields }),
    /** Why its latest order could not be booked. */
    last_error: optional(field.note()),
  },
  title: ['name'],
  columns: ['name', 'company_id', 'repeats', 'job_time', 'address_line_1', 'paused', 'last_error'],
  filters: ['company_id', 'weekdays', 'paused'],
  search: ['name', 'first_name', 'last_name', 'address_line_1', 'postal_code', 'reference'],
});

export type StandingOrder = RecordOf<typeof standingOrder>;
