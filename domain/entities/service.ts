import { TRANSPORT_TYPES } from '../geo/travel.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import { choices, integer, line, money, optional, percent, preset, timeOfDay } from './fields.ts';

/** A level of service. Its deadline is so many minutes after the job time, or a local time of day. */
export const service = defineEntity({
  name: 'services',
  bodyKey: 'service',
  writable: {
    name: line(),
    deadline_minutes: optional(integer(1, 43_200)),
    deadline_time: optional(timeOfDay()),
    /** A rate left empty is the company's own. */
    delivery_fee: optional(money()),
    cost_per_mile: optional(money()),
    /** Where it is not taxed at the firm's usual rate. */
    tax_percent: optional(percent()),
    priority: preset(integer(0, 100), 0),
    /** Empty allows every type. */
    transport_types: preset(choices(TRANSPORT_TYPES), []),
  },
  readOnly: {},
  title: ['name'],
  columns: ['name', 'deadline_minutes', 'deadline_time', 'delivery_fee', 'priority', 'transport_types'],
  filters: ['transport_types'],
  search: ['name'],
});

export type Service = RecordOf<typeof service>;
