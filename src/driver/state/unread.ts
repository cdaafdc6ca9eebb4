import type { CarriedOrder } from '../../../domain/field/driverDay.ts';
import { keep, phone, usePhone } from './phone.ts';

/** Gives a count of the messages on an order that this phone has not shown. */
export function useUnread(): (order: CarriedOrder) => number {
  const { session, readIds = [] } = usePhone();
  return ({ messages }) =>
    messages.filter(({ id, actor_id }) => actor_id !== session?.id && !readIds.includes(id)).length;
}

/** Messages of orders that have left the route are forgotten. */
export function markRead(orderId: number): Promise<void> {
  const { day, readIds = [] } = phone();
  const read = day?.orders.flatMap((order) =>
    order.messages.map(({ id }) => id).filter((id) => order.id === orderId || readIds.includes(id)),
  );
  return keep({ readIds: read });
}
