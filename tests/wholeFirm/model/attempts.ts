// An attempt is a driver at the door. Its outcome is open, failed, cancelled, interrupted or delivered.
import { isWaiting } from './basics.ts';

const openAttempt = (order) => order.attempts.find(({ outcome }) => outcome === 'open');
export const wasDelivered = (order) => order.attempts.some(({ outcome }) => outcome === 'delivered');

function setOff(order, driverId) {
  const last = order.attempts.findLast(({ outcome }) => outcome !== 'open');
  if (last) last.followedBy ??= driverId;
}

/** The last attempt, if it is this driver's and they have not set off again since. */
function stillAtDoor(order, driverId) {
  const last = order.attempts.findLast((each) => each.outcome !== 'open' || each.driverId === driverId);
  return last?.driverId === driverId && last.followedBy !== driverId ? last : undefined;
}

function arrive(order, { from, driverId }) {
  if (openAttempt(order)) return;
  const own = from === 'on_hold' && stillAtDoor(order, driverId);
  if (own && own.outcome === 'failed' && !own.followedBy) own.outcome = 'open';
  else {
    setOff(order, driverId);
    order.attempts.push({ driverId, outcome: 'open' });
  }
}

function deliver(order, { driverId }) {
  const own = stillAtDoor(order, driverId);
  if (own) Object.assign(own, { outcome: 'delivered', followedBy: undefined });
  else if (driverId) order.attempts.push({ driverId, outcome: 'delivered', isOnPaper: true });
}

export function followAttempts(order, move) {
  const { from, to, driverId } = move;
  if ((to === 'archived' && from === 'delivery_done') || (to === 'on_hold' && from === 'on_hold')) return;
  const isOvertaken = ({ outcome, driverId: id }) =>
    move.isLate && to === 'delivery_done' && outcome === 'open' && id !== driverId;
  order.attempts = order.attempts.filter((attempt) => !attempt.isOnPaper && !isOvertaken(attempt));

  if (move.isUndo) order.attempts = order.attempts.filter(({ outcome }) => outcome !== 'open');

  // A failure that is heard before its arrival implies it.
  order.hasJustFailed = to === 'on_hold' && (from === 'delivery_arrived' || move.step === 'on_hold');
  if (order.hasJustFailed) arrive(order, move);

  const open = openAttempt(order);
  if (open && (isWaiting(to) || open.driverId !== driverId)) open.outcome = 'interrupted';
  else if (open && order.hasJustFailed) open.outcome = 'failed';
  else if (open && (to === 'order_cancelled' || to === 'archived')) open.outcome = 'cancelled';

  if (to === 'delivery_started') setOff(order, driverId);
  if (to === 'delivery_arrived') arrive(order, move);
  if (to === 'delivery_done') deliver(order, move);
}

/** The order went to another while they stood at the door, so that visit is counted already. */
function wasCalledAway(order, driverId) {
  const own = order.attempts.findLast((each) => each.driverId === driverId);
  return own?.outcome === 'interrupted' && order.attempts.every(({ followedBy }) => followedBy !== driverId);
}

/** A driver was at the door with no signal, and the order had gone from them by the time that they could say so. */
export function noteLateAttempt(order, driverId) {
  if (stillAtDoor(order, driverId) || wasCalledAway(order, driverId)) return;
  const attempt = { driverId, outcome: 'failed' };
  if (!order.delivery)
    order.attempts.splice(order.attempts.length - Number(Boolean(openAttempt(order))), 0, attempt);
  else if (order.attempts.every((each) => each.driverId !== driverId)) order.attempts.unshift(attempt);
}
