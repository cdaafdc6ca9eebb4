import { matchOrders } from '../../../server/planning/matching/matchOrders.ts';
import { tripsCost } from '../../../server/planning/matching/tripCost.ts';

const BATCH_LIMIT = 3;

const asMatchOrder = (day, order) => ({
  id: order.id,
  pickup: { x: order.kitchen.x, y: order.kitchen.y },
  dropOff: { x: order.x, y: order.y },
  readyAt: order.ready_time * 60,
  opensAt: 0,
  deadline: (order.placement_time + day.target) * 60,
  pickupSeconds: day.pickupMinutes * 60,
  dropSeconds: day.dropMinutes * 60,
  importance: 1,
  count: 1,
  weight: 0,
  volume: 0,
  parcels: 0,
  batchLimit: BATCH_LIMIT,
});

const travelSeconds = (from, to, speed) =>
  60 * Math.ceil(Math.sqrt((from.x - to.x) ** 2 + (from.y - to.y) ** 2) / speed);

export const v2_ranking = (problem) => matchOrders(problem).filter(({ isDue }) => isDue);

/** Each order at once to the nearest driver. Couriers cannot be diverted, so only idle ones count. */
export function v1_ranking(problem) {
  const idle = new Set(problem.drivers.filter(({ freeAt }) => freeAt <= problem.now));
  return problem.orders.flatMap((order) => {
    const able = [...idle].filter((driver) => Number.isFinite(tripsCost(problem, driver, [[order]])));
    const [driver] = able.sort(
      (a, b) => travelSeconds(a.point, order.pickup, 1) - travelSeconds(b.point, order.pickup, 1),
    );
    return idle.delete(driver) ? [{ driver, trip: [order] }] : [];
  });
}

function carryOut(courier, trip, now) {
  const [{ pickup, pickupSeconds }] = trip;
  const arrival = now + courier.travelSeconds(courier.point, pickup);
  courier.freeAt =
    Math.max(arrival + pickupSeconds / 2, ...trip.map(({ readyAt }) => readyAt)) + pickupSeconds / 2;
  courier.point = pickup;
  for (const { dropOff, dropSeconds } of trip) {
    courier.freeAt += courier.travelSeconds(courier.point, dropOff) + dropSeconds;
    courier.point = dropOff;
  }
}

/** A round each minute. `strategy` sees only the orders placed and the couriers on duty by then. */
export function replayDay(day, strategy) {
  const couriers = day.couriers.map(({ id, x, y, on_time, off_time }) => ({
    id,
    point: { x, y },
    freeAt: on_time * 60,
    doubt: 0,
    boarding: [],
    until: off_time * 60,
    capacity: Infinity,
    volumeCapacity: Infinity,
    parcelCapacity: Infinity,
    travelSeconds: (from, to) => travelSeconds(from, to, day.speed),
  }));
  const waiting = new Set();
  const instructions = [];
  const end = Math.max(...day.couriers.map(({ off_time }) => off_time));
  for (let minute = 0; minute <= end; minute++) {
    const now = minute * 60;
    for (const order of day.orders)
      if (order.placement_time === minute) waiting.add(asMatchOrder(day, order));
    const drivers = couriers
      .filter(({ id, until }) => day.couriers[id].on_time <= minute && now < until)
      .map((courier) => ({ ...courier, freeAt: Math.max(courier.freeAt, now) }));
    const placed = day.orders.filter(({ placement_time }) => placement_time <= minute);
    const mean = (axis) => placed.reduce((total, { kitchen }) => total + kitchen[axis], 0) / placed.length;
    const hub = placed.length > 0 ? { x: mean('x'), y: mean('y') } : null;
    const problem = {
      now,
      hub,
      orders: [...waiting],
      drivers,
      notice: 0,
      mayCarry: () => true,
    };
    for (const { driver, trip } of strategy(problem)) {
      instructions.push({ at: minute, courierId: driver.id, orderIds: trip.map(({ id }) => id) });
      carryOut(couriers[driver.id], trip, now);
      for (const order of trip) waiting.delete(order);
    }
  }
  return instructions;
}
