import { idsOf } from '../../../../domain/collections/lists.ts';
import { divideBasket, quantityShares, weightShare } from '../../../../domain/orders/divide.ts';
import type { OrderInput } from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Parcel } from '../../../../domain/orders/parts.ts';
import { isAnyOf, json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { conflict, refuseFaults } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { editOrder } from '../orders/orderRows.ts';
import { parcelsOf } from './custody.ts';

/** What is to move to another order. Weight and basket go with the parcels, unless they are given. */
export interface WantedShare {
  parcel_ids?: number[] | null;
  weight?: number | null;
  cash_due?: number | null;
  /** For each line of the basket, in its order. */
  item_quantities?: number[] | null;
}

type Share = Pick<OrderInput, 'parcels' | 'weight' | 'cash_due' | 'items'>;

/** The order must keep a parcel to deliver, and those that move must not have been collected. */
function refuseTooMuch(
  order: OrderRow,
  all: readonly Parcel[],
  taken: readonly Parcel[],
  wanted: WantedShare,
): void {
  const quantities = wanted.item_quantities ?? [];
  const isWrongParcels =
    taken.length < new Set(wanted.parcel_ids).size ||
    taken.length === all.filter(({ holder }) => holder !== 'customer').length;
  const isOverBasket = quantities.some((quantity, index) => quantity > (order.items[index]?.quantity ?? 0));
  refuseFaults({
    ...(isWrongParcels && { parcel_ids: 'parcels_to_split' }),
    ...((wanted.weight ?? 0) > (order.weight ?? 0) && { weight: 'more_than_order' }),
    ...((wanted.cash_due ?? 0) > order.cash_due && { cash_due: 'more_than_order' }),
    ...(isOverBasket && { item_quantities: 'more_than_order' }),
  });
}

const asksForAny = ({ parcel_ids, weight, cash_due, item_quantities }: WantedShare): boolean =>
  Boolean(parcel_ids?.length || weight || cash_due || item_quantities?.some(Boolean));

/** Takes a share off the order and gives it, so that the two add up to what it was. One that has ended can only be repeated. */
export async function takeShare(work: Work, order: OrderRow, wanted: WantedShare): Promise<Share> {
  if (!asksForAny(wanted)) return hasEnded(order.status) ? { items: order.items } : {};
  if (hasEnded(order.status)) throw conflict('order_ended');
  const all = await parcelsOf(work, order.id);
  const taken = all.filter(({ id, holder }) => wanted.parcel_ids?.includes(id) && holder === 'site');
  refuseTooMuch(order, all, taken, wanted);

  const weight = wanted.weight ?? (order.weight === null ? null : weightShare(order.weight, all, taken));
  const cash_due = wanted.cash_due ?? 0;
  const basket = divideBasket(
    order.items,
    wanted.item_quantities ?? quantityShares(order.items, taken.length, all.length),
  );
  const left = order.weight && order.weight - (weight ?? 0);
  await work.db
    .deleteFrom('parcels')
    .where(isAnyOf('id', idsOf(taken)))
    .execute();
  // A lone parcel weighs what its order does.
  if (all.length === 1 && weight)
    await work.db.updateTable('parcels').set({ weight: left }).where('order_id', '=', order.id).execute();
  await editOrder(work, order.id, {
    weight: left,
    cash_due: order.cash_due - cash_due,
    items: json(basket.kept),
  });
  const parcels = taken.map(({ barcode, weight, volume }) => ({ barcode, weight, volume }));
  return { parcels, weight: weight || null, cash_due, items: basket.moved };
}
