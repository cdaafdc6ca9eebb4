import { ROLES } from '../access/policy.ts';
import { TRANSPORT_TYPES } from '../geo/travel.ts';
import { PAY_BASES } from '../money/payPlans.ts';
import { LANGUAGES } from '../text/languages.ts';
import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional, preset } from './fields.ts';

export const user = defineEntity({
  name: 'users',
  bodyKey: 'user',
  writable: {
    first_name: field.line(),
    last_name: field.line(),
    email: field.email(),
    mobile: field.phone(),
    user_type: preset(field.choice(ROLES), 'driver'),
    status: preset(field.choice(['active', 'disabled']), 'active'),
    city_id: optional(field.ref('cities')),
    language: optional(field.choice(LANGUAGES)),
    password: field.password(),
    password_confirmation: field.password(),
    service_area_ids: preset(field.refs('service_areas'), []),
    way_point_id: optional(field.ref('way_points')),
    transport_type: optional(field.choice(TRANSPORT_TYPES)),
    capacity: optional(field.weight()),
    /** In km/h. */
    speed: optional(field.integer(1, 200)),
    home_location: optional(field.point()),
    starts_at_home: preset(field.flag(), false),
    ends_at_home: preset(field.flag(), false),
    pay_basis: optional(field.choice(PAY_BASES)),
    pay_rate: optional(field.money()),
    /** For the bank's payment list: an IBAN or account number, and a BIC or sort code. */
    bank_account: optional(field.code()),
    bank_code: optional(field.code()),
    /** Of a driver who charges tax, for their payslips. */
    tax_id: optional(field.code()),
    billing_address: optional(field.note(600)),
    exception_ids: preset(field.refs('exceptions'), []),
    exception_group_ids: preset(field.refs('exception_groups'), []),
    manager_id: optional(field.ref('users')),
    controller_id: optional(field.ref('users')),
  },
  readOnly: {},
  title: ['first_name', 'last_name'],
  columns: ['first_name', 'last_name', 'user_type', 'email', 'mobile', 'city_id', 'status'],
  filters: ['user_type', 'status', 'city_id', 'transport_type'],
  search: ['first_name', 'last_name', 'email', 'mobile'],
  mayBeBlank: ['mobile'],
});

/** The first admin is made before there is a city to read a number against, so has no mobile. */
export type User = Omit<RecordOf<typeof user>, 'password' | 'password_confirmation' | 'mobile'> & {
  mobile: string | null;
};
