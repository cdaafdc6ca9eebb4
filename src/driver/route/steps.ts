import { idsOf } from '../../../domain/collections/lists.ts';
import type { CarriedOrder, DriverDay } from '../../../domain/field/driverDay.ts';
import type { OrderStatus } from '../../../domain/orders/lifecycle.ts';
import { DRIVER_STEPS } from '../../../domain/orders/lifecycle.ts';
import type { Parcel } from '../../../domain/orders/parts.ts';
import { addMinutes } from '../../../domain/time/instants.ts';
import { whereAmI } from '../device/useLocation.ts';
import type { DriverReport, StepReport } from '../state/outbox.ts';
import { serverTime } from '../state/phone.ts';
import type { OrderStop, Visit } from './visits.ts';
import { progressOf } from './visits.ts';

// The reports that a press of a button makes.

export const eventOn = ({ id }: CarriedOrder, report: StepReport): DriverReport => ({
  type: 'step',
  order_id: id,
  event: report,
});

export const step = (
  order: CarriedOrder,
  order_status: OrderStatus,
  more?: Partial<StepReport>,
): DriverReport =>
  eventOn(order, { event_type: 'status_change', order_status, parcel_ids: idsOf(order.parcels), ...more });

/** To accept or to set off moves no goods. If the office has changed the order meanwhile, such a step is dropped. */
const PLANS: readonly OrderStatus[] = ['order_arrived', 'pickup_started', 'delivery_started'];

/** Each step that brings an order up to `to`. The last has `more`. */
export function stepsOf(orderStop: OrderStop, to: OrderStatus, more?: Partial<StepReport>): DriverReport[] {
  const path = DRIVER_STEPS.slice(DRIVER_STEPS.indexOf(progressOf(orderStop)), DRIVER_STEPS.indexOf(to) + 1);
  return path
    .slice(1)
    .map((status, index) =>
      step(
        orderStop.order,
        status,
        PLANS.includes(status)
          ? { only_from: path[index] }
          : { location: whereAmI(), ...(status === to && more) },
      ),
    );
}

export const stepsUpTo = ({ orderStops }: Visit, to: OrderStatus): DriverReport[] =>
  orderStops.flatMap((orderStop) => stepsOf(orderStop, to));

export const undoArrival = (order: CarriedOrder): DriverReport =>
  eventOn(order, { event_type: 'undo_arrival' });

/** Making for one stop puts back any other drop-off that was under way, so that its customer stops expecting the van. */
export function putOthersBack({ orders }: DriverDay, visit?: Visit): DriverReport[] {
  return orders
    .filter(({ status }) => status === 'delivery_started' || status === 'delivery_arrived')
    .filter((order) => !visit?.orderStops.some((own) => own.order.id === order.id))
    .flatMap((order) => [
      // The server may have marked an arrival by position that the phone has not heard of.
      eventOn(order, { event_type: 'undo_arrival', only_from: 'delivery_arrived' }),
      step(order, 'pickup_done', { only_from: 'delivery_started' }),
    ]);
}

/** Up to setting off for the visit, or to arriving at it. */
export const makeFor = (day: DriverDay, visit: Visit, how: 'started' | 'arrived'): DriverReport[] => [
  ...putOthersBack(day, visit),
  ...stepsUpTo(visit, visit.stop.kind === 'pickup' ? `pickup_${how}` : `delivery_${how}`),
];

export const tryAgain = (day: DriverDay, order: CarriedOrder): DriverReport[] => [
  ...putOthersBack(day),
  step(order, 'delivery_started'),
];

/** A failed attempt is made at the door, so the order gets there first. */
export const failure = (orderStop: OrderStop, why: Partial<StepReport>): DriverReport[] => [
  ...stepsOf(orderStop, 'delivery_arrived'),
  step(orderStop.order, 'on_hold', { ...why, location: whereAmI() }),
];

export const takeAboard = (order: CarriedOrder, { id }: Parcel): DriverReport =>
  eventOn(order, { event_type: 'parcels_found', parcel_ids: [id] });

const EARLY_MINUTES = 60;

/** The app does not set off by itself before a planned break, or tell a customer so long before their window. */
export const waitsForDriver = ({ stop }: Visit): boolean =>
  stop.break_seconds > 0 || (stop.window_start_at ?? '') > addMinutes(serverTime(), EARLY_MINUTES);
