import type { CityChoice } from '../../../dataProviders/cities.ts';
import type { Body } from '../../../domain/api/calls.ts';
import type { RepeatedDrop } from '../../../domain/booking/bookAgain.ts';
import type { Place } from '../../../domain/entities/place.ts';
import type { BookingInput } from '../../../domain/orders/booking.ts';
import type { BasketItem, OrderInput, VisitInput } from '../../../domain/orders/input.ts';
import { newVisitOf, type VisitForm } from '../visits/visitForm.ts';

export type DropForm = VisitForm &
  Pick<OrderInput, 'customer_id' | 'reference' | 'weight' | 'cash_due' | 'exception_ids'> & {
    parcels: number;
    /** Of each parcel. */
    volume?: number | null;
    items: BasketItem[];
    /** The parcels of an order that is booked again, and what they weighed together. */
    earlier?: Pick<RepeatedDrop, 'parcels' | 'weight'>;
  };

export interface BookingForm extends Omit<BookingInput, 'pickup' | 'drops'> {
  from: 'site' | 'address';
  company_id: number | null;
  city_id: number | null;
  ready_at?: string | null;
  pickup: VisitForm;
  drops: DropForm[];
}

export const BOOKING_STEPS = ['pickup', 'drop_off', 'details', 'price'] as const;
export type BookingStep = (typeof BOOKING_STEPS)[number];

export const emptyDrop = (): DropForm => ({ parcels: 1, items: [] });

export type SiteChoice = Pick<
  Place,
  'id' | 'name' | 'company_id' | 'city_id' | 'address_line_1' | 'postal_code' | 'warehouse'
> & {
  company_name: string | null;
};

export const emptyBooking = (site?: SiteChoice): BookingForm => ({
  from: 'site',
  company_id: site?.company_id ?? null,
  city_id: site?.city_id ?? null,
  place_id: site?.id ?? null,
  pickup: {},
  drops: [emptyDrop()],
  job_at: new Date().toISOString(),
  assign_policy: site?.warehouse ? 'queued' : 'auto',
});

/** The one volume that all of them have, if there is one. */
export const sharedVolume = (parcels: RepeatedDrop['parcels']): number | null =>
  parcels.every(({ volume }) => volume === parcels[0]?.volume) ? (parcels[0]?.volume ?? null) : null;

/** Earlier parcels keep their own weights and volumes, until what the form shows of them is changed. */
function parcelsOf({ parcels: count, weight, volume = null, earlier }: DropForm): OrderInput['parcels'] {
  const kept = earlier?.parcels.length === count ? earlier : undefined;
  return Array.from({ length: count }, (_, index) => ({
    weight: kept?.weight === weight ? kept?.parcels[index]?.weight : null,
    volume: kept && sharedVolume(kept.parcels) === volume ? kept.parcels[index]?.volume : volume,
  }));
}

export const hasWindowStart = ({ pickup, drops }: BookingForm): boolean =>
  [pickup, ...drops].some(({ window_start_at }) => window_start_at);

/** A typed time has no offset. One that still has is the moment the form opened: as soon as the goods and windows allow. */
function jobTimeOf(form: BookingForm): BookingForm['job_at'] {
  if (!form.job_at?.endsWith('Z')) return form.job_at;
  return hasWindowStart(form) ? null : (form.ready_at ?? null);
}

export async function bookingBody(
  form: BookingForm,
  city: CityChoice | undefined,
): Promise<Body<'POST /bookings'>> {
  const { from, company_id, city_id, place_id, pickup, drops, ready_at, ...shared } = form;
  const inputOf = (visit: VisitForm): Promise<VisitInput> => newVisitOf(visit, city, company_id);
  async function dropOf(drop: DropForm): Promise<OrderInput> {
    const { volume, earlier, ...visit } = drop;
    return { ...(await inputOf(visit)), parcels: parcelsOf(drop), ready_at };
  }
  const { window_start_at, window_end_at, service_seconds, note } = pickup;
  const atSite = { place_id, pickup: { window_start_at, window_end_at, service_seconds, note } };
  const booking = {
    ...shared,
    ...(from === 'site' ? atSite : { pickup: await inputOf(pickup) }),
    job_at: jobTimeOf(form),
    drops: await Promise.all(drops.map(dropOf)),
  };
  return { company_id, booking };
}

/** Where the input of a field is. */
export function placeOfField(name: string): { step: BookingStep; drop: number } {
  const drop = Number(/^drops\.(\d+)/.exec(name)?.[1] ?? 0);
  if (/^(pickup(?!\.(window_|service_seconds|note))|place_id|company_id)/.test(name))
    return { step: 'pickup', drop };
  const isOfVisit =
    /^drops\.\d+\.(first_name|last_name|email|phone|street|address_line_2|postal_code|location|customer_id)$/.test(
      name,
    );
  return { step: isOfVisit ? 'drop_off' : 'details', drop };
}
