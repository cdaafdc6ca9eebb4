import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { ShopSale } from '../../../../domain/booking/shopSales.ts';
import type { ShopOrderMending, SkipReason } from '../../../../domain/booking/shops.ts';
import { canOverrule } from '../../../../domain/booking/shops.ts';
import { idsOf, nth, valueAt } from '../../../../domain/collections/lists.ts';
import { orderInput } from '../../../../domain/orders/input.ts';
import { keysOf } from '../../../../domain/orders/placement.ts';
import { isAnyOf, rowsLike } from '../../../db/expressions.ts';
import type { ShopOrderRow, ShopRow } from '../../../db/tables/shops.ts';
import { attemptEach, onlyOutcome, withAccepted } from '../../platform/refusals/outcomes.ts';
import { conflict, Refusal, refuseFaults } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import type { OrderRequest } from '../orders/createOrders.ts';
import { createOrders } from '../orders/createOrders.ts';
import { claimNumbers } from './claimNumbers.ts';
import { followShop } from './followShop.ts';
import type { ReadFields } from './read/readFields.ts';
import { readFields, whyNotOurs } from './read/readFields.ts';
import { TIME_FIELDS } from './shopEdits.ts';
import type { ShopInCity } from './shopRows.ts';
import { changeShopOrder, tellOfShop } from './shopRows.ts';

type Unbooked = ShopOrderRow & { sale: ShopSale };

export async function keepWaiting(
  work: Work,
  shop: ShopRow,
  row: ShopOrderRow,
  { code, params, fields }: Refusal,
): Promise<void> {
  await changeShopOrder(work, row.id, {
    due: false,
    state: 'waiting',
    reason: null,
    refusal: { code, params, fields },
  });
  if (row.state !== 'waiting') await tellOfShop(work, shop, 'shop_orders_waiting');
}

/** What a person gave takes the place of the shop's word, and of its fault. */
function mended(
  { fields, faults }: ReadFields,
  mending: ShopOrderMending,
): { fields: object; faults: ReadFields['faults'] } {
  const given = Object.fromEntries(Object.entries(mending).filter(([, value]) => value !== undefined));
  const hasTimes = TIME_FIELDS.some((name) => name in given);
  const isElsewhere = !isDeepStrictEqual(keysOf(fields), keysOf({ ...fields, ...given }));
  const isMended = (name: string): boolean =>
    TIME_FIELDS.some((each) => each === name) ? hasTimes : (given[name] ?? null) !== null;
  return {
    fields: {
      ...fields,
      ...(hasTimes && { day: null, window_start_at: null, window_end_at: null }),
      ...(isElsewhere && { location: null }),
      ...given,
    },
    faults: Object.fromEntries(Object.entries(faults).filter(([name]) => !isMended(name))),
  };
}

function requestOf(
  { shop, city }: ShopInCity,
  row: Unbooked,
  external_id: string,
  mending: ShopOrderMending = {},
): OrderRequest {
  const { fields, faults } = mended(readFields(shop, city, row.sale), mending);
  refuseFaults(faults);
  const reference = external_id === row.number ? undefined : row.number;
  const order = parse(orderInput, {
    ...fields,
    external_id,
    reference,
    place_id: shop.place_id,
    metadata: { shop_id: shop.id },
  });
  return { company_id: shop.company_id, order };
}

async function markBooked({ db }: Work, links: readonly { id: number; order_id: number }[]): Promise<void> {
  if (links.length === 0) return;
  await sql`update shop_orders set order_id = link.order_id, state = 'booked', due = false, reason = null, refusal = null,
      followed = shop_orders.sale, watched = true
    from ${rowsLike('shop_orders', links)} as link
    where shop_orders.id = link.id and ${isAnyOf('shop_orders.id', idsOf(links))}`.execute(db);
}

/** The order is here already, as from the shop's export file. From now on it follows the shop. */
async function adopt(work: Work, place: ShopInCity, row: Unbooked, order_id: number): Promise<void> {
  await markBooked(work, [{ id: row.id, order_id }]);
  await followShop(work, place, { ...row, order_id, followed: null, reason: null });
}

const whyNot = (shop: ShopRow, { sale, trashed_at }: ShopOrderRow): SkipReason | null =>
  trashed_at || !sale ? 'cancelled' : whyNotOurs(shop, sale);

/** For orders of one shop that have none of ours yet. One that a person set aside stays there. */
export async function bookOrSkip(
  work: Work,
  place: ShopInCity,
  rows: readonly ShopOrderRow[],
): Promise<void> {
  const { shop } = place;
  const claims = await claimNumbers(
    work,
    place,
    rows.filter((row): row is Unbooked => row.sale !== null),
  );
  const wanted: { row: Unbooked; externalId: string }[] = [];
  for (const row of rows) {
    const claim = claims.get(row.id);
    const reason = whyNot(shop, row);
    if (claim?.orderId) await adopt(work, place, row as Unbooked, claim.orderId);
    else if (row.state === 'set_aside') await changeShopOrder(work, row.id, { due: false, reason });
    else if (claim && !reason) wanted.push({ row: row as Unbooked, externalId: claim.externalId });
    else await changeShopOrder(work, row.id, { due: false, state: 'skipped', reason, refusal: null });
  }

  const requests = await attemptEach(wanted, ({ row, externalId }) => requestOf(place, row, externalId));
  const outcomes = await withAccepted(requests, (readable) => createOrders(work, readable));
  const links = [];
  for (const [index, outcome] of outcomes.entries()) {
    const { row } = nth(wanted, index);
    if (outcome instanceof Refusal) await keepWaiting(work, shop, row, outcome);
    else links.push({ id: row.id, order_id: outcome.id });
  }
  await markBooked(work, links);
}

/** For a person, who may also book what was skipped or set aside. A refusal changes nothing. */
export async function bookByHand(
  work: Work,
  place: ShopInCity,
  row: ShopOrderRow,
  mending: ShopOrderMending,
): Promise<void> {
  if (row.order_id) throw conflict('shop_order_booked');
  const reason = whyNot(place.shop, row);
  if (reason && !canOverrule(reason)) throw conflict('shop_order_gone');
  const unbooked = row as Unbooked;
  await changeShopOrder(work, row.id, { overruled: reason });
  const { orderId, externalId } = valueAt(await claimNumbers(work, place, [unbooked]), row.id);
  if (orderId) return adopt(asSystem(work), place, { ...unbooked, overruled: reason }, orderId);
  const order = onlyOutcome(await createOrders(work, [requestOf(place, unbooked, externalId, mending)]));
  await markBooked(work, [{ id: row.id, order_id: order.id }]);
}
