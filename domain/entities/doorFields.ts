import * as field from './fields.ts';
import { optional } from './fields.ts';

/** Where a driver calls, and whom to ask for. */
export const doorFields = {
  first_name: optional(field.line()),
  last_name: optional(field.line()),
  email: optional(field.email()),
  phone: optional(field.phone()),
  address_line_1: field.line(),
  address_line_2: optional(field.line()),
  postal_code: optional(field.code()),
  location: optional(field.point()),
  note: optional(field.note()),
};
