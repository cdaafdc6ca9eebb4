import { sql } from 'kysely';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { inScope } from '../../platform/records/scope.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockOrder } from './orderRows.ts';

/** By a parcel's barcode or the order's number. A merchant may use a barcode again, so a live order comes first. */
export async function lockScanned(work: Work, code: string): Promise<OrderRow> {
  const found = await work.db
    .selectFrom('orders')
    .select(['id', 'live'])
    .where(
      sql<boolean>`id in (select order_id from parcels where barcode in (${code}, ${code.toUpperCase()})
        union select id from orders where number = ${code.toUpperCase()})`,
    )
    .where(inScope(work.actor, 'orders'))
    .orderBy('live', 'desc')
    .limit(2)
    .execute();
  if (!found[0]) throw notFound('unknown_barcode');
  if (found[1]?.live) throw conflict('ambiguous_barcode');
  return lockOrder(work, found[0].id);
}
