import { type OrderCorrection, orderInput, visitInput } from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { areaAt } from '../../firm/network/geography.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { localise, regionOf } from '../../platform/records/region.ts';
import { seesOrder } from '../../platform/records/scope.ts';
import { conflict, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { repin } from '../addresses/repin.ts';
import { refuseLateCorrection } from './applyCorrection.ts';
import { usualSeconds } from './doorTimes.ts';
import { checkCustomer } from './draftOrder.ts';
import { correctWithBooking } from './followCorrection.ts';
import { visitFields } from './visitFields.ts';

/** With none, an order has its company's service. It is fixed once the goods have been collected. */
async function serviceFor(
  work: Work,
  order: OrderRow,
  pickup: Job,
  id: number | null,
): Promise<number | null> {
  const company = work.db.selectFrom('companies').select('service_id').where('id', '=', order.company_id);
  const service_id =
    id === order.service_id ? id : (id ?? (await company.executeTakeFirstOrThrow()).service_id);
  if (service_id !== order.service_id && pickup.status === 'done') throw conflict('already_picked_up');
  return service_id;
}

/** Reads a correction of a locked order, and makes it. */
export async function correctOrder(work: Work, order: OrderRow, given: OrderCorrection): Promise<OrderRow> {
  const jobs = await jobsOf(work, order.id);
  const [pickup, delivery] = [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')];
  if (hasEnded(order.status)) throw conflict('order_ended');
  refuseLateCorrection(work, pickup);

  await checkReferences(work, orderInput.shape, given, order);
  await checkCustomer(work, order.company_id, given.customer_id);
  const region = await regionOf(work, order.city_id);
  const input = localise(orderInput.shape, given, region);
  const pickupFields = localise(visitInput.shape, given.pickup ?? {}, region, 'pickup.');
  const { warnings: geo_warnings, ...newPin } = await repin(work, order, delivery, visitFields(input));
  const { location = pickupFields.location } = await repin(work, order, pickup, pickupFields);
  const fields = { ...input, ...newPin, pickup: { ...pickupFields, ...(location && { location }) } };
  if (given.service_id !== undefined)
    fields.service_id = await serviceFor(work, order, pickup, given.service_id);
  if (fields.service_seconds === null) {
    const { customer_id = order.customer_id, email = delivery.email, phone = delivery.phone } = fields;
    const { postal_code = delivery.postal_code } = fields;
    const door = { ...delivery, email, phone, postal_code };
    fields.service_seconds = await usualSeconds(work, { ...order, customer_id }, door);
  }
  if (fields.pickup.service_seconds === null)
    fields.pickup.service_seconds = await usualSeconds(work, order, pickup);

  const service_area_id = location ? await areaAt(work, order.city_id, location) : order.service_area_id;
  if (work.actor && !seesOrder(work.actor, { ...order, service_area_id }))
    throw new Refusal(422, 'outside_scope');
  return correctWithBooking(
    work,
    order,
    { fields, geo_warnings, service_area_id },
    region.time_zone ?? 'UTC',
  );
}
