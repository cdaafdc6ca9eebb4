// What a company is charged.
import { wasDelivered } from './attempts.ts';
import { hasReached, local, METRES_A_MILE, minutesAfter, minutesBetween, percentOf, sum } from './basics.ts';

/** The firm's one service has a fee of its own, which a company's card does not override. */
export const EXPRESS_FEE = 930;

const isCalledOff = ({ ending }) => ending === 'order_cancelled' || ending === 'archived';
const isBilled = (order) => !isCalledOff(order) || order.attempts.length > 0;

function byCard({ card, trip }, isFirst) {
  const fee = trip.isExpress ? EXPRESS_FEE : card.delivery_fee;
  const beforeSurcharges =
    (isFirst ? fee : card.extra_drop_fee) +
    Math.round((card.cost_per_mile * (trip.metres ?? 0)) / METRES_A_MILE) +
    (card.zones.find(({ postcodes }) => trip.postcode?.startsWith(`${postcodes} `))?.amount ?? 0) +
    (card.weight_bands.findLast(({ over }) => trip.grams > over)?.amount ?? 0);
  const time = local(trip.jobAt).toFormat('HH:mm');
  const surcharges = card.surcharges.filter(({ from, until }) => from <= time && time < until);
  return (
    beforeSurcharges +
    sum(surcharges, ({ percent, amount }) => percentOf(beforeSurcharges, percent) + (isFirst ? amount : 0))
  );
}

const feeBearer = (booking) => booking.orders.find(isBilled);

function quoted(order) {
  const { booking, card } = order;
  const asFurtherDrop = byCard(order, false);
  if (feeBearer(booking) !== order) return asFurtherDrop;
  const together = sum(booking.orders.filter(isBilled), (each) => byCard(each, each === order));
  const bookingsPart = byCard(order, true) + Math.max(0, card.minimum_price - together) - asFurtherDrop;
  return asFurtherDrop + Math.min(bookingsPart, booking.cap ?? Infinity);
}

const secondAttempts = ({ attempts }) =>
  attempts.filter(({ followedBy, outcome }) => followedBy && outcome !== 'interrupted').length;

const fees = (order) =>
  order.waiting +
  secondAttempts(order) * order.card.second_attempt_fee +
  sum(order.extras, ({ charge }) => charge);

function dropPrice(order) {
  if (order.typedWhenCancelled !== undefined) return order.typedWhenCancelled;
  if (!isBilled(order)) return Math.min(0, order.typedPrice ?? 0) + order.lateFee;
  const whole = order.typedPrice ?? quoted(order);
  return isCalledOff(order) && !wasDelivered(order)
    ? percentOf(whole, order.card.failed_attempt_percent)
    : whole;
}

export const priceOf = (order) => dropPrice(order) + fees(order);

export function typePrice(order, price) {
  if (price === priceOf(order)) return;
  const drop = price - fees(order);
  if (isCalledOff(order)) {
    order.typedWhenCancelled = drop;
    return;
  }
  if (feeBearer(order.booking) === order && drop < quoted(order))
    order.booking.cap = Math.max(0, drop - byCard(order, false));
  order.typedPrice = drop;
}

/** As the goods are ready, or else at the job time unless that would miss the deadline. */
function pickupTime({ facts }) {
  const lastChance = minutesAfter(facts.deadline_at, -10 - (facts.distance ?? 0) / 300);
  return facts.ready_at ?? [facts.job_at, lastChance].sort()[0];
}

function lateFee(order, { from, formerDriverId, at, isCancel }) {
  const { late_cancel_fee, late_cancel_minutes } = order.card;
  const hasSetOff = hasReached(from === 'on_hold' ? order.heldFrom : from, 'pickup_started');
  const isClose = late_cancel_minutes > 0 && minutesBetween(at, pickupTime(order)) <= late_cancel_minutes;
  return isCancel && formerDriverId && (hasSetOff || isClose) ? late_cancel_fee : 0;
}

/** One wait for several of a company's orders is charged once. */
function chargeWaiting(model, order, { driverId, at }) {
  const { free_waiting_minutes, waiting_per_minute } = order.card;
  const minutes = Math.floor(minutesBetween([order.since, pickupTime(order)].sort()[1], at));
  const amount = Math.max(0, minutes - free_waiting_minutes) * waiting_per_minute;
  const isCharged = model.waits.some(
    (wait) => wait.driverId === driverId && wait.companyId === order.companyId && wait.until > order.since,
  );
  if (amount === 0 || isCharged) return;
  order.waiting += amount;
  model.waits.push({ driverId, companyId: order.companyId, until: at });
}

export function followFees(model, order, move) {
  const { from, to } = move;
  if (from === 'pickup_arrived' && to === 'pickup_done' && !order.isCollected && !order.isToBeFetched)
    chargeWaiting(model, order, move);
  order.lateFee = to === 'order_cancelled' ? lateFee(order, move) : 0;
  order.typedWhenCancelled = undefined;
}
