import type { DriverOption } from '../domain/drivers.ts';
import type { Order } from '../domain/entities/order.ts';
import { call } from './http.ts';

export const fetchDriverOptions = (orderId: number): Promise<DriverOption[]> =>
  call('GET', `/orders/${orderId}/drivers`);

/** The version says which driver, if any, the dispatcher saw on the order. */
export function assignOrder(
  order: Pick<Order, 'id' | 'version'>,
  driverId: number | null,
  force = false,
): Promise<Order> {
  return call('PUT', `/orders/${order.id}`, { order: { user_id: driverId, version: order.version }, force });
}
