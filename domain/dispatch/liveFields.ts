// Apart from the reply shapes in `board.ts`, which the console would otherwise load as it starts.
import type { Order } from '../entities/order.ts';

/** The live screens hold thousands of orders, so they load these fields alone. */
export const LIVE_ORDER_FIELDS = [
  'id',
  'version',
  'updated_at',
  'number',
  'live',
  'status',
  'status_before_hold',
  'marketplace',
  'risks',
  'unread_messages',
  'company_id',
  'city_id',
  'service_area_id',
  'way_point_id',
  'user_id',
  'driver_name',
  'run_id',
  'awaits_release',
  'day',
  'job_at',
  'ready_at',
  'deadline_at',
  'eta_at',
  'ended_at',
  'distance',
  'pickup_name',
  'pickup_address',
  'pickup_location',
  'address_line_1',
  'location',
  'time_zone',
] as const satisfies (keyof Order)[];

export const TRAIL_POINTS = 40;
