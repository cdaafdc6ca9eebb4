// An attempt is a driver at the door. Its outcome is open, failed, cancelled, interrupted or delivered.
import { dayOf, isWaiting } from './basics.ts';

const openAttempt = (order) => order.attempts.find(({ outcome }) => outcome === 'open');
export const wasDelivered = (order) => order.attempts.some(({ outcome }) => outcome === 'delivered');

function setOff(order) {
  for (const attempt of order.attempts) if (attempt.outcome !== 'open') attempt.isFollowed = true;
}

/** The last attempt, if it is this driver's and nobody has set off again since. */
function stillAtDoor(order, driverId) {
  const last = order.attempts.at(-1);
  return last?.driverId === driverId && !last.isFollowed ? last : undefined;
}

function arrive(order, { from, driverId, at }) {
  if (openAttempt(order)) return;
  const resumed = from === 'on_hold' && stillAtDoor(order, driverId);
  if (resumed) {
    resumed.outcome = 'open';
    return;
  }
  setOff(order);
  order.attempts.push({ driverId, day: dayOf(at), outcome: 'open' });
}

function deliver(order, { driverId, at }) {
  const own = stillAtDoor(order, driverId);
  if (own) Object.assign(own, { outcome: 'delivered', day: dayOf(at) });
  else if (driverId) order.attempts.push({ driverId, day: dayOf(at), outcome: 'delivered', isOnPaper: true });
}

export function followAttempts(order, move) {
  const { from, to, driverId } = move;
  if ((to === 'archived' && from === 'delivery_done') || (to === 'on_hold' && from === 'on_hold')) return;
  const isOvertaken = ({ outcome, driverId: id }) => move.isLate && outcome === 'open' && id !== driverId;
  order.attempts = order.attempts.filter((attempt) => !attempt.isOnPaper && !isOvertaken(attempt));

  // A failure that is heard before its arrival implies it.
  order.hasJustFailed = to === 'on_hold' && (from === 'delivery_arrived' || move.step === 'on_hold');
  if (order.hasJustFailed) arrive(order, move);

  const open = openAttempt(order);
  if (open && (isWaiting(to) || open.driverId !== driverId)) open.outcome = 'interrupted';
  else if (open && order.hasJustFailed) open.outcome = 'failed';
  else if (open && (to === 'order_cancelled' || to === 'archived')) open.outcome = 'cancelled';

  if (to === 'delivery_started') setOff(order);
  if (to === 'delivery_arrived') arrive(order, move);
  if (to === 'delivery_done') deliver(order, move);
}

/** A driver was at the door with no signal, and the order had gone from them by the time that they could say so. */
export function noteLateAttempt(order, driverId, at) {
  if (!stillAtDoor(order, driverId)) order.attempts.push({ driverId, day: dayOf(at), outcome: 'failed' });
}
