import { range } from '../../domain/collections/lists.ts';
import { pick } from '../../domain/collections/random.ts';
import { metresBetween } from '../../domain/geo/points.ts';
import { CAR } from '../../domain/geo/travel.ts';
import { orderInput } from '../../domain/orders/input.ts';
import { addMinutes } from '../../domain/time/instants.ts';
import type { OrderRow } from '../db/tables/orders.ts';
import { createOrder } from '../modules/booking/orders/createOrders.ts';
import { loadTravel } from '../modules/geo/travel/CityTravel.ts';
import { parse } from '../modules/platform/refusals/validation.ts';
import type { Work } from '../modules/platform/work/work.ts';
import { merchantSites } from './merchantSites.ts';
import { MERCHANTS, type Merchant, WHOLESALER } from './merchants.ts';
import { person } from './people.ts';
import type { Town } from './town.ts';

/** A simulated driver finds nobody at the door of an order with this note, and of no other. */
export const NOBODY_HOME = 'I may be out. Do not leave it with a neighbour.';
const SHARE_NOBODY_HOME = 0.015;
const NOTES = [
  'Ring twice, the bell is quiet.',
  'Side gate, mind the dog.',
  'Top floor, no lift.',
  null,
  null,
  null,
  null,
];
const USUAL_REACH_METRES = 2500;
const PRE_ORDERS = 24;
/** Some orders are promised so soon, at the drivers' pace, that a rush makes them late within minutes. */
const SHARE_URGENT = 0.15;
const URGENT_MINUTES = 30;

function basketFrom({ goods }: Merchant): { items: object[]; weight: number; cash_due: number } {
  const first = pick(goods);
  const lines = goods
    .filter((each) => each === first || Math.random() < 0.35)
    .map(([name, price, grams]) => ({ name, price, grams, quantity: pick([1, 1, 1, 2]) }));
  const total = (of: 'price' | 'grams'): number =>
    lines.reduce((sum, line) => sum + line[of] * line.quantity, 0);
  return {
    items: lines.map(({ name, price, quantity }) => ({
      name,
      quantity,
      original_price: price,
      final_price: price,
      total_price: price * quantity,
    })),
    weight: total('grams'),
    cash_due: Math.random() < 0.12 ? total('price') : 0,
  };
}

export async function book(
  work: Work,
  town: Town,
  merchant: Merchant,
  fields: object,
  siteId?: number,
): Promise<OrderRow[]> {
  const sites = await merchantSites(work, merchant);
  if (sites.length === 0) return [];

  const site = sites.find(({ id }) => id === siteId) ?? pick(sites);
  const doors = range(1, merchant === WHOLESALER ? 1 : 6).map(() => pick(town.addresses));
  const door =
    doors.find(({ location }) => metresBetween(location, site.location) < USUAL_REACH_METRES) ?? pick(doors);
  // A command that is run again for its road would pick another door, so this one does wait, for a few milliseconds.
  await (await loadTravel(work))(site).mapRoadsFor(CAR)?.fetchRoad(site.location, door.location);
  const { mobile: phone, ...customer } = person(Math.floor(Math.random() * 1000));
  const reference = `${merchant.key}-${10_000 + Math.floor(Math.random() * 90_000)}`;
  const order = {
    ...customer,
    ...door,
    ...basketFrom(merchant),
    phone,
    reference,
    place_id: site.id,
    ...fields,
  };
  return [await createOrder(work, null, parse(orderInput, order))];
}

/** One order from a shop, for delivery now. */
export async function bookOrder(work: Work, town: Town, speed: number): Promise<void> {
  const soon = addMinutes(work.now, Math.max(5, Math.round(URGENT_MINUTES / speed)));
  await book(work, town, pick(MERCHANTS), {
    note: Math.random() < SHARE_NOBODY_HOME ? NOBODY_HOME : pick(NOTES),
    ...(Math.random() < SHARE_URGENT && { deadline_at: soon }),
  });
}

/** Parcels that wait at the warehouse for someone to plan them. */
export async function bookPreOrders(work: Work, town: Town, count = PRE_ORDERS): Promise<OrderRow[]> {
  const orders: OrderRow[] = [];
  for (const index of range(1, count)) {
    const fields = { note: pick(NOTES), deadline_at: addMinutes(work.now, 360 + 120 * (index % 3)) };
    orders.push(...(await book(work, town, WHOLESALER, fields)));
  }
  return orders;
}
