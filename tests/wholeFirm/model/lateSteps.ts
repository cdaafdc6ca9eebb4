// What happened in the street is a fact, whatever the office did meanwhile.
import { noteLateAttempt } from './attempts.ts';
import { hasReached } from './basics.ts';
import { bringBack, CUSTOMER, driver, hand } from './goods.ts';

/** What the order must show once the step is heard, and what to note afterwards that its status does not tell. */
export function beforeLateStep(_model, order, { driverId, step, at, keptIds = [] }) {
  const isNews = !order.isDeliveredByDriver && !(order.seenAt > at) && order.givenUpBy !== driverId;
  if (step === 'delivery_done') {
    if (order.isDeliveredByDriver) return { shows: {}, afterwards() {} };
    return {
      shows: { status: step, user_id: driverId },
      afterwards() {
        order.isDeliveredByDriver = true;
        for (const parcel of order.parcels)
          parcel.holder = keptIds.includes(parcel.id) ? driver(driverId) : CUSTOMER;
      },
    };
  }
  const isAtDoor = step === 'delivery_arrived' || step === 'on_hold';
  return {
    shows: {},
    afterwards() {
      if (isAtDoor && !order.isDeliveredByDriver) noteLateAttempt(order, driverId, at);
      if (!isNews) return;
      if (step === 'returned') bringBack(order, at);
      else if (isAtDoor || hasReached(step, 'pickup_done')) hand(order.parcels, driver(driverId));
      else return;
      order.seenAt = at;
    },
  };
}
