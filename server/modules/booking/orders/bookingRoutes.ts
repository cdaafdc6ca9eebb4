import { z } from 'zod';
import { optional, ref } from '../../../../domain/entities/fields.ts';
import { bookingInput, bookingQuoteReply, bookingReply } from '../../../../domain/orders/booking.ts';
import { findCompany } from '../../firm/network/findCompany.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, readingFor } from '../../platform/routes/route.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { createBooking } from './createBooking.ts';
import { quoteBooking } from './quotes.ts';

const body = z.object({ company_id: optional(ref('companies')), booking: bookingInput });
const owners = z.object({ company_id: ref('companies') });

export function bookingRoutes(api: Api): void {
  const config = allow('orders', 'create');
  api.post('/bookings', { config, schema: { body, response: { 201: bookingReply } } }, (request, reply) => {
    reply.code(201);
    return act(request, (work) => createBooking(work, request.body.company_id, request.body.booking));
  });
  api.post('/bookings/quote', { config, schema: { body, response: { 200: bookingQuoteReply } } }, (request) =>
    quoteBooking(readingFor(request), request.body.company_id, request.body.booking),
  );
  api.get(
    '/bookings/form_rules',
    { config, schema: { querystring: owners, response: { 200: z.object({ email_required: z.boolean() }) } } },
    async (request) => {
      const reading = readingFor(request);
      const { city_id } = await findCompany(reading, request.query.company_id);
      const settings = await settingsFor(reading, { ...request.query, city_id });
      return { email_required: settings.order_email_required };
    },
  );
}
