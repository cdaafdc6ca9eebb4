import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import { type OrderInput, ownPickup, type VisitInput } from '../../../../domain/orders/input.ts';
import { keysOf, type Placement, type WrittenAddress } from '../../../../domain/orders/placement.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { type AddressBookScope, BY_TRUST, inAddressBook } from '../../geo/addresses/book.ts';
import { isGeocoderDown } from '../../geo/addresses/geocoder.ts';
import { placeOne, placerFor, withoutAnswer } from '../../geo/addresses/placerFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';

/** Where a new order's ends are. It has no pickup of its own if it starts at its site. */
export interface OrderPlacement {
  dropOff: Placement;
  pickup?: Placement;
  /** The drop-off's pin came with the order, and so is news to the address book. */
  isGiven: boolean;
}

/** Coordinates lose digits on their way through other systems. */
const SAME_PIN_METRES = 10;

const visitsOf = (order: OrderInput): VisitInput[] => [order, ownPickup(order) ?? []].flat();

type MendPin = (address: WrittenAddress, pin: Point) => Placement;

/** A merchant's system goes on sending the pin that a person has corrected. Any other pin stands. */
async function pinMender(
  reading: Reading,
  scope: AddressBookScope,
  visits: readonly VisitInput[],
): Promise<MendPin> {
  const corrections = await reading.db
    .selectFrom('addresses')
    .select(['house', 'location', 'wrong_pins'])
    .where(inAddressBook(asSystem(reading), scope))
    .where('source', '=', 'corrected')
    .where(
      isAnyOf(
        'house',
        visits.map((visit) => keysOf(visit).house),
      ),
    )
    .orderBy(BY_TRUST)
    .execute();
  return (address, pin) => {
    const house = corrections.length > 0 && keysOf(address).house;
    const correction = corrections.find(
      (each) =>
        each.house === house && each.wrong_pins.some((wrong) => metresBetween(wrong, pin) < SAME_PIN_METRES),
    );
    return { location: correction?.location ?? pin, postal_code: null, warnings: [] };
  };
}

const bothEnds = (order: OrderInput, dropOff: Placement, pickup?: Placement): OrderPlacement => ({
  dropOff,
  pickup,
  isGiven: dropOff.location !== null && dropOff.location === order.location,
});

export type PlaceOrder = (scope: AddressBookScope, order: OrderInput) => Promise<OrderPlacement>;

/** Places any of `orders`. Corrected pins are read once for each company, not once for each order. */
export function placerOfNew(reading: Reading, orders: readonly OrderInput[]): PlaceOrder {
  const menders = new Map<AddressBookScope['company_id'], MendPin>();
  return async (scope, order) => {
    const mend = menders.get(scope.company_id) ?? (await pinMender(reading, scope, orders.flatMap(visitsOf)));
    menders.set(scope.company_id, mend);
    const place = async (visit: VisitInput): Promise<Placement> =>
      visit.location ? mend(visit, visit.location) : placeOne(reading, scope, visit);
    const pickup = ownPickup(order);
    return bothEnds(order, await place(order), pickup && (await place(pickup)));
  };
}

const nearKeysOf = (visit: VisitInput): string[] => {
  const { street, postcode } = keysOf(visit);
  return [street, postcode].filter(Boolean);
};

/** A pin that comes with an order is kept, and may place a later one. That one starts a new turn, to be stored after it. */
export function placingTurns<R extends { order: OrderInput }>(requests: readonly R[]): R[][] {
  const lacksPin = ({ order }: R): VisitInput[] => visitsOf(order).filter(({ location }) => !location);
  if (requests.flatMap(lacksPin).length === 0) return [[...requests]];

  const turns: R[][] = [[]];
  const pinned = new Set<string>();
  for (const request of requests) {
    if (
      lacksPin(request)
        .flatMap(nearKeysOf)
        .some((key) => pinned.has(key))
    ) {
      turns.push([]);
      pinned.clear();
    }
    turns.at(-1)?.push(request);
    if (request.order.location) for (const key of nearKeysOf(request.order)) pinned.add(key);
  }
  return turns;
}

/** What `placerOfNew` does, for a whole file. It never waits for the geocoder: `locateWaitingOrders` asks afterwards. */
export async function orderPlacer(
  reading: Reading,
  scope: AddressBookScope,
  orders: readonly OrderInput[],
): Promise<(order: OrderInput) => OrderPlacement> {
  const visits = orders.flatMap(visitsOf);
  const mend = await pinMender(
    reading,
    scope,
    visits.filter(({ location }) => location),
  );
  const find = await placerFor(
    reading,
    scope,
    visits.filter(({ location }) => !location),
  );
  const isDown = await isGeocoderDown(reading);
  const place = (visit: VisitInput): Placement =>
    visit.location ? mend(visit, visit.location) : withoutAnswer(find(visit), isDown);
  return (order) => {
    const pickup = ownPickup(order);
    return bothEnds(order, place(order), pickup && place(pickup));
  };
}

export const withPins = (order: OrderInput, { dropOff, pickup }: OrderPlacement): OrderInput => ({
  ...order,
  location: dropOff.location,
  ...(pickup && { pickup: { ...order.pickup, location: pickup.location } }),
});
