import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

const { optional } = field;

const schedule = setting(field.choice(['off', 'weekly', 'monthly']), 'off', 'city');

export const billingSettings = {
  firm_name: setting(optional(field.line()), null, 'city'),
  firm_address: setting(optional(field.note(600)), null, 'city'),
  firm_tax_id: setting(optional(field.code()), null, 'city'),
  firm_email: setting(optional(field.email()), null, 'city'),
  firm_bank_details: setting(optional(field.note(600)), null, 'city'),
  statement_letterhead: setting(field.note(600), '', 'city'),
  tax_percent: setting(optional(field.percent()), null, 'city'),
  payment_terms_days: setting(field.integer(0, 365), 30, 'city'),
  invoice_schedule: schedule,
  payslip_schedule: schedule,
  send_reminders: setting(field.flag(), false, 'company'),
  reminder_days: setting(field.integer(1, 90), 7, 'city'),
};
