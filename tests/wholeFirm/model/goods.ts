// Who holds each parcel.
import { hasReached, isToCollect, isWaiting } from './basics.ts';

export const CUSTOMER = { kind: 'customer', id: null };
export const site = (id) => ({ kind: 'site', id });
export const driver = (id) => ({ kind: 'driver', id });

export const carrierOf = (order) => order.parcels.find(({ holder }) => holder.kind === 'driver')?.holder.id;

/** Of an order that was delivered in part, only the rest goes out again. */
export function movable({ parcels }) {
  const rest = parcels.filter(({ holder }) => holder !== CUSTOMER);
  return rest.length > 0 ? rest : parcels;
}

/** A parcel that the van left without stays where it is, until its order starts from a site again. */
export function hand(parcels, holder) {
  for (const parcel of parcels)
    if (holder.kind === 'site' || !parcel.isLeft) Object.assign(parcel, { holder, isLeft: false });
}

/** What one driver has of the order goes to another. */
export function passOn(order, driverId, at) {
  order.isPriceFixed = true;
  order.isToBeFetched = false;
  hand(
    order.parcels.filter(({ holder }) => holder.kind === 'driver'),
    driver(driverId),
  );
  order.seenAt = at;
}

/** What a driver has of the order goes back to where it was collected. */
export function bringBack(order, at) {
  order.seenAt = at;
  hand(
    order.parcels.filter(({ holder }) => holder.kind === 'driver'),
    site(order.siteId),
  );
  for (const parcel of order.parcels) parcel.isLeft = false;
  Object.assign(order, { isCollected: false, isToBeFetched: false });
}

/** The depot is where the order is collected from now on. */
export function scanIn(order, depotId, at) {
  order.isPriceFixed ||= order.isCollected;
  order.seenAt = at;
  Object.assign(order, { siteId: depotId, isCollected: false, isToBeFetched: false, hasLeft: true });
  hand(movable(order), site(depotId));
}

export function moveSite(model, fromId, toId) {
  for (const order of model.orders) {
    // A delivered order keeps its pickup as history.
    const isHistory = order.parcels.every(({ holder }) => holder === CUSTOMER);
    if (order.siteId === fromId && !isHistory) order.siteId = toId;
    for (const parcel of order.parcels)
      if (parcel.holder.kind === 'site' && parcel.holder.id === fromId) parcel.holder = site(toId);
  }
}

export function followGoods(order, { to, driverId, formerDriverId, at, isDriver, isFresh, keptIds = [] }) {
  const carrier = carrierOf(order);
  // To force a step back is the office's word that the pickup was never made.
  const isUndone =
    isToCollect(to) && carrier === driverId && driverId === formerDriverId && order.isCollected;
  // A pickup from another driver, or before a depot, is never made again, so no reset frees the price.
  if (
    carrier &&
    carrier !== driverId &&
    (order.isCollected || order.isToBeFetched) &&
    hasReached(to, 'pickup_done')
  )
    order.isPriceFixed = true;
  if (order.givenUpBy === driverId && driverId !== formerDriverId) order.givenUpBy = undefined;
  if (isFresh) order.givenUpBy = carrier;
  if (isDriver && hasReached(to, 'pickup_done')) order.seenAt = at;
  if (to !== 'archived') order.isDeliveredByDriver = isDriver && to === 'delivery_done';
  if (to === 'delivery_done') {
    for (const parcel of order.parcels)
      hand([parcel], keptIds.includes(parcel.id) ? driver(driverId) : CUSTOMER);
  } else if (hasReached(to, 'pickup_done')) {
    hand(movable(order), driver(driverId));
  } else if (isFresh || isUndone || ((isWaiting(to) || isToCollect(to)) && !carrier)) {
    hand(movable(order), site(order.siteId));
  }
  if (hasReached(to, 'pickup_done'))
    Object.assign(order, { isCollected: true, isToBeFetched: false, hasLeft: true });
  else if (isWaiting(to) || (isToCollect(to) && !carrierOf(order))) order.isCollected = false;
}
