import type { LiveOrder } from '../../../domain/dispatch/board.ts';
import type { LiveDriver } from '../../../domain/dispatch/drivers.ts';
import { delayOf } from '../../../domain/orders/lateness.ts';
import { isWaiting } from '../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../domain/time/instants.ts';

export const ORDER_STATES = ['on_risk', 'on_hold', 'open', 'on_course'] as const;
export type OrderState = (typeof ORDER_STATES)[number] | 'completed';

/** Clocked in is the first two together. */
const DRIVER_STATES = ['available', 'busy', 'clocked_out'] as const;
export type DriverState = (typeof DRIVER_STATES)[number];

/** The name of each state's colour in base.css. */
export const STATE_COLOURS: Record<OrderState | DriverState, string> = {
  on_risk: '--alarm',
  on_hold: '--tone-assigned',
  open: '--tone-waiting',
  on_course: '--accent',
  completed: '--tone-idle',
  available: '--tone-done',
  busy: '--ink',
  clocked_out: '--tone-idle',
};

export const colourOf = (state: OrderState | DriverState): string => `var(${STATE_COLOURS[state]})`;

/** A position older than this is shown as doubtful. */
export const STALE_SECONDS = 120;

/** An order whose ETA passes its deadline is at risk before any rule has fired. */
export function orderState(order: LiveOrder, now: Instant): OrderState {
  if (order.ended_at) return 'completed';
  if (order.risks.length > 0) return 'on_risk';
  if (order.status === 'on_hold') return 'on_hold';
  if (order.status !== 'queued' && delayOf(order, now)) return 'on_risk';
  return isWaiting(order.status) ? 'open' : 'on_course';
}

export function driverState(driver: LiveDriver, stopCount: number): DriverState {
  if (!driver.clocked_in_at) return 'clocked_out';
  return stopCount > 0 ? 'busy' : 'available';
}
