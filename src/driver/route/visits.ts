import { idsOf } from '../../../domain/collections/lists.ts';
import type { RouteStop } from '../../../domain/dispatch/runs.ts';
import type { CarriedOrder, DriverDay } from '../../../domain/field/driverDay.ts';
import { DRIVER_STEPS, hasReached, needsDriver, type OrderStatus } from '../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../domain/orders/parts.ts';
import type { DriverReport, StepReport } from '../state/outbox.ts';

/** A stop of the route, with the order and the job that it is for. */
export interface OrderStop {
  stop: RouteStop;
  order: CarriedOrder;
  job: Job;
}

/** One call at one place. Pickups that follow each other at one counter are one visit. */
export interface Visit extends OrderStop {
  key: string;
  orderStops: OrderStop[];
}

const isSameCounter = (a: RouteStop, b: RouteStop): boolean =>
  a.kind === 'pickup' &&
  b.kind === 'pickup' &&
  a.address_line_1 === b.address_line_1 &&
  a.location?.lat === b.location?.lat;

export function visitsOf({ stops, orders }: DriverDay): Visit[] {
  const visits: Visit[] = [];
  for (const stop of stops) {
    const order = orders.find(({ id }) => id === stop.order_id);
    const job = order?.jobs.find(({ id }) => id === stop.job_id);
    if (!order || !job) continue;
    const last = visits.at(-1);
    const orderStop = { stop, order, job };
    if (last && isSameCounter(last.stop, stop) && isHeld(last) === isHeld(orderStop))
      last.orderStops.push(orderStop);
    else visits.push({ ...orderStop, key: `${stop.kind} ${order.id}`, orderStops: [orderStop] });
  }
  return visits;
}

/** An order on its way through a warehouse is handed in there just as a return is. */
export const purposeOf = ({ stop, order, job }: OrderStop): RouteStop['kind'] | 'warehouse' =>
  stop.kind === 'return' && order.via_place_id && job.place_id === order.via_place_id
    ? 'warehouse'
    : stop.kind;

/** A call on another driver for goods that are on their way back. The order's status says nothing of it. */
const isWayBackFetch = ({ order, job }: OrderStop): boolean =>
  job.kind === 'pickup' &&
  !job.main &&
  !needsDriver(order.status) &&
  order.jobs.some(({ kind, status }) => kind === 'return' && status === 'pending');

/** Such a call has one step, the collection. */
const progressOf = (orderStop: OrderStop): OrderStatus =>
  isWayBackFetch(orderStop) ? 'pickup_arrived' : orderStop.order.status;

/** The office has paused it. After a failed attempt the order is on hold too, and its return can be made. */
export const isHeld = (orderStop: OrderStop): boolean =>
  progressOf(orderStop) === 'on_hold' && orderStop.stop.kind !== 'return';

/** A drop-off cannot be made before its pickup. */
export const canBeMade = (visit: Visit): boolean =>
  !isHeld(visit) && (visit.stop.kind !== 'delivery' || hasReached(visit.order.status, 'pickup_done'));

export type VisitStage = 'accept' | 'start' | 'arrive' | 'finish';

/** What the big button does next. Of several orders, the one that is furthest behind decides. */
export function stageOf({ stop: { kind }, orderStops }: Visit): VisitStage {
  const allReached = (step: OrderStatus): boolean =>
    orderStops.every((orderStop) => hasReached(progressOf(orderStop), step));
  if (kind === 'return' || allReached(`${kind}_arrived`)) return 'finish';
  if (allReached(`${kind}_started`)) return 'arrive';
  return allReached('order_arrived') ? 'start' : 'accept';
}

/** The one that the driver last reached or set off for, or else the first that can be made. */
export function nextVisit(visits: Visit[]): Visit | undefined {
  const open = visits.filter(canBeMade);
  const withStage = (stage: VisitStage): Visit[] =>
    open.filter(
      (visit) =>
        visit.stop.kind !== 'return' && !visit.orderStops.every(isWayBackFetch) && stageOf(visit) === stage,
    );
  const underWay = [...withStage('finish'), ...withStage('arrive')];
  underWay.sort((a, b) => b.stop.status_at.localeCompare(a.stop.status_at));
  return underWay[0] ?? open[0] ?? visits[0];
}

export const step = (
  order: CarriedOrder,
  order_status: OrderStatus,
  more?: Partial<StepReport>,
): DriverReport => ({
  type: 'step',
  order_id: order.id,
  event: { event_type: 'status_change', order_status, parcel_ids: idsOf(order.parcels), ...more },
});

/** Each step that brings the visit's orders up to `to`. */
export function stepsUpTo(
  { orderStops }: Visit,
  to: OrderStatus,
  more?: Partial<StepReport>,
): DriverReport[] {
  return orderStops.flatMap((orderStop) =>
    DRIVER_STEPS.slice(DRIVER_STEPS.indexOf(progressOf(orderStop)) + 1, DRIVER_STEPS.indexOf(to) + 1).map(
      (status) => step(orderStop.order, status, more),
    ),
  );
}

/** Setting off for one stop puts back any drop-off that was under way, so that its customer stops seeing the van. */
export const putOthersBack = ({ orders }: DriverDay, visit: Visit): DriverReport[] =>
  orders
    .filter(({ id, status }) => status === 'delivery_started' && id !== visit.order.id)
    .map((order) => step(order, 'pickup_done'));
