import type { StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { isToCollect, isWaiting } from '../../../../domain/orders/lifecycle.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { asSystem, type Work } from '../../platform/work/work.ts';

/** A date of a standing order, with its locked order. */
export interface Booked {
  day: string;
  booked_for: string;
  order: OrderRow;
  /** It is on a planned route, and has not been collected. */
  isPlanned: boolean;
}

export const isUncollected = ({ status }: OrderRow): boolean => isWaiting(status) || isToCollect(status);

/** No driver has it, or its day has not begun. */
export const isUnstarted = (order: OrderRow, today: string): boolean =>
  isWaiting(order.status) || (isToCollect(order.status) && order.day > today);

/** Its orders whose time has not come, and those of `alsoDays`. */
export async function lockBooked(
  work: Work,
  { id }: StandingOrder,
  alsoDays: readonly string[] = [],
): Promise<Booked[]> {
  const rows = await work.db
    .selectFrom('standing_occurrences')
    .innerJoin('orders', 'orders.id', 'order_id')
    .leftJoin('runs', 'runs.id', 'orders.run_id')
    .select(['order_id', 'standing_occurrences.day', 'booked_for', 'runs.kind'])
    .where('standing_order_id', '=', id)
    .where((row) =>
      row.or([
        row('job_at', '>', work.now),
        ...alsoDays.map((day) => row('standing_occurrences.day', '=', day)),
      ]),
    )
    .orderBy('order_id')
    .execute();
  const booked: Booked[] = [];
  for (const { order_id, day, booked_for, kind } of rows) {
    const order = await lockOrder(asSystem(work), order_id);
    booked.push({ day, booked_for, order, isPlanned: kind === 'planned' && isUncollected(order) });
  }
  return booked;
}
