import { chargeFor } from '../../../../domain/billing/cards.ts';
import { taxOn } from '../../../../domain/billing/tax.ts';
import type { PublicAddress, PublicQuote, PublicTrip } from '../../../../domain/booking/publicBookings.ts';
import { PUBLIC_DAYS_AHEAD } from '../../../../domain/booking/publicBookings.ts';
import type { Point } from '../../../../domain/geo/points.ts';
import { metresBetween } from '../../../../domain/geo/points.ts';
import { totalOf } from '../../../../domain/money/ledger/dueLines.ts';
import type { OrderInput, VisitInput } from '../../../../domain/orders/input.ts';
import type { GeoWarning } from '../../../../domain/orders/placement.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { daysBetween, localDay, readInstant } from '../../../../domain/time/localTime.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import { openDaysOfTrip } from '../../booking/hours/openDays.ts';
import type { OrderDraft } from '../../booking/orders/draftOrder.ts';
import { draftOrder } from '../../booking/orders/draftOrder.ts';
import { withAnyContact } from '../../booking/orders/quotes.ts';
import type { Area } from '../../firm/network/geography.ts';
import { areaHolding, areasOf } from '../../firm/network/geography.ts';
import { findOnMap } from '../../geo/addresses/findOnMap.ts';
import { invalid, refuseFaults } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { usualRate } from '../statements/draftStatement.ts';
import type { OpenPage } from './openPages.ts';

export interface PricedTrip {
  draft: OrderDraft;
  /** Before tax. */
  price: number;
  tax_percent: number;
}

/** What is paid for a price. */
export const withTax = (
  price: number,
  { tax_percent, currency }: Pick<PublicBooking, 'tax_percent' | 'currency'>,
): number => chargeFor(price + taxOn(price, tax_percent), currency);

const isServed = ({ reach, city }: OpenPage, areas: Area[], location: Point): boolean =>
  areas.length > 0 ? areaHolding(areas, location) !== null : metresBetween(city.location, location) <= reach;

/** By the map alone: the address book would tell a stranger where customers live. */
function findVisit(
  reading: Reading,
  page: OpenPage,
  areas: Area[],
  end: 'pickup' | 'delivery',
  { address_line_1, postal_code, locality }: PublicAddress,
): { visit: VisitInput; warnings: GeoWarning[]; label: string } {
  const found = findOnMap(reading, page.city_id, { address_line_1, address_line_2: locality, postal_code });
  if (!found?.location)
    throw invalid({ [end]: found?.doubt === 'two_places' ? 'which_place' : 'not_on_map' });
  if (found.warnings.includes('not_enough_information')) throw invalid({ [end]: 'needs_house' });
  if (!isServed(page, areas, found.location)) throw invalid({ [end]: 'not_served' });
  const postcode = found.postal_code ?? postal_code;
  return {
    visit: { address_line_1, address_line_2: locality, postal_code: postcode, location: found.location },
    warnings: found.warnings.filter((each) => each === 'coordinates_imprecise'),
    label: [found.spelt?.address_line_1 ?? address_line_1, locality, postcode].filter(Boolean).join(', '),
  };
}

function refuseBadTrip(
  { now }: Reading,
  page: OpenPage,
  { weight, service_id, slot, job_at }: PublicTrip,
): void {
  const at = job_at && readInstant(job_at, page.city.time_zone);
  refuseFaults({
    ...(weight > page.most_weight && { weight: ['over_weight', { kilograms: page.most_weight / 1000 }] }),
    ...(service_id && !page.service_ids.includes(service_id) && { service_id: 'no_such_record' }),
    ...(at && !slot && at < now && { job_at: 'passed' }),
  });
}

async function taxPercentOf(reading: Reading, { company, service, settings }: OrderDraft): Promise<number> {
  const rate = await usualRate(reading, { party: 'company', party_id: company.id }, company, settings);
  return rate.tax_treatment === 'standard' ? (service?.tax_percent ?? rate.tax_percent) : 0;
}

/** Whom to ask for at each end. A quote knows nobody yet. */
type People = Record<'sender' | 'recipient', (visit: VisitInput) => VisitInput>;

export async function priceTrip(
  reading: Reading,
  page: OpenPage,
  trip: PublicTrip,
  people: People,
): Promise<PricedTrip & Record<'pickup' | 'delivery', string>> {
  refuseBadTrip(reading, page, trip);
  const areas = await areasOf(reading, page.city_id);
  const from = findVisit(reading, page, areas, 'pickup', trip.pickup);
  const to = findVisit(reading, page, areas, 'delivery', trip.delivery);
  const { slot, job_at, weight, parcels } = trip;
  const order: OrderInput = {
    ...people.recipient(to.visit),
    pickup: people.sender(from.visit),
    ...(slot ? { window_start_at: slot.start_at, window_end_at: slot.end_at } : { job_at }),
    weight,
    parcels: Array.from({ length: parcels }, () => ({})),
    service_id: trip.service_id ?? page.service_ids[0],
    assign_policy: page.assign_policy,
  };
  const draft = await draftOrder(reading, page.company_id, order);
  const taken = draft.slotPlace?.slot;
  if (slot && (taken?.start_at !== slot.start_at || taken.end_at !== slot.end_at))
    throw invalid({ window_start_at: 'not_a_slot' });
  const dayOf = (time: Instant): string => localDay(time, page.city.time_zone);
  if (daysBetween(dayOf(reading.now), dayOf(draft.jobAt)) > PUBLIC_DAYS_AHEAD)
    throw invalid({ job_at: slot || job_at ? 'over_a_week' : 'full_for_a_week' });
  const price = totalOf(draft.lines, 'charge');
  if (price <= 0) throw invalid({ delivery: 'not_served' });
  return {
    draft: { ...draft, geoWarnings: to.warnings, isPinGiven: false },
    price,
    tax_percent: await taxPercentOf(reading, draft),
    pickup: from.label,
    delivery: to.label,
  };
}

export const timesOfDraft = ({ jobAt, deadlineAt, input }: OrderDraft): PublicBooking['times'] => ({
  job_at: jobAt,
  window_start_at: input.window_start_at ?? null,
  deadline_at: deadlineAt,
});

export async function quoteTrip(reading: Reading, page: OpenPage, trip: PublicTrip): Promise<PublicQuote> {
  const people = { sender: withAnyContact, recipient: withAnyContact };
  const { draft, price, tax_percent, pickup, delivery } = await priceTrip(reading, page, trip, people);
  const { city, input, service, distance, distance_estimated } = draft;
  const total = withTax(price, { tax_percent, currency: city.currency });
  const where = { city, placeId: null, location: input.location ?? null, serviceId: service?.id ?? null };
  return {
    ...{ total, tax: total - price, currency: city.currency, pickup, delivery },
    ...{ distance: distance ?? 0, distance_estimated, ...timesOfDraft(draft) },
    days: await openDaysOfTrip(reading, where, PUBLIC_DAYS_AHEAD + 1),
  };
}
