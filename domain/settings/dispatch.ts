import { STRATEGIES } from '../dispatch/reasons.ts';
import * as field from '../entities/fields.ts';
import { setting } from './definition.ts';

export const WIDEST_ARRIVAL_RADIUS = 2000;

export const dispatchSettings = {
  driver_selection_strategy: setting(field.choice(STRATEGIES), 'v2_ranking'),
  driver_assignment_strategy: setting(field.choice(['invite', 'direct']), 'invite'),
  invite_timeout: setting(field.integer(1, 3600), 45),
  max_invites: setting(field.integer(1, 100), 5),
  broadcast_radius: setting(field.metres(1, 500_000), 3000),
  max_dispatch_iterations: setting(field.integer(1, 100), 3),
  max_orders_per_driver: setting(field.integer(1, 500), 3),
  dispatch_lead_minutes: setting(field.integer(0, 1440), 20),
  clock_in_needs_shift: setting(field.flag(), false, 'city'),
};

export const positionSettings = {
  eta_refresh_minutes: setting(field.integer(1, 60), 2, 'city'),
  auto_pickup_arrived_radius: setting(field.metres(0, WIDEST_ARRIVAL_RADIUS), 75),
  auto_delivery_arrived_radius: setting(field.metres(0, WIDEST_ARRIVAL_RADIUS), 75),
  auto_geo_event_minutes: setting(field.integer(0, 60), 0),
  geofence: setting(field.choice(['disabled', 'warning', 'mandatory']), 'warning'),
  geofence_radius: setting(field.metres(10, 10_000), 150),
  mocked_position_seconds: setting(field.integer(0, 86_400), 60, 'city'),
};
