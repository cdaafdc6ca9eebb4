// A handover is one meeting, however many orders change hands at it. Each order is a leg of it.
import { dayOf, hasReached, isToCollect, isWaiting } from './basics.ts';
import { carrierOf } from './goods.ts';

const legsOf = (model, order) =>
  model.handovers.flatMap((handover) =>
    handover.legs.filter((leg) => leg.order === order && !leg.isSettled).map((leg) => ({ handover, leg })),
  );

function join(model, order, driverId, { at, isFresh }) {
  const day = dayOf(at);
  let handover = model.handovers.find(
    (each) => each.driverId === driverId && each.day === day && each.legs.some((leg) => leg.isWaiting),
  );
  if (!handover) {
    handover = { driverId, day, pay: model.payRates.handover_pay, legs: [] };
    model.handovers.push(handover);
  }
  handover.legs.push({ order, isFresh, isWaiting: true, metres: order.facts.distance });
}

export function followHandovers(model, order, move) {
  const { to, driverId } = move;
  const carrier = carrierOf(order);
  const isOff = isWaiting(to) || to === 'order_cancelled' || to === 'archived';
  for (const { handover, leg } of legsOf(model, order)) {
    const isTakenBack = driverId === handover.driverId && driverId !== move.formerDriverId;
    if (isTakenBack || (isOff && leg.isWaiting && !leg.isFresh))
      handover.legs = handover.legs.filter((each) => each !== leg);
    if (isOff || hasReached(to, 'pickup_done')) leg.isWaiting = false;
    if (isOff || order.hasJustFailed || to === 'delivery_done') leg.isSettled = true;
  }
  const isArranged = legsOf(model, order).some(
    ({ handover, leg }) => leg.isWaiting && handover.driverId === carrier,
  );
  // After a reset the goods go back, and the next driver collects them at the site, unless they were to be fetched.
  if (
    carrier &&
    (order.isCollected || order.isToBeFetched) &&
    carrier !== driverId &&
    isToCollect(to) &&
    !isArranged
  )
    join(model, order, carrier, move);
}
