import { sql } from 'kysely';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Reading } from '../../platform/work/work.ts';

/** Those of the orders whose pickup is a warehouse. When they lose their route, they are pre-orders again. */
export async function collectedAtWarehouses(
  { db }: Reading,
  orderIds: readonly number[],
): Promise<Set<number>> {
  const pickups = await db
    .selectFrom('jobs')
    .innerJoin('places', 'places.id', 'jobs.place_id')
    .select('order_id')
    .where(isAnyOf('order_id', orderIds))
    .where(sql<boolean>`main and kind = 'pickup' and warehouse`)
    .execute();
  return new Set(pickups.map(({ order_id }) => order_id));
}

export const waitingStatusFor = async (reading: Reading, { id }: OrderRow): Promise<'queued' | 'open'> =>
  (await collectedAtWarehouses(reading, [id])).has(id) ? 'queued' : 'open';
