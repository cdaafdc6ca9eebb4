import { morningOf } from '../../../../domain/booking/hours/wholeDay.ts';
import type { City } from '../../../../domain/entities/city.ts';
import type { Company } from '../../../../domain/entities/company.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import type { Service } from '../../../../domain/entities/service.ts';
import { takesOrdersOf } from '../../../../domain/firm/takesOrdersOf.ts';
import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import type { DueLine } from '../../../../domain/money/ledger/dueLines.ts';
import {
  type OrderInput,
  orderInput,
  ownPickup,
  totalWeight,
  type VisitInput,
  visitInput,
} from '../../../../domain/orders/input.ts';
import type { GeoWarning } from '../../../../domain/orders/placement.ts';
import type { TimeWindow } from '../../../../domain/orders/times.ts';
import { pastWindowsOf, timeFaults, usualDeadline } from '../../../../domain/orders/times.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { type Instant, later } from '../../../../domain/time/instants.ts';
import { areaHolding } from '../../firm/network/geography.ts';
import { type Distance, distanceBetween } from '../../geo/travel/distanceBetween.ts';
import { firstLines, quote } from '../../lifecycle/money/priceOrders.ts';
import type { Quotation } from '../../lifecycle/money/requote.ts';
import { localise } from '../../platform/records/region.ts';
import { seesOrder } from '../../platform/records/scope.ts';
import { type FieldFault, invalid, Refusal, refuseFaults } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';
import { withPins } from '../addresses/placeOrders.ts';
import type { SlotPlace } from '../hours/keepHours.ts';
import { keepHours } from '../hours/keepHours.ts';
import { windowFor } from '../hours/openDays.ts';
import type { LookUps } from './lookUps.ts';
import { lookUpsFor } from './lookUps.ts';

/** An order that has been checked and priced, and not yet stored. */
export interface OrderDraft extends Distance {
  input: OrderInput;
  pickup: VisitInput;
  company: Company;
  city: City;
  place: Place | undefined;
  /** The site, unless the pickup is at another address. */
  pickupPlaceId: number | null;
  serviceAreaId: number | null;
  wayPointId: number | null;
  service: Service | undefined;
  jobAt: Instant;
  deadlineAt: Instant;
  settings: Settings;
  geoWarnings: GeoWarning[];
  /** Whether the drop-off's pin goes into the address book. */
  isPinGiven: boolean;
  quotation: Quotation;
  lines: DueLine[];
  bookingId?: number | null;
  slotPlace?: SlotPlace;
  pickupCashDue?: number;
}

export function contactFaults({
  email,
  phone,
}: Pick<VisitInput, 'email' | 'phone'>): Record<string, FieldFault> {
  return email || phone ? {} : { email: 'email_or_phone', phone: 'email_or_phone' };
}

/** `given` may say when, how long or whom to ask for. */
function visitAt(place: Place, given: OrderInput['pickup']): VisitInput {
  const { name, email, address_line_1, address_line_2, postal_code, location } = place;
  return {
    first_name: name,
    email,
    phone: place.phone ?? place.mobile,
    address_line_1,
    address_line_2,
    postal_code,
    location,
    service_seconds: place.pickup_service_seconds,
    ...Object.fromEntries(
      Object.entries(given ?? {}).filter(([, value]) => value !== null && value !== undefined),
    ),
  };
}

/** A customer who belongs to no company is everyone's. */
export async function checkCustomer(
  { db }: Reading,
  companyId: number,
  customerId: number | null | undefined,
): Promise<void> {
  if (!customerId) return;
  const customer = await db
    .selectFrom('customers')
    .select('company_id')
    .where('id', '=', customerId)
    .executeTakeFirst();
  if (customer?.company_id && customer.company_id !== companyId)
    throw invalid({ customer_id: 'other_company' });
}

/** The company's own waypoint that is nearest to the pickup. */
async function companyWayPoint(lookUps: LookUps, company: Company, pickup: Point): Promise<number | null> {
  const own = await lookUps.wayPoints(company);
  return (
    own.toSorted((a, b) => metresBetween(pickup, a.location) - metresBetween(pickup, b.location))[0]?.id ??
    null
  );
}

/** With no `companyId`, the order is the API key's company's, or else the site's. */
export async function ownersOf(
  reading: Reading,
  companyId: number | null | undefined,
  given: OrderInput,
  lookUps: LookUps,
): Promise<Pick<OrderDraft, 'company' | 'place' | 'city'>> {
  if (!given.place_id && !given.pickup) throw invalid({ place_id: 'place_or_pickup' });
  if (!given.place_id && !ownPickup(given)) throw invalid({ 'pickup.address_line_1': 'required' });
  const namedId = companyId ?? reading.actor?.apiKey?.company_id;
  const named = namedId ? await lookUps.company(namedId) : undefined;
  await lookUps.checkReferences(given);
  const place = given.place_id ? await lookUps.site(given.place_id) : undefined;
  const company = named ?? (await lookUps.company(place && (await lookUps.companyAt(place))));
  if (place && !takesOrdersOf(place, company)) throw invalid({ place_id: 'other_company' });
  await checkCustomer(reading, company.id, given.customer_id);
  return { company, place, city: await lookUps.city(company.city_id) };
}

