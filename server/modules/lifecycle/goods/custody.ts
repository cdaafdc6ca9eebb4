import { sql } from 'kysely';
import { isToDeliver } from '../../../../domain/field/proofs.ts';
import type { Parcel } from '../../../../domain/orders/parts.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { Reading } from '../../platform/work/work.ts';
import type { Change } from '../runs/change.ts';

export type Holder = Pick<Parcel, 'holder' | 'holder_place_id' | 'holder_user_id'>;

export const CUSTOMER: Holder = { holder: 'customer', holder_place_id: null, holder_user_id: null };
export const driverHolder = (id: number): Holder => ({
  holder: 'driver',
  holder_place_id: null,
  holder_user_id: id,
});
export const siteHolder = (id: number | null): Holder => ({
  holder: 'site',
  holder_place_id: id,
  holder_user_id: null,
});

/**
 * Hands over each order's parcels. What a delivery in part left with the customer stays there, so a reset is for the rest.
 * One that was left behind stays at its site, until the order starts again from a site.
 */
export async function handParcels(
  { db }: Change,
  handed: readonly (Holder & { order_id: number })[],
): Promise<void> {
  if (handed.length === 0) return;
  const orderIds = handed.map(({ order_id }) => order_id);
  await sql`
    update parcels set holder = handed.holder, holder_place_id = handed.holder_place_id, holder_user_id = handed.holder_user_id,
      left_behind = false
    from ${rowsLike('parcels', handed)} as handed
    where parcels.order_id = handed.order_id and ${isAnyOf('parcels.order_id', orderIds)}
      and (handed.holder = 'site' or not parcels.left_behind)
      and (parcels.holder <> 'customer'
        or not exists (select from parcels rest where rest.order_id = parcels.order_id and rest.holder <> 'customer'))`.execute(
    db,
  );
}

export const handParcelsTo = (change: Change, order_id: number, holder: Holder): Promise<void> =>
  handParcels(change, [{ order_id, ...holder }]);

/** Hands over those that a driver has. After a partial delivery the rest are the customer's. */
export async function handCarriedParcels({ db }: Change, order_id: number, holder: Holder): Promise<void> {
  await db
    .updateTable('parcels')
    .set(holder)
    .where((row) => row.and({ order_id, holder: 'driver' }))
    .execute();
  if (holder.holder === 'site')
    await db
      .updateTable('parcels')
      .set({ left_behind: false })
      .where((row) => row.and({ order_id, left_behind: true }))
      .execute();
}

/** By order, the driver who has the goods, who after a reset or before a handover is not the order's driver. */
export async function carriersOf({ db }: Reading, orderIds: readonly number[]): Promise<Map<number, number>> {
  const carried = await db
    .selectFrom('parcels')
    .select(['order_id', 'holder_user_id'])
    .where(isAnyOf('order_id', orderIds))
    .where('holder', '=', 'driver')
    .$narrowType<{ holder_user_id: number }>()
    .execute();
  return new Map(carried.map(({ order_id, holder_user_id }) => [order_id, holder_user_id]));
}

export async function carrierOf(reading: Reading, orderId: number): Promise<number | null> {
  return (await carriersOf(reading, [orderId])).get(orderId) ?? null;
}

export const parcelsOf = ({ db }: Reading, orderId: number): Promise<Parcel[]> =>
  db.selectFrom('parcels').selectAll().where('order_id', '=', orderId).orderBy('id').execute();

/** All but those that were left behind, or that a delivery in part left with the customer. */
export const parcelsToDeliver = async (reading: Reading, orderId: number): Promise<Parcel[]> =>
  (await parcelsOf(reading, orderId)).filter(isToDeliver);

/** As a log or a ticket names them. */
export const barcodeList = (parcels: readonly Pick<Parcel, 'barcode'>[]): string =>
  parcels.map(({ barcode }) => barcode).join(', ');
