// What happened in the street is a fact, whatever the office did meanwhile. Of two facts about a parcel, the later holds.
import { noteLateAttempt } from './attempts.ts';
import { hasReached, isToCollect, isWaiting } from './basics.ts';
import { bringBack, CUSTOMER, driver, hand, movable } from './goods.ts';
import { rateAttempts } from './pay.ts';

function delivery(order, { driverId, at, keptIds = [] }) {
  if (order.isDeliveredByDriver) return { shows: {}, afterwards() {} };
  const keeperOf = ({ holder }) => (order.seenAt > at && holder !== CUSTOMER ? holder : driver(driverId));
  const holders = order.parcels.map((parcel) => (keptIds.includes(parcel.id) ? keeperOf(parcel) : CUSTOMER));
  return {
    shows: { status: 'delivery_done', user_id: driverId },
    afterwards() {
      order.isDeliveredByDriver = true;
      for (const [index, parcel] of order.parcels.entries()) hand([parcel], holders[index]);
    },
  };
}

/** What the order must show once the step is heard, and what to note afterwards that its status does not tell. */
export function beforeLateStep(order, late) {
  const { driverId, step, at } = late;
  if (step === 'delivery_done') return delivery(order, late);
  // The office completed it in their name, which the steps on the way to the door only bear out.
  const isBorneOut =
    order.status === 'delivery_done' && order.driverId === driverId && step.startsWith('delivery');
  const isNews =
    !isBorneOut &&
    !(order.seenAt > at) &&
    order.givenUpBy !== driverId &&
    (!order.isDeliveredByDriver || step === 'returned');
  const isAtDoor = step === 'delivery_arrived' || step === 'on_hold';
  return {
    shows: {},
    afterwards() {
      if (step === 'on_hold' || (isAtDoor && !order.isDeliveredByDriver)) noteLateAttempt(order, driverId);
      rateAttempts(order, at);
      if (isNews && step === 'returned') bringBack(order, at);
      if (!isNews || !(isAtDoor || hasReached(step, 'pickup_done'))) return;
      if (order.status === 'on_hold' && !hasReached(order.heldFrom, 'pickup_done'))
        order.heldFrom = 'pickup_done';
      hand(movable(order), driver(driverId));
      Object.assign(order, { seenAt: at, hasLeft: true });
      order.isCollected ||= !isWaiting(order.status) && order.driverId === driverId && !order.ending;
    },
  };
}

const wentWithAnother = ({ sweptUpBy, driverId, parcels }, id) =>
  !sweptUpBy.has(id) &&
  driverId !== id &&
  parcels.some(({ holder }) => holder.kind !== 'site' && holder.id !== id);

/** The step is true of each order that has parcels which the phone showed and nobody else took. Gives it as each sees it. */
export function sharesOf(order, late, shownIds) {
  const { step, keptIds } = late;
  const isAllKept = keptIds && order.parcels.every(({ id, isLeft }) => isLeft || keptIds.includes(id));
  const own = [order, isAllKept ? { ...late, step: 'on_hold', keptIds: undefined } : late];
  if (isToCollect(step)) return [own];
  const others = order.splits.flatMap(({ second, newIds }) => {
    const renamed = (ids) => ids?.flatMap((id) => newIds.get(id) ?? []);
    if (renamed(shownIds).length === 0) return [];
    const shares = sharesOf(second, { ...late, keptIds: renamed(keptIds) }, renamed(shownIds));
    if (wentWithAnother(second, late.driverId)) return shares.slice(1);
    second.sweptUpBy.add(late.driverId);
    return shares;
  });
  return [own, ...others];
}