export const policyOf = ({
  input,
  place,
}: Pick<OrderDraft, 'input' | 'place'>): NonNullable<OrderInput['assign_policy']> =>
  input.assign_policy ?? (place?.warehouse ? 'queued' : 'auto');

const wholeDayOf = ({ day, job_at, window_start_at, window_end_at }: OrderInput, zone: string): TimeWindow =>
  day && !job_at && !window_start_at && !window_end_at ? windowFor(day, zone) : {};

export async function draftOrder(
  reading: Reading,
  companyId: number | null | undefined,
  given: OrderInput,
  lookUps: LookUps = lookUpsFor(reading, [given]),
): Promise<OrderDraft> {
  const { company, place, city } = await ownersOf(reading, companyId, given, lookUps);
  const placement = await lookUps.pins({ city_id: city.id, company_id: company.id }, given);
  const read = localise(orderInput.shape, withPins(given, placement), city);
  const asked = {
    ...read,
    ...wholeDayOf(read, city.time_zone),
    pickup: read.pickup && localise(visitInput.shape, read.pickup, city, 'pickup.'),
    service_seconds:
      read.service_seconds ??
      (await lookUps.customerSeconds(company.id, read)) ??
      place?.delivery_service_seconds,
  };
  const pickup = ownPickup(asked) ?? visitAt(place as Place, asked.pickup);
  refuseFaults({
    ...contactFaults(asked),
    ...pastWindowsOf({ ...asked, pickup }, reading.now, city.time_zone),
    ...timeFaults({ ...asked, pickup }),
  });

  const site = ownPickup(given) ? undefined : place;
  const service = await lookUps.service(asked.service_id ?? company.service_id);
  const trip = {
    city,
    placeId: site?.id ?? null,
    location: asked.location ?? null,
    serviceId: service?.id ?? null,
  };
  const kept = lookUps.diary && (await keepHours(reading, lookUps.diary, trip, { ...asked, pickup }));
  const fitted = { ...asked, ...kept?.times };
  // A depot's vans leave when their shifts begin.
  const morning =
    !place?.warehouse &&
    morningOf(fitted, await lookUps.diary?.timetableOf(trip), city.time_zone, reading.now);
  const input = { ...fitted, ...(morning && { job_at: morning }) };

  const settings = await lookUps.settings(city.id, company.id, place?.id);
  const measured = await distanceBetween(
    reading,
    (await lookUps.travel())(company),
    pickup.location,
    input.location,
  );
  const jobAt =
    input.job_at ?? input.window_start_at ?? later(reading.now, pickup.window_start_at ?? reading.now);
  const isPreOrder = policyOf({ input, place }) === 'queued';
  const rule = { service, minutes: settings.deadline_minutes, isPreOrder, zone: city.time_zone };
  const quotation = await quote(
    lookUps.areas,
    await lookUps.tariff(company, service, settings, place?.id),
    city,
    {
      metres: measured.distance,
      grams: totalWeight(input),
      pickup,
      dropOff: input,
      jobAt,
    },
  );

  return {
    ...{ input, pickup, company, city, place, service, settings, ...measured, jobAt },
    pickupPlaceId: site?.id ?? null,
    serviceAreaId: site
      ? site.service_area_id
      : areaHolding(await lookUps.areas(city.id), pickup.location ?? null),
    wayPointId:
      place?.way_point_id ?? (await companyWayPoint(lookUps, company, pickup.location ?? city.location)),
    deadlineAt: input.deadline_at ?? usualDeadline({ ...input, pickup, job_at: jobAt }, rule),
    geoWarnings: placement.dropOff.warnings,
    isPinGiven: placement.isGiven,
    slotPlace: kept?.place,
    quotation,
    lines: firstLines([quotation]).flat(),
  };
}

/** For an order whose time follows from other work: a part of another, a way back, or a stop on a route. */
export const draftAtAnyHour = (
  reading: Reading,
  companyId: number | null | undefined,
  given: OrderInput,
): Promise<OrderDraft> =>
  draftOrder(reading, companyId, given, { ...lookUpsFor(reading, [given]), diary: undefined });

export function checkScope({ actor }: Reading, { company, serviceAreaId }: OrderDraft): void {
  if (actor && !seesOrder(actor, { company_id: company.id, service_area_id: serviceAreaId }))
    throw new Refusal(422, 'outside_scope');
}
