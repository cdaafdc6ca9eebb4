import type { VisitInput } from '../../../../domain/orders/input.ts';
import { insertRows } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';

type Ends = Record<'pickup' | 'delivery', Pick<VisitInput, 'location'>>;

/** Notes the orders whose estimate only stands in for a router, with the trip that each was priced for. */
export async function keepEstimatedPrices(
  { db }: Work,
  priced: readonly (Ends & { order: { id: number } })[],
): Promise<void> {
  const rows = priced.map(({ order, pickup, delivery }) => ({
    order_id: order.id,
    pickup: pickup.location ?? undefined,
    delivery: delivery.location ?? undefined,
  }));
  if (rows.length > 0) await insertRows('estimated_prices', rows).execute(db);
}
