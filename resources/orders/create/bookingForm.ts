import type { CityChoice } from '../../../dataProviders/cities.ts';
import type { Body } from '../../../domain/api/calls.ts';
import type { Place } from '../../../domain/entities/place.ts';
import type { BookingInput } from '../../../domain/orders/booking.ts';
import type { BasketItem, OrderInput, VisitInput } from '../../../domain/orders/input.ts';
import { newVisitOf, type VisitForm } from '../visits/visitForm.ts';

export type DropForm = VisitForm &
  Pick<OrderInput, 'customer_id' | 'reference' | 'weight' | 'cash_due' | 'exception_ids'> & {
    parcels: number;
    items: BasketItem[];
  };

export interface BookingForm extends Omit<BookingInput, 'pickup' | 'drops'> {
  from: 'site' | 'address';
  company_id: number | null;
  city_id: number | null;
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
  company_name: string;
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

export async function bookingBody(
  form: BookingForm,
  city: CityChoice | undefined,
): Promise<Body<'POST /bookings'>> {
  const { from, company_id, city_id, place_id, pickup, drops, job_at, ...shared } = form;
  const inputOf = (visit: VisitForm): Promise<VisitInput> => newVisitOf(visit, city, company_id);
  const booking = {
    ...shared,
    ...(from === 'site' ? { place_id } : { pickup: await inputOf(pickup) }),
    // A typed time has no offset. One that still has is the moment the form opened, and means "now".
    job_at: job_at?.endsWith('Z') ? null : job_at,
    drops: await Promise.all(drops.map(inputOf)),
  };
  return { company_id, booking };
}

/** Where the input of a field is. */
export function placeOfField(name: string): { step: BookingStep; drop: number } {
  const drop = Number(/^drops\.(\d+)/.exec(name)?.[1] ?? 0);
  if (/^(pickup|place_id|company_id)/.test(name)) return { step: 'pickup', drop };
  const isOfVisit =
    /^drops\.\d+\.(first_name|last_name|email|phone|street|address_line_2|postal_code|location|customer_id)$/.test(
      name,
    );
  return { step: isOfVisit ? 'drop_off' : 'details', drop };
}
