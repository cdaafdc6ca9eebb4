import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import type { PublicBookingView } from '../../../../domain/booking/publicBookings.ts';
import {
  publicBookingInput,
  publicBookingReply,
  publicPageReply,
  publicQuoteReply,
  publicTripInput,
} from '../../../../domain/booking/publicBookings.ts';
import type { BookingPage } from '../../../../domain/entities/bookingPage.ts';
import { bookingPage } from '../../../../domain/entities/bookingPage.ts';
import { line, money } from '../../../../domain/entities/fields.ts';
import { suggestionReply } from '../../../../domain/geo/addressBook.ts';
import type { PublicBooking } from '../../../db/tables/cards.ts';
import { suggestFromMap } from '../../geo/gazetteer/suggest.ts';
import { loadedMapOf } from '../../geo/maps/loadedMaps.ts';
import { forNetwork } from '../../platform/limits/callers.ts';
import { countLook } from '../../platform/limits/countLook.ts';
import { countAttempt } from '../../platform/limits/limitFailures.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { recordRoutes } from '../../platform/records/routes.ts';
import { notFound, Refusal } from '../../platform/refusals/refusal.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, languageOf, PUBLIC, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { reading, transact } from '../../platform/work/work.ts';
import { viewOfBooking } from './bookings.ts';
import { bookTrip, earlierBooking, priceBooking } from './bookTrip.ts';
import { cancelBooking } from './cancelBooking.ts';
import { openCheckout } from './checkout.ts';
import { openPage, publicPages } from './openPages.ts';
import { quoteTrip } from './priceTrip.ts';
import { bookingPages, readinessOf, readinessReply } from './rules.ts';

const SUGGESTIONS = 6;

// Each for one network address.
const TYPING = { name: 'booking page suggestions', failures: 600, seconds: 600 };
const QUOTES = { name: 'booking page quotes', failures: 120, seconds: 600 };
const BOOKINGS = { name: 'booking page bookings', failures: 10, seconds: 3600 };
/** For one booking. */
const LOOKS = { name: 'public booking', failures: 120, seconds: 60 };

const count = ({ server, ip }: FastifyRequest, limit: typeof QUOTES): Promise<void> =>
  countAttempt(server.app, ...forNetwork(ip, limit));

async function bookingAt(request: FastifyRequest, token: string): Promise<PublicBooking> {
  const { app } = request.server;
  const booking = await app.db
    .selectFrom('public_bookings')
    .selectAll()
    .where('token', '=', token)
    .executeTakeFirst();
  if (!booking) {
    await countLook(request, `public booking ${token}`);
    throw notFound();
  }
  await countAttempt(app, { ...LOOKS, key: booking.id });
  return booking;
}

function pageRoutes(api: Api): void {
  const { app } = api;
  const anyone = (): Reading => reading(app, null);
  const config = PUBLIC;

  api.get('/book', { config, schema: { response: { 200: z.array(publicPageReply) } } }, () =>
    publicPages(anyone()),
  );

  const querystring = z.object({ q: line() });
  const suggestion = suggestionReply.pick({ address_line_1: true, postal_code: true, locality: true });
  api.get(
    '/book/:id/addresses',
    { config, schema: { params: byId, querystring, response: { 200: z.array(suggestion) } } },
    async (request) => {
      const { city_id } = await openPage(anyone(), request.params.id);
      await count(request, TYPING);
      const gazetteer = loadedMapOf(anyone(), city_id)?.gazetteer;
      const found = gazetteer ? suggestFromMap(gazetteer, request.query.q, SUGGESTIONS) : [];
      return found.map(({ address_line_1, postal_code, locality }) => ({
        address_line_1,
        postal_code,
        locality,
      }));
    },
  );

  api.post(
    '/book/:id/quote',
    {
      config,
      schema: {
        params: byId,
        body: z.object({ trip: publicTripInput }),
        response: { 200: publicQuoteReply },
      },
    },
    async (request) => {
      const page = await openPage(anyone(), request.params.id);
      await count(request, QUOTES);
      return quoteTrip(anyone(), page, request.body.trip);
    },
  );

  api.post(
    '/book/:id',
    {
      config,
      schema: {
        params: byId,
        body: z.object({ booking: publicBookingInput }),
        response: { 200: publicBookingReply },
      },
    },
    async (request) => {
      const input = request.body.booking;
      const page = await openPage(anyone(), request.params.id);
      await count(request, QUOTES);
      if (!(await earlierBooking(anyone(), input))) {
        // A slip in the form costs none of the few bookings.
        await priceBooking(anyone(), page, input).catch(leaveToBooking);
        await count(request, BOOKINGS);
      }
      const booking = await transact(app, null, (work) => bookTrip(work, page, input, languageOf(request)));
      return viewOfBooking(anyone(), await openCheckout(app, booking));
    },
  );
}

/** A slot may have been filled by this very booking's first tap, which only the transaction can tell. */
function leaveToBooking(error: unknown): void {
  if (!(error instanceof Refusal && error.fields.window_start_at)) throw error;
}

function bookedRoutes(api: Api): void {
  const { app } = api;
  const view = (booking: PublicBooking): Promise<PublicBookingView> =>
    viewOfBooking(reading(app, null), booking);
  const config = PUBLIC;
  const schema = { params: z.object({ token: z.string().max(100) }), response: { 200: publicBookingReply } };

  api.get('/booked/:token', { config, schema }, async (request) =>
    view(await bookingAt(request, request.params.token)),
  );
  api.post('/booked/:token/checkout', { config, schema }, async (request) =>
    view(await openCheckout(app, await bookingAt(request, request.params.token))),
  );
  api.post(
    '/booked/:token/cancel',
    { config, schema: { ...schema, body: z.object({ refund: money() }) } },
    async (request) => {
      const booking = await bookingAt(request, request.params.token);
      return view(await transact(app, null, (work) => cancelBooking(work, booking, request.body.refund)));
    },
  );
}

export function bookingPageRoutes(api: Api): void {
  recordRoutes(api, bookingPages);
  api.get(
    '/booking_pages/:id/readiness',
    { config: allow('booking_pages', 'read'), schema: { params: byId, response: { 200: readinessReply } } },
    async (request) => {
      const from = readingFor(request);
      return readinessOf(
        from,
        await readRecord<BookingPage>(from, tableSource(bookingPage), request.params.id),
      );
    },
  );
  pageRoutes(api);
  bookedRoutes(api);
}
