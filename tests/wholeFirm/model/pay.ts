// What drivers are paid.
import {
  dayOf,
  daysAfter,
  hasEnded,
  hasReached,
  local,
  METRES_A_MILE,
  minutesBetween,
  percentOf,
  sum,
} from './basics.ts';

const planOn = (model, driverId, day) =>
  model.plans.get(driverId).findLast(({ starts_on }) => starts_on <= day);

export function changePlan(model, driverId, plan) {
  const earlier = model.plans.get(driverId).filter(({ starts_on }) => starts_on < plan.starts_on);
  model.plans.set(driverId, [...earlier, plan]);
}

function bySettings({ payRates, trip }) {
  const beyond = Math.max(0, (trip.metres ?? 0) - payRates.drop_max_distance);
  return Math.round(payRates.drop_fixed_cost + (payRates.drop_distance_cost * beyond) / METRES_A_MILE);
}

/** A plan pays for the distance that the order had when the work was done. */
function dropPay(model, order, { driverId, day, metres = order.facts.distance }) {
  const { pay_basis, pay_rate } = planOn(model, driverId, day);
  if (!pay_basis) return bySettings(order);
  return Math.round(pay_rate * { drop: 1, distance: metres / METRES_A_MILE, hour: 0 }[pay_basis]);
}

function attemptPay(model, order, attempt) {
  const { driverId, day, outcome, agreed } = attempt;
  const whole = agreed ?? dropPay(model, order, attempt);
  return outcome === 'delivered'
    ? whole
    : percentOf(whole, planOn(model, driverId, day).failed_attempt_percent);
}

const hasAttemptToCome = ({ status, hasJustFailed }) => !hasEnded(status) && !hasJustFailed;

/** Each piece of work that the order pays for, in the order in which a typed pay reaches them. */
function sharesOf(model, order) {
  const share = (work, amount) => ({
    work,
    driverId: work.driverId,
    day: work.day,
    amount: work.typedPay ?? amount,
  });
  const handovers = model.handovers.filter(({ legs }) => legs[0]?.order === order);
  return [
    ...(hasAttemptToCome(order) ? [share(order.toCome, bySettings(order))] : []),
    ...order.attempts
      .filter(({ outcome }) => outcome !== 'open')
      .toReversed()
      .map((attempt) => share(attempt, attemptPay(model, order, attempt))),
    ...(order.stoodDown ? [share(order.stoodDown, 0)] : []),
    ...handovers.map((each) =>
      share(each, each.pay ?? dropPay(model, order, { ...each, metres: each.legs[0].metres })),
    ),
    ...order.extras
      .filter(({ pay, driverId }) => pay > 0 && (driverId || !hasEnded(order.status)))
      .map((extra) => share(extra, extra.pay)),
  ];
}

export const payOf = (model, order) => sum(sharesOf(model, order), ({ amount }) => amount);

/** With no `day`, on any day. */
export const payTo = (model, order, driverId, day) =>
  sum(
    sharesOf(model, order).filter((share) => share.driverId === driverId && (!day || share.day === day)),
    ({ amount }) => amount,
  );

/** What a driver who takes the order now would get for delivering it. */
export const offerTo = (model, order, driverId, day) =>
  (order.toCome.typedPay ?? dropPay(model, order, { driverId, day })) +
  sum(
    order.extras.filter((extra) => !extra.driverId),
    (extra) => extra.typedPay ?? extra.pay,
  );

export function typePay(model, order, pay, at) {
  let change = pay - payOf(model, order);
  for (const { work, amount } of sharesOf(model, order)) {
    if (change === 0) return;
    if (amount === 0 && change < 0) continue;
    work.day ??= work.driverId && dayOf(at);
    work.typedPay = Math.max(0, amount + change);
    change -= work.typedPay - amount;
  }
}

export function addExtra(model, order, charge, pay, at) {
  const hasSetOff = hasReached(order.status === 'on_hold' ? order.heldFrom : order.status, 'pickup_started');
  const lastPaid = sharesOf(model, order).find(({ driverId }) => driverId)?.driverId;
  const driverId = hasEnded(order.status) ? (order.driverId ?? lastPaid) : hasSetOff ? order.driverId : null;
  order.extras.push({ charge, pay, driverId, day: dayOf(at) });
}

function claimExtras(order, driverId, day) {
  for (const extra of order.extras) if (!extra.driverId) Object.assign(extra, { driverId, day });
}

/** An attempt is paid by how things stand when it ends. Pay that was typed for it holds if it is taken up again. */
export function rateAttempts(order, at) {
  for (const attempt of order.attempts.filter(({ outcome, ratedAs }) => outcome !== ratedAs)) {
    order.toCome.typedPay = attempt.typedPay ?? order.toCome.typedPay;
    Object.assign(attempt, {
      ratedAs: attempt.outcome,
      day: dayOf(at),
      metres: order.facts.distance,
      agreed: order.toCome.typedPay,
      typedPay: undefined,
    });
    if (attempt.outcome !== 'open') claimExtras(order, attempt.driverId, attempt.day);
  }
}

export function followPay(order, { to, driverId, at }) {
  rateAttempts(order, at);
  const isCancelled = (to === 'order_cancelled' || to === 'archived') && driverId;
  if (isCancelled) claimExtras(order, driverId, dayOf(at));
  order.stoodDown = isCancelled && !order.delivery ? { driverId } : undefined;
}

export function clock(model, driverId, isIn, at) {
  const periods = model.clocked.get(driverId);
  const open = periods.find(({ until }) => !until);
  if (isIn && !open) periods.push({ from: at });
  if (!isIn && open) open.until = at;
}

export function hoursPay(model, driverId, day, now) {
  const { pay_basis, pay_rate } = planOn(model, driverId, day);
  if (pay_basis !== 'hour') return 0;
  const [begins, ends] = [day, daysAfter(day, 1)].map((each) => local(each).toUTC().toISO());
  const minutes = sum(model.clocked.get(driverId), ({ from, until = now }) =>
    Math.max(0, minutesBetween([from, begins].sort()[1], [until, ends].sort()[0])),
  );
  return Math.round((pay_rate * minutes) / 60);
}
