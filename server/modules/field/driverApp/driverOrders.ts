import { valueAt } from '../../../../domain/collections/lists.ts';
import type { Order } from '../../../../domain/entities/order.ts';
import type { DriverOrder } from '../../../../domain/orders/parts.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { jobsOfAll } from '../../lifecycle/goods/jobs.ts';
import { payOfOrders } from '../../lifecycle/money/payPlans.ts';
import { readOrders } from '../../lifecycle/orders/orderSource.ts';
import { routeOf } from '../../lifecycle/runs/stops.ts';
import { asSystem, type Reading } from '../../platform/work/work.ts';

/** A driver learns nothing of what the company pays, nor the customer's private tracking link. */
function withoutOfficeFields(order: Order): Omit<DriverOrder, 'jobs' | 'parcels'> {
  const { price_for_company: _price, tracking_url: _link, metadata: _metadata, ...rest } = order;
  return rest;
}

const NO_CONTACT = {
  first_name: null,
  last_name: null,
  email: null,
  phone: null,
  note: null,
  customer_note: null,
};

/** For an order that is not yet the driver's. */
export const withoutContacts = (order: DriverOrder): DriverOrder =>
  ({
    ...order,
    ...NO_CONTACT,
    customer_name: null,
    jobs: order.jobs.map((job) => ({ ...job, ...NO_CONTACT, leave: null })),
  }) as DriverOrder;

/** In the order of `ids`. The caller has checked that they are this driver's to see. */
export async function ordersForDriver(reading: Reading, ids: readonly number[]): Promise<DriverOrder[]> {
  if (ids.length === 0) return [];
  const orders = await readOrders(asSystem(reading), ids);
  const pay = reading.actor && (await payOfOrders(reading, reading.actor.id, ids));
  const jobs = await jobsOfAll(reading, ids);
  const parcels = await reading.db
    .selectFrom('parcels')
    .selectAll()
    .where(isAnyOf('order_id', ids))
    .orderBy('id')
    .execute();
  return orders.map((order) => ({
    ...withoutOfficeFields(order),
    ...(pay && { price_for_driver: valueAt(pay, order.id).inAll }),
    jobs: valueAt(jobs, order.id),
    parcels: parcels.filter((parcel) => parcel.order_id === order.id),
  }));
}

/** The orders that the driver still has a stop for, in route order. */
export async function currentOrders(reading: Reading, driverId: number): Promise<DriverOrder[]> {
  const route = await routeOf(reading, driverId);
  return ordersForDriver(reading, [...new Set(route.map((stop) => stop.order_id))]);
}
