// Cash that drivers take at the door, and hand in.
import { dayOf, hasEnded, sum } from './basics.ts';

/** An amount is all that the driver took at that door, so a later one corrects it. */
function book(order, driverId, amount, day) {
  order.cash = [
    ...order.cash.filter((taken) => taken.driverId !== driverId || taken.isForPart),
    { driverId, amount, day },
  ];
}

export function proveCash(order, driverId, amount) {
  if (order.delivery?.driverId === driverId) book(order, driverId, amount, order.delivery.day);
  else
    order.cashProofs = [
      ...order.cashProofs.filter((proof) => proof.driverId !== driverId),
      { driverId, amount },
    ];
}

export function correctCash(order, amount) {
  const forParts = order.cash.filter(({ isForPart }) => isForPart);
  order.cash = [...forParts, { ...order.delivery, amount }];
}

export function followCash(order, { from, to, driverId, at, isDriver }) {
  const isInPart = new Set(order.parcels.map(({ holder }) => holder.kind === 'customer')).size > 1;
  if (isInPart && hasEnded(from) && !hasEnded(to)) for (const taken of order.cash) taken.isForPart = true;
  const others = order.cashProofs.filter((proof) => proof.driverId !== driverId);
  if (order.hasJustFailed && isDriver) order.cashProofs = others;
  if (to === 'delivery_done') {
    order.delivery = { driverId, day: dayOf(at) };
    const proof = order.cashProofs.find((each) => each.driverId === driverId);
    if (proof) book(order, driverId, proof.amount, order.delivery.day);
    order.cashProofs = others;
  } else if (!['archived', 'order_cancelled', 'on_hold'].includes(to)) order.delivery = undefined;
}

const amountOf = (entries) => sum(entries, ({ amount }) => amount);
const takenBy = (model, driverId) =>
  model.orders.flatMap(({ cash }) => cash).filter((taken) => taken.driverId === driverId);

/** With no `driverId`, by anyone. */
export const cashOn = (order, driverId) =>
  amountOf(order.cash.filter((taken) => !driverId || taken.driverId === driverId));

export const lastCashDay = (model, driverId) =>
  takenBy(model, driverId)
    .filter(({ amount }) => amount !== 0)
    .map(({ day }) => day)
    .sort()
    .at(-1);

/** The day that a hand-in with none is for. */
export function dayCashedUp(model, driverId, amount) {
  const days = takenBy(model, driverId)
    .filter((taken) => taken.amount !== 0)
    .map(({ day }) => day)
    .sort();
  const isShortByThat = (day) => {
    const { collected, handed_in } = cashUp(model, driverId, day);
    return collected - handed_in === amount;
  };
  return days.findLast(isShortByThat) ?? days.at(-1);
}

export function cashUp(model, driverId, day) {
  const taken = takenBy(model, driverId);
  const handedIn = model.handIns.filter((handIn) => handIn.driverId === driverId);
  const thatDay = (entries) => amountOf(entries.filter((entry) => entry.day === day));
  const delivered = model.orders.filter(
    ({ delivery }) => delivery?.driverId === driverId && delivery.day === day,
  );
  const due =
    sum(delivered, ({ facts }) => facts.cash_due) + thatDay(taken.filter(({ isForPart }) => isForPart));
  return {
    due,
    collected: thatDay(taken),
    handed_in: thatDay(handedIn),
    difference: thatDay(handedIn) - due,
    in_hand: amountOf(taken) - amountOf(handedIn),
  };
}
