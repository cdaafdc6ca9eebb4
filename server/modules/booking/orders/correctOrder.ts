import { isDeepStrictEqual } from 'node:util';
import type { Service } from '../../../../domain/entities/service.ts';
import {
  type OrderCorrection,
  orderInput,
  type VisitInput,
  visitInput,
} from '../../../../domain/orders/input.ts';
import { hasEnded } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { serviceDeadline } from '../../../../domain/orders/serviceRules.ts';
import { addSeconds, secondsBetween } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { json } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { findService } from '../../firm/network/findCompany.ts';
import { areaAt } from '../../firm/network/geography.ts';
import { distanceBetween } from '../../geo/travel/legs.ts';
import type { OrderAmendments } from '../../lifecycle/commands/amendOrder.ts';
import { amendOrder } from '../../lifecycle/commands/amendOrder.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { priceAgain } from '../../lifecycle/money/priceAgain.ts';
import { orderSearchText } from '../../lifecycle/orders/orderSearchText.ts';
import { changesBetween } from '../../platform/records/audit.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { localise, regionOf } from '../../platform/records/region.ts';
import { seesOrder } from '../../platform/records/scope.ts';
import { conflict, invalid, Refusal, refuseFaults } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { repin } from '../addresses/repin.ts';
import { checkCustomer, contactFaults, deadlineFaults, windowFaults } from './draftOrder.ts';
import { visitFields } from './visitFields.ts';

/** The job as it would be with `fields`. Nothing is stored. */
export function correctedJob(job: Job, fields: Partial<VisitInput>, prefix = ''): Job {
  if (job.location && fields.location === null) throw invalid({ [`${prefix}location`]: 'required' });
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const corrected = { ...job, ...Object.fromEntries(given) };
  if (given.length > 0) refuseFaults(windowFaults(corrected, prefix));
  return corrected;
}

/** A moved window takes the job time, the day and the deadline with it, unless they are given too. */
function timeColumns(
  order: OrderRow,
  input: OrderCorrection,
  zone: string,
  service?: Service,
): OrderAmendments {
  const jobAt = input.job_at ?? input.window_start_at ?? order.job_at;
  const shift = secondsBetween(order.job_at, jobAt);
  // "By 17:00" is still 17:00 when the job moves by an hour.
  const byClock = shift !== 0 && service?.deadline_time ? serviceDeadline(service, jobAt, zone) : null;
  return {
    job_at: jobAt,
    day: localDay(jobAt, zone),
    deadline_at: input.deadline_at ?? input.window_end_at ?? byClock ?? addSeconds(order.deadline_at, shift),
  };
}

function ownColumns(input: OrderCorrection): OrderAmendments {
  const { customer_id, reference, ready_at, paid_at, weight, items, metadata, cash_due, exception_ids } =
    input;
  return {
    ...{ customer_id, reference, ready_at, paid_at, weight },
    ...(items !== undefined && { items: json(items ?? []) }),
    ...(metadata !== undefined && { metadata: metadata ?? {} }),
    ...(cash_due !== undefined && { cash_due: cash_due ?? 0 }),
    ...(exception_ids !== undefined && { exception_ids: exception_ids ?? [] }),
  };
}

export async function correctOrder(work: Work, order: OrderRow, given: OrderCorrection): Promise<OrderRow> {
  const jobs = await jobsOf(work, order.id);
  const [oldPickup, oldDelivery] = [mainJob(jobs, 'pickup'), mainJob(jobs, 'delivery')];
  if (hasEnded(order.status)) throw conflict('order_ended');
  if (oldPickup.status === 'done' && !may(work.actor, 'orders', 'dispatch'))
    throw conflict('already_picked_up');

  await checkReferences(work, orderInput.shape, given, order);
  await checkCustomer(work, order.company_id, given.customer_id);
  const region = await regionOf(work, order.city_id);
  const { pickup: pickupGiven = {}, ...input } = localise(orderInput.shape, given, region);
  const pickupFields = localise(visitInput.shape, pickupGiven, region, 'pickup.');
  const { warnings, ...newPin } = await repin(work, order, oldDelivery, visitFields(input));
  const { location: newPickupPin } = await repin(work, order, oldPickup, pickupFields);
  Object.assign(input, newPin);
  if (newPickupPin) pickupFields.location = newPickupPin;
  const pickup = correctedJob(oldPickup, pickupFields, 'pickup.');
  const delivery = correctedJob(oldDelivery, visitFields(input));
  refuseFaults({ ...contactFaults(delivery), ...deadlineFaults(input) });

  const { distance, distance_estimated } =
    pickupFields.location === undefined && input.location === undefined
      ? order
      : await distanceBetween(work, await settingsFor(work, order), pickup.location, delivery.location);
  const service_area_id = pickupFields.location
    ? await areaAt(work, order.city_id, pickup.location)
    : order.service_area_id;
  const columns = {
    ...ownColumns(input),
    ...timeColumns(order, input, region.time_zone ?? 'UTC', await findService(work, order.service_id)),
    service_area_id,
    distance,
    distance_estimated,
    located: distance !== null,
    geo_warnings: warnings ?? order.geo_warnings,
    search_text: orderSearchText({ ...order, ...input, ...delivery }),
  };
  if (work.actor && !seesOrder(work.actor, { ...order, service_area_id }))
    throw new Refusal(422, 'outside_scope');
  const visits = [
    { job: oldPickup, fields: pickupFields },
    { job: oldDelivery, fields: visitFields(input) },
  ];
  const corrected = await amendOrder(work, order, { visits, columns });

  const changes = changesBetween({ ...oldDelivery, ...order }, { ...delivery, ...corrected }, [
    ...Object.keys(input),
    'deadline_at',
  ]);
  const pickupChanges = changesBetween({ ...oldPickup }, { ...pickup }, Object.keys(pickupFields));
  if (Object.keys({ ...changes, ...pickupChanges }).length > 0)
    await logEvent(work, order.id, {
      event_type: 'corrected',
      details: { changes, pickup_changes: pickupChanges },
    });

  const pricedOn = (
    { distance, weight, job_at, service_id }: OrderRow,
    { postal_code, location }: Job,
  ): unknown[] => [distance, weight, job_at, service_id, postal_code, location];
  if (!isDeepStrictEqual(pricedOn(order, oldDelivery), pricedOn(corrected, delivery)))
    await priceAgain(work, [order.id]);
  const startsAfresh =
    !order.located || (corrected.job_at !== order.job_at && order.assign_policy === 'auto');
  return startsAfresh && ['open', 'dispatching'].includes(order.status)
    ? startOnPolicy(work, corrected)
    : corrected;
}
