import { WEEKDAYS } from '../time/weekdays.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

const zoneFields = {
  name: field.line(),
  /** Separated by commas: whole postcodes, districts such as `NP20`, or beginnings such as `NP1*`. */
  postcodes: optional(field.line()),
  service_area_id: optional(field.ref('service_areas')),
  amount: field.money(),
};

const surchargeFields = {
  from: field.timeOfDay(),
  until: field.timeOfDay(),
  /** Empty is every day. */
  weekdays: optional(field.choices(WEEKDAYS)),
  percent: optional(field.integer(0, 1000)),
  amount: optional(field.money()),
};

/** What a city's orders cost. With no company or service it is for every one. */
export const rateCard = defineEntity({
  name: 'rate_cards',
  bodyKey: 'rate_card',
  writable: {
    name: field.line(),
    city_id: field.ref('cities'),
    company_id: optional(field.ref('companies')),
    service_id: optional(field.ref('services')),
    delivery_fee: optional(field.money()),
    cost_per_mile: optional(field.money()),
    /** What its bands and its cost per mile are charged on. */
    distance_basis: preset(field.choice(['road', 'straight_line']), 'road'),
    extra_drop_fee: preset(field.money(), 0),
    minimum_price: preset(field.money(), 0),
    distance_bands: preset(field.rows({ up_to: field.journey(), amount: field.money() }), []),
    zones: preset(field.rows(zoneFields), []),
    weight_bands: preset(field.rows({ over: field.weight(), amount: field.money() }), []),
    surcharges: preset(field.rows(surchargeFields), []),
    free_waiting_minutes: preset(field.integer(0, 1440), 10),
    waiting_per_minute: preset(field.money(), 0),
    late_cancel_minutes: preset(field.integer(0, 10_080), 0),
    late_cancel_fee: preset(field.money(), 0),
    second_attempt_fee: preset(field.money(), 0),
    /** How much of its price an order costs if a driver reached its door and it was never delivered. */
    failed_attempt_percent: preset(field.integer(0, 100), 100),
  },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'city_id', 'company_id', 'service_id', 'delivery_fee', 'cost_per_mile', 'minimum_price'],
  filters: ['city_id', 'company_id', 'service_id'],
  search: ['name', 'company_id', 'service_id'],
});

export type RateCard = RecordOf<typeof rateCard>;
