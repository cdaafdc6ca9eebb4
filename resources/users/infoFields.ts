import type { Role } from '../../domain/access/policy.ts';
import { user } from '../../domain/entities/user.ts';
import { withUnplaced } from '../common/forms/withUnplaced.ts';

const DRIVERS = ['way_point_id', 'transport_type', 'capacity', 'speed'];
export const HOME = ['home_location', 'starts_at_home', 'ends_at_home'];
export const PAID_TO = ['bank_account', 'bank_code', 'tax_id', 'billing_address'];
const ON_TABS = [
  ...PAID_TO,
  ...HOME,
  'user_type',
  'password',
  'password_confirmation',
  'service_area_ids',
  'pay_basis',
  'pay_rate',
  'exception_ids',
  'exception_group_ids',
  'manager_id',
  'controller_id',
];
const EVERYONE = withUnplaced(
  user,
  ['first_name', 'last_name', 'email', 'mobile', 'city_id', 'language', 'status'],
  [...DRIVERS, ...ON_TABS],
);

export const infoFields = (role: Role): string[] =>
  role === 'driver' ? [...EVERYONE, ...DRIVERS] : EVERYONE;
