import * as field from '../entities/fields.ts';
import { USUAL_DEADLINE_MINUTES } from '../orders/times.ts';
import { setting } from './definition.ts';

export const orderSettings = {
  deadline_minutes: setting(field.integer(1, 43_200), USUAL_DEADLINE_MINUTES),
  order_email_required: setting(field.flag(), true, 'company'),
  delivery_time_window: setting(
    field.choice(['deadline', 'window', 'eta'], { time_window: 'window' }),
    'deadline',
  ),
  support_phone: setting(field.optional(field.phone()), null),
  pickup_service_seconds: setting(field.integer(0, 7200), 120),
  delivery_service_seconds: setting(field.integer(0, 7200), 120),
  drop_fixed_cost: setting(field.money(), 0),
  drop_max_distance: setting(field.metres(0, 1_000_000), 0),
  drop_distance_cost: setting(field.money(), 0),
  handover_pay: setting(field.optional(field.money()), null),
};
