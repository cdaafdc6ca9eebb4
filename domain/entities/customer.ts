import { defineEntity, type RecordOf } from './entity.ts';
import * as field from './fields.ts';
import { optional } from './fields.ts';
import { PAYMENT_KINDS } from './paymentMode.ts';

export const customer = defineEntity({
  name: 'customers',
  bodyKey: 'customer',
  writable: {
    first_name: field.line(),
    last_name: field.line(),
    email: field.email(),
    mobile: field.phone(),
    phone: optional(field.phone()),
    company_id: optional(field.ref('companies')),
    address_line_1: optional(field.line()),
    address_line_2: optional(field.line()),
    postal_code: field.code(),
    city_id: optional(field.ref('cities')),
    country: optional(field.countryCode()),
    payment_mode: field.choice(PAYMENT_KINDS, { deferred: 'account' }),
    /** One of the firm's named modes, of the same kind. */
    payment_mode_id: optional(field.ref('payment_modes')),
    friendly_order_reference: optional(field.code()),
    location: optional(field.point()),
    /** At their door, for an order that states none. */
    service_seconds: optional(field.visitSeconds()),
  },
  readOnly: {},
  title: ['first_name', 'last_name'],
  columns: ['first_name', 'last_name', 'email', 'mobile', 'postal_code', 'company_id', 'payment_mode'],
  filters: ['company_id', 'city_id', 'payment_mode'],
  search: ['first_name', 'last_name', 'email', 'mobile', 'phone', 'postal_code', 'friendly_order_reference'],
});

export type Customer = RecordOf<typeof customer>;
