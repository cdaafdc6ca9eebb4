import { sql } from 'kysely';
import { idsOf, nth, sum } from '../../../../domain/collections/lists.ts';
import { weightOf } from '../../../../domain/orders/input.ts';
import type { Parcel } from '../../../../domain/orders/parts.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { logEvent } from '../events/events.ts';
import { changeOrder } from '../orders/orderRows.ts';
import type { Change } from '../runs/change.ts';
import { changing } from '../runs/change.ts';
import { parcelsOf } from './custody.ts';

/** In the proportions that they had. Of several parcels, one that was never weighed stays so. */
function weightsWithin(parcels: readonly Parcel[], total: number | null): (number | null)[] {
  if (total === null || parcels.length === 1) return parcels.map(() => total);
  const known = weightOf(parcels);
  const shared = parcels.every(({ weight }) => weight !== null) ? total : Math.min(total, known);
  const upTo = (place: number): number =>
    Math.round(shared * (known ? weightOf(parcels.slice(0, place)) / known : place / parcels.length));
  return parcels.map(({ weight }, place) => (weight === null ? null : upTo(place + 1) - upTo(place)));
}

/** Brings the parcels' weights into line with the order's. */
export async function weighParcels(change: Change, order: OrderRow): Promise<void> {
  const parcels = await parcelsOf(change, order.id);
  await sql`update parcels set weight = weighed.weight
    from unnest(${idsOf(parcels)}::int[], ${weightsWithin(parcels, order.weight)}::int[]) as weighed (id, weight)
    where parcels.id = weighed.id and order_id = ${order.id}`.execute(change.db);
}

/** Adds parcels to a locked order that has not been collected, or takes its last ones away. */
export function countParcels(work: Work, order: OrderRow, count: number): Promise<void> {
  return changing(work, async (change) => {
    const parcels = await parcelsOf(change, order.id);
    if (parcels.length === count) return;
    const { holder, holder_place_id, holder_user_id } = nth(parcels, 0);
    const barcodes = Array.from({ length: count }, (_, index) => `${order.number}-${index + 1}`)
      .filter((code) => parcels.every(({ barcode }) => barcode !== code))
      .slice(0, Math.max(0, count - parcels.length));
    const added = barcodes.map((barcode) => ({
      order_id: order.id,
      barcode,
      holder,
      holder_place_id,
      holder_user_id,
    }));
    await change.db
      .deleteFrom('parcels')
      .where(isAnyOf('id', idsOf(parcels.slice(count))))
      .execute();
    if (added.length > 0) await change.db.insertInto('parcels').values(added).execute();
    const weight = count === 1 ? order.weight : null;
    await change.db.updateTable('parcels').set({ weight }).where('order_id', '=', order.id).execute();
    await changeOrder(change, order.id, {});
    const changes = { parcels: { before: parcels.length, after: count } };
    await logEvent(change, order.id, { event_type: 'corrected', details: { changes } });
  });
}

const volumeOf = (parcels: readonly Parcel[]): number | null =>
  sum(parcels.map(({ volume }) => volume ?? 0)) || null;

/** Sets the volume of some of a locked order's parcels. */
export function measureParcels(
  work: Work,
  order: OrderRow,
  measured: readonly Pick<Parcel, 'id' | 'volume'>[],
): Promise<OrderRow> {
  return changing(work, async (change) => {
    const before = volumeOf(await parcelsOf(change, order.id));
    await sql`update parcels set volume = measured.volume
      from unnest(${idsOf(measured)}::int[], ${measured.map(({ volume }) => volume)}::int[]) as measured (id, volume)
      where parcels.id = measured.id and order_id = ${order.id}`.execute(change.db);
    const after = volumeOf(await parcelsOf(change, order.id));
    if (after !== before)
      await logEvent(change, order.id, {
        event_type: 'corrected',
        details: { changes: { volume: { before, after } } },
      });
    return changeOrder(change, order.id, {});
  });
}
