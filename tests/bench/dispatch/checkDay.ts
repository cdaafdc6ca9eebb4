import assert from 'node:assert/strict';

/**
 * Works a day out again from its instructions alone (who was told when to take which orders), by the rules of the
 * data set. It shares nothing with the matcher or the replay, and throws on any broken rule.
 */
export function checkDay(day, instructions) {
  const minutes = (a, b) => Math.ceil(Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / day.speed);
  const couriers = day.couriers.map((courier) => ({ ...courier, place: courier, idleFrom: courier.on_time }));
  const delivered = new Map();
  for (const { at, courierId, orderIds } of instructions) {
    const courier = couriers[courierId];
    const bundle = orderIds.map((id) => day.orders[id]);
    assert(at >= courier.idleFrom, 'a courier was diverted, or was not yet on duty');
    assert(
      bundle.every((order) => order.placement_time <= at),
      'an order was assigned before it was placed',
    );
    assert(
      bundle.every((order) => order.restaurant === bundle[0].restaurant),
      'a bundle is from two restaurants',
    );
    const arrival = at + minutes(courier.place, bundle[0].kitchen);
    const pickup = Math.max(arrival + day.pickupMinutes / 2, ...bundle.map((order) => order.ready_time));
    assert(pickup <= courier.off_time, 'a pickup is after the end of a shift');
    courier.place = bundle[0].kitchen;
    courier.idleFrom = pickup + day.pickupMinutes / 2;
    for (const order of bundle) {
      assert(!delivered.has(order.id), 'an order was assigned twice');
      const dropOff = courier.idleFrom + minutes(courier.place, order) + day.dropMinutes / 2;
      delivered.set(order.id, {
        clickToDoor: dropOff - order.placement_time,
        readyToPickup: pickup - order.ready_time,
      });
      courier.place = order;
      courier.idleFrom = dropOff + day.dropMinutes / 2;
    }
  }
  const all = [...delivered.values()];
  const mean = (name) => all.reduce((total, each) => total + each[name], 0) / all.length;
  const isHopeless = (order) =>
    order.ready_time +
      (day.pickupMinutes + day.dropMinutes) / 2 +
      minutes(order.kitchen, order) -
      order.placement_time >
    day.longest;
  return {
    clickToDoor: mean('clickToDoor'),
    readyToPickup: mean('readyToPickup'),
    undelivered: 1 - all.length / day.orders.length,
    tooLong: all.filter(({ clickToDoor }) => clickToDoor > day.longest).length,
    // Too long even with a courier waiting at the kitchen.
    hopeless: day.orders.filter(isHopeless).length,
    bundleSize: all.length / instructions.length,
  };
}
