import type { VisitInput } from '../../../../domain/orders/input.ts';
import { totalWeight } from '../../../../domain/orders/input.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { NewEntry } from '../../geo/addresses/book.ts';
import { storeEntries } from '../../geo/addresses/book.ts';
import type { NewOrder } from '../../lifecycle/orders/storeOrders.ts';
import { storeOrders } from '../../lifecycle/orders/storeOrders.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach, onlyOutcome, withAccepted } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { placeTaker } from '../hours/keepHours.ts';
import type { OrderDraft } from './draftOrder.ts';
import { checkScope, policyOf } from './draftOrder.ts';
import { visitFields } from './visitFields.ts';

function columnsOf(draft: OrderDraft): NewOrder['columns'] {
  const { input, company, city, place, distance, jobAt } = draft;
  return {
    reference: input.reference,
    company_id: company.id,
    city_id: city.id,
    place_id: place?.id,
    service_area_id: draft.serviceAreaId,
    way_point_id: draft.wayPointId,
    customer_id: input.customer_id,
    service_id: draft.service?.id,
    booking_id: draft.bookingId,
    assign_policy: policyOf(draft),
    dispatcher_policy: place?.dispatcher_policy ?? company.dispatcher_policy_default,
    exception_ids: input.exception_ids ?? [],
    located: distance !== null,
    geo_warnings: draft.geoWarnings,
    distance,
    distance_estimated: draft.distance_estimated,
    job_at: jobAt,
    day: localDay(jobAt, city.time_zone),
    deadline_at: draft.deadlineAt,
    deadline_typed: Boolean(input.deadline_at),
    ready_at: input.ready_at,
    paid_at: input.paid_at,
    weight: totalWeight(input),
    cash_due: input.cash_due ?? 0,
    pickup_cash_due: draft.pickupCashDue ?? 0,
    currency: city.currency,
    items: input.items ?? [],
    metadata: input.metadata ?? {},
  };
}

function newOrderOf(reading: Reading, draft: OrderDraft): NewOrder {
  checkScope(reading, draft);
  const { input, pickup, pickupPlaceId, settings, quotation, lines } = draft;
  return {
    columns: columnsOf(draft),
    externalId: input.external_id,
    pickup: {
      ...pickup,
      place_id: pickupPlaceId,
      service_seconds: pickup.service_seconds ?? settings.pickup_service_seconds,
    },
    delivery: {
      ...(visitFields(input) as VisitInput),
      service_seconds: input.service_seconds ?? settings.delivery_service_seconds,
    },
    parcels: input.parcels ?? [],
    quotation,
    awaitsRoad: draft.awaits_road,
    lines,
  };
}

function bookEntryOf({
  input: { address_line_1, postal_code, location },
  city,
  company,
  isPinGiven,
}: OrderDraft): NewEntry[] {
  return isPinGiven && location
    ? [{ city_id: city.id, company_id: company.id, address_line_1, postal_code, location }]
    : [];
}

/** Every order comes in through here, whether from the form, the API or a file. They are left `open`. */
export async function storeDrafts(work: Work, drafts: readonly OrderDraft[]): Promise<Outcome<OrderRow>[]> {
  const takePlace = placeTaker(work);
  const allowed = await attemptEach(drafts, async (draft) => {
    const order = newOrderOf(work, draft);
    await takePlace(draft.slotPlace);
    return order;
  });
  const outcomes = await withAccepted(allowed, (orders) => storeOrders(work, orders));
  const stored = drafts.filter((_, index) => !(outcomes[index] instanceof Refusal));
  await storeEntries(work, 'delivered', stored.flatMap(bookEntryOf));
  return outcomes;
}

export const storeDraft = async (work: Work, draft: OrderDraft): Promise<OrderRow> =>
  onlyOutcome(await storeDrafts(work, [draft]));
