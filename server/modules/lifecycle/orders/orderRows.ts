import type { SelectQueryBuilder, UpdateObject } from 'kysely';
import { idsOf, keyedById, nth } from '../../../../domain/collections/lists.ts';
import { isAnyOf, nextVersion } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Database } from '../../../db/tables.ts';
import { inScope } from '../../platform/records/scope.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { Change } from '../runs/change.ts';

/** Those of the orders that the reader may see. */
export const selectOrders = (
  { db, actor }: Reading,
  ids: readonly number[],
): SelectQueryBuilder<Database, 'orders', OrderRow> =>
  db.selectFrom('orders').selectAll().where(isAnyOf('id', ids)).where(inScope(actor, 'orders'));

/** Every command on an order starts here, so two commands on one order take turns. So do two batches, as both lock by id. */
export async function lockOrders(work: Work, ids: readonly number[]): Promise<Map<number, OrderRow>> {
  return keyedById(await selectOrders(work, ids).orderBy('id').forNoKeyUpdate().execute());
}

/** Locks those that nobody else holds. For work that must not wait for one order, and can leave it out. */
export async function lockFreeOrders(reading: Reading, ids: readonly number[]): Promise<OrderRow[]> {
  return selectOrders(reading, ids).orderBy('id').forNoKeyUpdate().skipLocked().execute();
}

/** Those that another transaction holds at this moment. Call it outside one. */
export async function heldOrderIds(reading: Reading, ids: readonly number[]): Promise<Set<number>> {
  const seen = selectOrders(reading, ids).clearSelect().select('id');
  const held = await seen.where('id', 'not in', seen.forNoKeyUpdate().skipLocked()).execute();
  return new Set(idsOf(held));
}

export async function lockOrder(work: Work, id: number): Promise<OrderRow> {
  const order = (await lockOrders(work, [id])).get(id);
  if (!order) throw notFound('order_not_found');
  return order;
}

type Columns = UpdateObject<Database, 'orders'>;

/** Columns that no job, stop, run or money line depends on. */
export type OrderEdits = Pick<
  Columns,
  | 'external_id'
  | 'reference'
  | 'customer_id'
  | 'way_point_id'
  | 'assign_policy'
  | 'marketplace'
  | 'dispatch_at'
  | 'paid_at'
  | 'weight'
  | 'refunded_at'
  | 'cash_due'
  | 'pickup_cash_due'
  | 'items'
  | 'metadata'
  | 'exception_ids'
  | 'geo_warnings'
  | 'search_text'
>;

/** The status is written by `moveOrders` alone, and the money by the ledger. */
export type OrderChanges = Omit<
  Columns,
  'id' | 'status' | 'money_facts' | 'price_for_company' | 'price_for_driver'
>;

function writeOrders(work: Work, ids: readonly number[], changes: OrderChanges): Promise<OrderRow[]> {
  for (const id of ids) work.announce('orders', id);
  return work.db
    .updateTable('orders')
    .set({ ...changes, version: nextVersion, updated_at: work.now })
    .where(isAnyOf('id', ids))
    .returningAll()
    .execute();
}

/** Writes a new version of each locked order. */
export async function editOrders(work: Work, ids: readonly number[], edits: OrderEdits): Promise<OrderRow[]> {
  return ids.length > 0 ? writeOrders(work, ids, edits) : [];
}

export const editOrder = async (work: Work, id: number, edits: OrderEdits): Promise<OrderRow> =>
  nth(await editOrders(work, [id], edits), 0);

/** The same for columns that the orders' runs depend on. */
export function changeOrders(
  change: Change,
  ids: readonly number[],
  changes: OrderChanges,
): Promise<OrderRow[]> {
  for (const id of ids) change.unsettled.orderIds.add(id);
  return writeOrders(change, ids, changes);
}

export const changeOrder = async (change: Change, id: number, changes: OrderChanges): Promise<OrderRow> =>
  nth(await changeOrders(change, [id], changes), 0);
