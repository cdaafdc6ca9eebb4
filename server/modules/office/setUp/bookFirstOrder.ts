import * as z from 'zod';
import { code, line, money, phone, point, ref } from '../../../../domain/entities/fields.ts';
import type { Booking } from '../../../../domain/orders/booking.ts';
import { visitInput } from '../../../../domain/orders/input.ts';
import { createBooking } from '../../booking/orders/createBooking.ts';
import { companies, places } from '../../firm/network/rules.ts';
import { createRecord } from '../../platform/records/saveRecord.ts';
import { changeSettings } from '../../platform/settings/changeSettings.ts';
import type { Work } from '../../platform/work/work.ts';

/** Both ends need their pins, or the order would wait for one and never reach the driver. */
export const firstOrderInput = z.object({
  city_id: ref('cities'),
  company_name: line(),
  delivery_fee: money(),
  pickup: z.object({ address_line_1: line(), postal_code: code(), location: point() }),
  drops: z
    .array(
      visitInput
        .pick({ first_name: true, address_line_1: true, postal_code: true })
        .extend({ phone: phone(), location: point() }),
    )
    .min(1)
    .max(1),
});

/** Makes the order with the company that sends it and that company's site, or else none of them. */
export async function bookFirstOrder(
  work: Work,
  { city_id, company_name: name, delivery_fee, pickup, drops }: z.output<typeof firstOrderInput>,
): Promise<Booking> {
  const { address_line_1, postal_code } = pickup;
  const company = await createRecord(work, companies, {
    name,
    city_id,
    delivery_fee,
    address_line_1,
    postal_code,
  });
  // Its first order had a phone number alone, so its next one may too.
  await changeSettings(work, { level: 'company', owner_id: company.id }, { order_email_required: false });
  const site = await createRecord(work, places, { name, company_id: company.id, ...pickup });
  return createBooking(work, company.id, { place_id: site.id, drops });
}
