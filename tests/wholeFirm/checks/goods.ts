// Each parcel has one holder, and each live order is on one route or waits where a dispatcher sees it.
import { expect } from 'vitest';
import { hasEnded, isUnderWay, isWaiting } from '../model/basics.ts';

const holdersOf = (parcels, holderOf) =>
  Object.fromEntries(parcels.map((parcel) => [parcel.barcode, holderOf(parcel)]));

function checkHolders(order, { parcels }) {
  expect(
    holdersOf(parcels, ({ holder, holder_place_id, holder_user_id }) => [
      holder,
      holder_place_id,
      holder_user_id,
    ]),
    `[goods] who holds the parcels of ${order.name}`,
  ).toEqual(
    holdersOf(order.parcels, ({ holder: { kind, id } }) => [
      kind,
      kind === 'site' ? id : null,
      kind === 'driver' ? id : null,
    ]),
  );
}

const carriersOf = ({ parcels }) =>
  new Set(parcels.filter(({ holder }) => holder.kind === 'driver').map(({ holder }) => holder.id));

function checkCarriers(day, order, { phones }) {
  for (const id of carriersOf(order)) {
    const { stops, hand_overs } = phones.get(id);
    const isPlaced =
      stops.some(({ order_id, kind }) => order_id === order.id && kind !== 'pickup') ||
      hand_overs.some(({ number }) => number === order.facts.number);
    expect(
      isPlaced,
      `[goods] ${day.driverWithId(id).name} has parcels of ${order.name}, and somewhere to take them`,
    ).toBe(true);
  }
}

function checkRoute(day, order, { phones, queuedRoutes, depot }) {
  const { id, name, status, facts } = order;
  const driversWith = (isWanted) =>
    [...phones]
      .filter(([driverId, { stops }]) =>
        stops.some((stop) => stop.order_id === id && isWanted(stop, driverId)),
      )
      .map(([driverId]) => driverId);
  // After a reset, one driver may be taking the goods back while the next is bound for the depot.
  const isForDepot = (driverId) =>
    facts.via_place_id && (driverId === order.driverId || !carriersOf(order).has(driverId));
  const working = driversWith(
    ({ kind }, driverId) =>
      kind === 'delivery' || (isUnderWay(status) && (kind === 'pickup' || isForDepot(driverId))),
  );
  if (status === 'on_hold')
    expect([[], [order.driverId]], `[routes] who has stops for ${name}`).toContainEqual(working);
  else
    expect(working, `[routes] who has stops for ${name}`).toEqual(
      isUnderWay(status) && !facts.awaits_release ? [order.driverId] : [],
    );

  const carriers = [...carriersOf(order), ...driversWith(({ kind }) => kind === 'pickup')];
  const returning = driversWith(({ kind }) => kind === 'return' && !facts.via_place_id);
  expect(carriers, `[routes] whoever is to return ${name} has it, or is to fetch it`).toEqual(
    expect.arrayContaining(returning),
  );

  if (!isWaiting(status)) return;
  if (facts.run_id)
    expect(
      queuedRoutes.get(facts.run_id).some(({ order_id, done_at }) => order_id === id && !done_at),
      `[routes] ${name} is on its route`,
    ).toBe(true);
  const isPreOrder = status === 'queued' && order.siteId === day.depot.id && !facts.run_id;
  expect(
    depot.orders.some((each) => each.id === id),
    `[routes] whether ${name} is among the pre-orders`,
  ).toBe(isPreOrder);
}

export function checkGoods(day, screens) {
  const onBoard = new Set(screens.board.map(({ id }) => id));
  for (const order of day.model.orders) {
    checkHolders(order, screens.parts.get(order));
    checkCarriers(day, order, screens);
    checkRoute(day, order, screens);
    const isLive = !hasEnded(order.status) || carriersOf(order).size > 0;
    expect(
      [order.facts.live, onBoard.has(order.id)],
      `[board] whether ${order.name} is live, and shown`,
    ).toEqual([isLive, isLive]);
  }
}
