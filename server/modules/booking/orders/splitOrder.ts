import { z } from 'zod';
import { nth } from '../../../../domain/collections/lists.ts';
import { choice, id, line, money, optional, weight } from '../../../../domain/entities/fields.ts';
import type { DetailsOf } from '../../../../domain/orders/events.ts';
import {
  MOST_ITEMS,
  MOST_PARCELS,
  type OrderInput,
  SPLIT_POLICIES,
  type VisitInput,
} from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { pastFaults, timeFaults } from '../../../../domain/orders/times.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { assignOrder } from '../../dispatch/matching/assignOrder.ts';
import { startOnPolicy } from '../../lifecycle/commands/startOnPolicy.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { parcelsOf } from '../../lifecycle/goods/custody.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { passOnSender } from '../../lifecycle/goods/leftAtDepot.ts';
import { takeShare } from '../../lifecycle/goods/takeShare.ts';
import { annotateJob } from '../../lifecycle/goods/writeJobs.ts';
import { priceAgain } from '../../lifecycle/money/priceAgain.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { zoneOfCity } from '../../platform/records/region.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { demand } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';
import { timesOf } from './correctTimes.ts';
import { draftAtAnyHour } from './draftOrder.ts';
import { storeDraft } from './storeDrafts.ts';
import { visitFields } from './visitFields.ts';

export const splitInput = z.object({
  /** Where the request came from, for the log. */
  source: optional(line()),
  assign_policy: optional(choice(SPLIT_POLICIES)),
  /** Parcels that move to the new order. With none, it gets a parcel of its own. */
  parcel_ids: optional(z.array(id()).max(MOST_PARCELS)),
  /** How much of each line of the basket moves. Left out, the basket is shared as the parcels are. */
  item_quantities: optional(z.array(z.number().min(0).max(1_000_000)).max(MOST_ITEMS)),
  /** Left out, it is what the parcels weigh. */
  weight: optional(weight()),
  /** The part of the cash that the new order collects. Left out, it is none. */
  cash_due: optional(money()),
});

/** All but the goods, which are divided. The times are not copied once they have passed, nor is a window that has. */
function copyOf(order: OrderRow, jobs: Job[], now: Instant, zone: string): OrderInput {
  const { place_id, customer_id, service_id, reference, metadata, paid_at, exception_ids } = order;
  const { ready_at, job_at, deadline_at } = order;
  const isAhead = deadline_at > now && Object.keys(timeFaults(timesOf(order, jobs))).length === 0;
  function visit(kind: 'pickup' | 'delivery'): VisitInput {
    const job = mainJob(jobs, kind);
    const keepsWindow = isAhead && Object.keys(pastFaults(job, now, zone)).length === 0;
    return {
      ...(visitFields(job) as VisitInput),
      ...(!keepsWindow && { window_start_at: null, window_end_at: null }),
    };
  }
  return {
    ...{ place_id, customer_id, service_id, reference, metadata, paid_at, exception_ids },
    ...(isAhead && { ready_at, job_at, deadline_at }),
    ...visit('delivery'),
    pickup: visit('pickup'),
  };
}

/** Makes a second order between the same two addresses, priced as a new one. */
export async function splitOrder(
  work: Work,
  orderId: number,
  input: z.output<typeof splitInput>,
): Promise<OrderRow> {
  const order = await lockOrder(work, orderId);
  const isForSameDriver = input.assign_policy === 'same_driver';
  if (isForSameDriver) demand(work.actor, 'orders', 'dispatch');
  if (isForSameDriver && !order.user_id) throw invalid({ assign_policy: 'has_no_driver' });

  const jobs = await jobsOf(work, order.id);
  const share = await takeShare(work, order, input);
  if (share.weight) await priceAgain(work, [order.id]);
  const draft = await draftAtAnyHour(work, order.company_id, {
    ...copyOf(order, jobs, work.now, await zoneOfCity(work, order.city_id)),
    ...share,
    assign_policy: input.assign_policy === 'same_driver' ? 'manual' : input.assign_policy,
  });
  const copy = await storeDraft(work, {
    ...draft,
    // A deadline that was not typed stays free to follow the copy's window.
    input: { ...draft.input, ...(order.deadline_typed === false && { deadline_at: null }) },
    geoWarnings: order.geo_warnings,
    isPinGiven: false,
    pickupPlaceId: mainJob(jobs, 'pickup').place_id,
  });
  const note = (about: OrderRow): DetailsOf<'split_from'> => ({
    order_id: about.id,
    number: about.number,
    source: input.source,
  });
  // The copy's parcels are stored in the order that they had.
  const leaving = [...new Set(input.parcel_ids)].sort((a, b) => a - b);
  if (leaving.length > 0) await passOnSender(work, jobs, copy.id);
  const { customer_note, leave } = mainJob(jobs, 'delivery');
  await annotateJob(work, mainJob(await jobsOf(work, copy.id), 'delivery').id, { customer_note, leave });
  const arrived = await parcelsOf(work, copy.id);
  const moved_parcels = leaving.map((before, place) => ({ before, after: nth(arrived, place).id }));
  await logEvent(work, order.id, { event_type: 'split_into', details: { ...note(copy), moved_parcels } });
  await logEvent(work, copy.id, { event_type: 'split_from', details: note(order) });
  return isForSameDriver && order.user_id
    ? assignOrder(work, copy, order.user_id, { force: true })
    : startOnPolicy(work, copy);
}
