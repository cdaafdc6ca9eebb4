// Finds an order in the state that a command needs, or brings one there. This is what makes deep states common.
import { bookSomething } from './deeds/book.ts';
import { drive, failAttempt, give } from './deeds/drive.ts';
import { hasEnded, hasReached, isOnBoard, isToCollect, isUnderWay, isWaiting } from './model/basics.ts';
import { carrierOf } from './model/goods.ts';

const isFree = ({ status, facts }) => isWaiting(status) && facts.located && !facts.via_place_id;

/** At a step from `first` to `last`. */
export const between = (first, last) => ({
  fits: ({ status }) => hasReached(status, first) && (status === last || !hasReached(status, last)),
  canGetThere: (order) => isFree(order) || (isUnderWay(order.status) && !hasReached(order.status, first)),
  async bring(day, order) {
    if (!order.driverId) await give(day, order);
    await drive(day, order, day.dice.of(first, last));
  },
});
export const at = (step) => between(step, step);

const anywhere = (fits, ...ways) => ({ fits, ways });
const booked = { canGetThere: () => false, bring: () => {} };

export const WAITING = anywhere(({ status }) => isWaiting(status), booked);
const TO_COLLECT = anywhere(({ status }) => isToCollect(status), between('assigned', 'pickup_arrived'));
export const ON_BOARD = anywhere(
  ({ status }) => isOnBoard(status),
  between('pickup_done', 'delivery_arrived'),
);
export const UNDER_WAY = between('assigned', 'delivery_arrived');
export const UNCOLLECTED = anywhere(
  ({ status }) => isWaiting(status) || isToCollect(status),
  booked,
  ...TO_COLLECT.ways,
);
export const DELIVERED = at('delivery_done');

export const FAILED = {
  ...at('delivery_arrived'),
  fits: ({ hasJustFailed }) => hasJustFailed,
  async bring(day, order) {
    await at('delivery_arrived').bring(day, order);
    await failAttempt(day, order);
  },
};

export const LIVE = anywhere(
  ({ status }) => !hasEnded(status),
  booked,
  ...TO_COLLECT.ways,
  ...ON_BOARD.ways,
  FAILED,
);
export const ANY = anywhere(() => true, ...LIVE.ways, DELIVERED);
export const GOING_BACK = anywhere((order) => carrierOf(order) && !isUnderWay(order.status), FAILED);

/** Now and then any order at all, as people also ask for what cannot be done. */
export async function find(day, state, isSuited = () => true) {
  const { dice, model, focus } = day;
  if (!day.follows && model.orders.length > 0 && dice.chance(6)) return dice.one(model.orders);
  const way = state.ways ? dice.one(state.ways) : state;
  const isWanted = (order) => order && isSuited(order);
  const staysOnFocus = isWanted(focus) && (day.follows || dice.chance(40));
  if (staysOnFocus && state.fits(focus)) return focus;

  const wanted = model.orders.filter(isWanted);
  let order = staysOnFocus && way.canGetThere(focus) ? focus : undefined;
  if (!order && wanted.some(state.fits)) return dice.one(wanted.filter(state.fits));
  order ??= dice.one(wanted.filter(way.canGetThere)) ?? (await bookSomething(day));
  await way.bring(day, order);
  return order;
}

/** One order as `find` gives it, and up to two more that fit. */
export async function findSome(day, state) {
  const first = await find(day, state);
  const others = day.model.orders.filter((order) => order !== first && state.fits(order));
  return [first, ...day.dice.shuffle(others).slice(0, day.dice.below(3))];
}
