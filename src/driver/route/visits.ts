import { keyedById } from '../../../domain/collections/lists.ts';
import type { CarriedOrder, DayStop, DriverDay } from '../../../domain/field/driverDay.ts';
import { isSameBarcode, isToDeliver } from '../../../domain/field/proofs.ts';
import { hasReached, needsDriver, type OrderStatus } from '../../../domain/orders/lifecycle.ts';
import type { Job, Parcel } from '../../../domain/orders/parts.ts';

/** A stop of the route, with the order and the job that it is for. */
export interface OrderStop {
  stop: DayStop;
  order: CarriedOrder;
  job: Job;
}

/** One call at one door, for however many orders. */
export interface Visit extends OrderStop {
  key: string;
  orderStops: OrderStop[];
}

const plain = (text: string | null): string => (text ?? '').toLowerCase().replace(/[\s,.]/g, '');

/** Stops that have the same can be made at once. */
export function callOf(orderStop: OrderStop): string {
  const { stop, job } = orderStop;
  const door = [stop.address_line_1, job.address_line_2, stop.postal_code].map(plain);
  return [
    purposeOf(orderStop),
    ...door,
    stop.postal_code ? '' : stop.location?.lat,
    canBeMade(orderStop),
    isHeld(orderStop),
  ].join('|');
}

/** Pickups must follow each other, as a van may have to unload between them. Other stops need only open together. */
function gather({ stops, orders }: DriverDay): Visit[] {
  const [visits, latest, byId] = [[] as Visit[], new Map<string, Visit>(), keyedById(orders)];
  for (const stop of stops) {
    const order = byId.get(stop.order_id);
    const job = order?.jobs.find(({ id }) => id === stop.job_id);
    if (!order || !job) continue;
    const orderStop = { stop, order, job };
    const earlier = latest.get(callOf(orderStop));
    const isAtOnce = stop.kind !== 'pickup' && earlier?.stop.window_start_at === stop.window_start_at;
    if (earlier && (earlier === visits.at(-1) || (isAtOnce && canBeMade(orderStop))))
      earlier.orderStops.push(orderStop);
    else {
      const visit = { ...orderStop, key: `${stop.kind} ${order.id}`, orderStops: [orderStop] };
      visits.push(visit);
      latest.set(callOf(orderStop), visit);
    }
  }
  return visits;
}

const gathered = new WeakMap<DriverDay, Visit[]>();

export function visitsOf(day: DriverDay): Visit[] {
  const visits = gathered.get(day) ?? gather(day);
  gathered.set(day, visits);
  return visits;
}

/** An order on its way through a warehouse is handed in there just as a return is. */
export const purposeOf = ({ stop, order, job }: OrderStop): DayStop['kind'] | 'warehouse' =>
  stop.kind === 'return' && order.via_place_id && job.place_id === order.via_place_id
    ? 'warehouse'
    : stop.kind;

/** A call on another driver for goods that are on their way back. The order's status says nothing of it. */
export const isWayBackFetch = ({ order, job }: OrderStop): boolean =>
  job.kind === 'pickup' &&
  !job.main &&
  !needsDriver(order.status) &&
  order.jobs.some(({ kind, status }) => kind === 'return' && status === 'pending');

/** Such a call has one step, the collection. */
export const progressOf = (orderStop: OrderStop): OrderStatus =>
  isWayBackFetch(orderStop) ? 'pickup_arrived' : orderStop.order.status;

/** The office has paused it. After a failed attempt the order is on hold too, and its return can be made. */
export const isHeld = (orderStop: OrderStop): boolean =>
  progressOf(orderStop) === 'on_hold' && orderStop.stop.kind !== 'return';

/** A drop-off cannot be made before its pickup. */
export const canBeMade = (visit: OrderStop): boolean =>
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

/**
 * The one that the driver is at, or else the pickup that they set off for. Otherwise the route's order decides, so
 * that the office can put another first.
 */
export function nextVisit(visits: Visit[]): Visit | undefined {
  const open = visits.filter(canBeMade);
  const latestAt = (stage: VisitStage): Visit | undefined =>
    open
      .filter(
        (visit) =>
          visit.stop.kind !== 'return' && !visit.orderStops.every(isWayBackFetch) && stageOf(visit) === stage,
      )
      .sort((a, b) => b.stop.status_at.localeCompare(a.stop.status_at))[0];
  const heading = latestAt('arrive');
  const firstOfRun = open.find(({ stop }) => stop.run_id === heading?.stop.run_id);
  return (
    latestAt('finish') ?? (heading?.stop.kind === 'pickup' ? heading : firstOfRun) ?? open[0] ?? visits[0]
  );
}

/** Those that are in the van, or are to go in it. */
export const parcelsOf = ({ orderStops }: Pick<Visit, 'orderStops'>): Parcel[] =>
  orderStops.flatMap(({ order }) => order.parcels.filter(isToDeliver));

export function nameAt({ stop, order, job }: OrderStop): string | null {
  const isAtSite = stop.kind !== 'delivery' && job.place_id === order.place_id;
  return isAtSite ? (order.place_name ?? stop.contact_name) : stop.contact_name;
}

/** Where a parcel is dealt with next. */
export const visitWithParcel = (visits: Visit[], code: string): Visit | undefined =>
  visits.find((visit) => parcelsOf(visit).some(({ barcode }) => isSameBarcode(barcode, code)));

export const mainJob = ({ jobs }: CarriedOrder, kind: Job['kind']): Job | undefined =>
  jobs.find((job) => job.main && job.kind === kind);

export const contactOf = (job: Job | undefined): string =>
  [job?.first_name, job?.last_name].filter(Boolean).join(' ');

export const customerOf = (order: CarriedOrder): string => contactOf(mainJob(order, 'delivery'));

/** After their own failed attempt, a driver may go to the door again. */
export const mayTryAgain = ({ status, is_held_by_office }: CarriedOrder): boolean =>
  status === 'on_hold' && !is_held_by_office;
