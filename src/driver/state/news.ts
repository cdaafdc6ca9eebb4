import { groupBy, idsOf, keyedById } from '../../../domain/collections/lists.ts';
import type { CarriedOrder, DriverDay } from '../../../domain/field/driverDay.ts';
import type { RouteNewsKind } from '../../../domain/field/talk.ts';
import { spotOf } from '../../../domain/geo/points.ts';
import type { OrderStatus } from '../../../domain/orders/lifecycle.ts';
import { isWaiting, needsDriver } from '../../../domain/orders/lifecycle.ts';
import { customerOf, mainJob, nextVisit, visitsOf } from '../route/visits.ts';

/** Something that the office or a customer has changed on the route. */
export interface News {
  kind: RouteNewsKind | 'withdrawn';
  order_id?: number;
  /** Of the stop that it is about. After a reordering, of the one that is now next. */
  address: string;
  text?: string | null;
}

/** What a driver goes by at an order's stops. */
function detailsOf({ jobs, cash_due, parcels }: CarriedOrder): string {
  const visits = jobs
    .filter(({ main }) => main)
    .map((job) => [
      job.address_line_1,
      job.address_line_2,
      job.location,
      job.phone,
      job.note,
      job.leave,
      job.window_start_at,
      job.window_end_at,
    ]);
  return JSON.stringify([visits, cash_due, parcels.length]);
}

function newsOf(
  was: CarriedOrder | undefined,
  is: CarriedOrder | undefined,
  nameOf: (order: CarriedOrder) => string,
): News[] {
  const order = is ?? was;
  if (!order) return [];
  const about = (kind: News['kind'], text?: string | null): News[] => [
    { kind, order_id: order.id, address: nameOf(order), text },
  ];
  if (!was || !is) return about(is ? 'added' : 'removed');
  const became = (status: OrderStatus): boolean => is.status === status && was.status !== status;
  const note = mainJob(is, 'delivery')?.customer_note;
  return [
    ...(became('order_cancelled') ? about('cancelled') : []),
    ...(isWaiting(is.status) && !isWaiting(was.status) ? about('withdrawn') : []),
    ...(became('on_hold') ? about('held') : []),
    ...(was.status === 'on_hold' && needsDriver(is.status) ? about('resumed') : []),
    ...(detailsOf(was) !== detailsOf(is) ? about('changed') : []),
    ...(note && note !== mainJob(was, 'delivery')?.customer_note ? about('customer_note', note) : []),
  ];
}

function ordersOnRoute({ orders, stops }: DriverDay): Map<number, CarriedOrder> {
  const ids = new Set(stops.map(({ order_id }) => order_id));
  return keyedById(orders.filter(({ id }) => ids.has(id)));
}

/** The doors of the stops that both days have, in turn. The server puts a return, and so a second try, where it sees fit. */
function doorsOf({ stops }: DriverDay, other: DriverDay): string {
  const ids = new Set(idsOf(other.stops));
  const shared = stops.filter(({ id, kind }) => ids.has(id) && kind !== 'return');
  return [
    ...new Set(
      shared.map(({ kind, order_id, location }) => `${kind} ${location ? spotOf(location) : order_id}`),
    ),
  ].join();
}

/** An order goes by its address, and where several have the same, by its customer and number too. */
function namesAmong(orders: CarriedOrder[]): (order: CarriedOrder) => string {
  const byAddress = groupBy(orders, ({ address_line_1 }) => address_line_1);
  return (order) =>
    byAddress.get(order.address_line_1)?.length === 1
      ? order.address_line_1
      : [order.address_line_1, customerOf(order), order.number].filter(Boolean).join(' · ');
}

/** Both days hold all that the driver has done, so what differs is the work of others. A new route is no change. */
export function newsBetween(before: DriverDay, after: DriverDay): News[] {
  const [was, is] = [ordersOnRoute(before), ordersOnRoute(after)];
  if (was.size === 0) return [];
  const nameOf = namesAmong([...new Map([...was, ...is]).values()]);
  const news = [...new Set([...was.keys(), ...is.keys()])].flatMap((id) =>
    newsOf(was.get(id), is.get(id), nameOf),
  );
  const address = nextVisit(visitsOf(after))?.stop.address_line_1 ?? '';
  return doorsOf(before, after) === doorsOf(after, before) ? news : [...news, { kind: 'reordered', address }];
}

const OUTDATES: Partial<Record<News['kind'], News['kind'][]>> = {
  added: ['removed'],
  removed: ['added', 'changed', 'held', 'resumed', 'cancelled', 'withdrawn', 'customer_note'],
  held: ['resumed'],
  resumed: ['held'],
};

/** Only what is still true of each order stays. */
export function withNews(known: News[], fresh: readonly News[]): News[] {
  const isOutdated = (old: News): boolean =>
    fresh.some(
      ({ kind, order_id }) =>
        order_id === old.order_id && (kind === old.kind || OUTDATES[kind]?.includes(old.kind)),
    );
  return fresh.length === 0 ? known : [...known.filter((old) => !isOutdated(old)), ...fresh];
}
