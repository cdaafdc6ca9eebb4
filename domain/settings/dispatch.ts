import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

export const dispatchSettings = {
  driver_assignment_strategy: setting(field.choice(['invite', 'direct']), 'invite'),
  invite_timeout: setting(field.integer(1, 3600), 45),
  max_invites: setting(field.integer(1, 100), 5),
  max_dispatch_iterations: setting(field.integer(1, 100), 3),
  max_orders_per_driver: setting(field.integer(1, 500), 3),
  dispatch_lead_minutes: setting(field.integer(0, 1440), 20),
  clock_in_needs_shift: setting(field.flag(), false, 'city'),
};
