import type { UpdateObject } from 'kysely';
import { nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Database } from '../../../db/tables.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

/** Every command on an order starts here, so two commands on one order take turns. */
export async function lockOrder(work: Work, id: number): Promise<OrderRow> {
  const order = await work.db
    .selectFrom('orders')
    .selectAll()
    .where('id', '=', id)
    .where(inScope(work.actor, 'orders'))
    .forNoKeyUpdate()
    .executeTakeFirst();
  if (!order) throw notFound('order_not_found');
  return order;
}

export type OrderChanges = UpdateObject<Database, 'orders'>;

/** Writes a new version of a locked order. A status goes through `moveOrder` instead. */
export function saveOrder(work: Work, id: number, changes: OrderChanges): Promise<OrderRow> {
  work.announce('orders', id);
  return work.db
    .updateTable('orders')
    .set({ ...changes, version: nextVersion, updated_at: work.now })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
}
