import { sql } from 'kysely';
import type { ImportRun } from '../../../../domain/booking/import.ts';
import { chunksOf, idsOf } from '../../../../domain/collections/lists.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { endOrders } from '../../lifecycle/commands/endOrders.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { editOrder } from '../../lifecycle/orders/orderRows.ts';
import { inScope } from '../../platform/records/scope.ts';
import { orThrow } from '../../platform/refusals/outcomes.ts';
import type { App } from '../../platform/work/app.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import { reading, transact, type Work } from '../../platform/work/work.ts';
import { cancelImport, IS_UNMOVED, readImport } from './importRuns.ts';

const ORDERS_AT_ONCE = 100;

/** Of `ids`, cancels those that have no driver and no run. */
async function undoSome(work: Work, importId: number, ids: number[]): Promise<void> {
  const unmoved = await work.db
    .selectFrom('orders')
    .select('id')
    .where(isAnyOf('id', ids))
    .where(IS_UNMOVED)
    .where(inScope(work.actor, 'orders'))
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  (await endOrders(work, idsOf(unmoved), 'cancel')).map(orThrow);
  await work.db
    .updateTable('imported_orders')
    .set({ undone: true, fingerprint: null, import_print: null })
    .where(isAnyOf('order_id', idsOf(unmoved)))
    .execute();
  await work.db
    .updateTable('imports')
    .set({ undone: sql`undone + ${unmoved.length}` })
    .where('id', '=', importId)
    .execute();
}

export async function undoImport(app: App, viewer: Viewer, id: number): Promise<ImportRun> {
  await transact(app, viewer, (work) => cancelImport(work, id));
  const made = await app.db
    .selectFrom('imported_orders')
    .select('order_id')
    .where('import_id', '=', id)
    .where('undone', '=', false)
    .execute();
  const orderIds = made.map(({ order_id }) => order_id);
  for (const ids of chunksOf(orderIds, ORDERS_AT_ONCE))
    await transact(app, viewer, (work) => undoSome(work, id, ids));
  await app.db.updateTable('imports').set({ state: 'undone' }).where('id', '=', id).execute();
  return readImport(reading(app, viewer), id);
}

/** An undone order keeps its external id until a file brings that id again. It then goes by its number. */
export async function releaseUndoneIds(
  work: Work,
  companyId: number,
  externalIds: readonly string[],
): Promise<void> {
  const holders = await work.db
    .selectFrom('orders')
    .innerJoin('imported_orders', 'order_id', 'orders.id')
    .select(['orders.id', 'number', 'external_id'])
    .where('company_id', '=', companyId)
    .where(isAnyOf('external_id', externalIds))
    .where('undone', '=', true)
    .where('status', '=', 'order_cancelled')
    .execute();
  for (const { id, number, external_id } of holders) {
    await editOrder(work, id, { external_id: number });
    const changes = { external_id: { before: external_id, after: number } };
    await logEvent(work, id, { event_type: 'corrected', details: { changes, pickup_changes: {} } });
  }
}
