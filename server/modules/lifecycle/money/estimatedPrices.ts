import { sql } from 'kysely';
import type { VisitInput } from '../../../../domain/orders/input.ts';
import { insertRows } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';

type Ends = Record<'pickup' | 'delivery', Pick<VisitInput, 'location'>>;

/** Notes the orders whose estimate only stands in for a router, with the trip that each was priced for. */
export async function keepEstimatedPrices(
  { db }: Work,
  priced: readonly (Ends & { order: { id: number } })[],
  is_quoted = true,
): Promise<void> {
  const rows = priced.map(({ order, pickup, delivery }) => ({
    order_id: order.id,
    pickup: pickup.location ?? undefined,
    delivery: delivery.location ?? undefined,
    is_quoted,
  }));
  if (rows.length > 0) await sql`${insertRows('estimated_prices', rows)} on conflict do nothing`.execute(db);
}
