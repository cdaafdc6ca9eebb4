import { openBookingPage } from '../../support/bookingPage.ts';
import { clientOf } from '../../support/client.ts';
import { hoursOf } from '../../support/hours.ts';
import { useStripe } from '../../support/stripe.ts';

/** It is not paid, so it still holds its slot. */
async function bookOnPublicPage(server, city) {
  const day = new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10);
  await hoursOf(server.admin, { city }).slot('09:00', '12:00', 5, { day });
  await server.admin.put('/object_settings/global.0.tax_percent', { object_setting: { value: 20 } });
  const page = await openBookingPage(server, city);
  const { days } = (await page.quote()).body;
  await page.book({ slot: days.find(({ slots }) => slots).slots[0] });
}

/** Pays an invoice by card, refunds a little of it at Stripe, and exports it. */
export async function payByCardAndExport({ admin, baseUrl, city }, { id }, mappedCity) {
  const stripe = await useStripe({ admin, url: baseUrl() });
  const session = await stripe.checkout(await admin.get(`/statements/${id}`));
  await stripe.pay(session);
  await stripe.send('refund.created', stripe.refundOf(session, 10));
  await bookOnPublicPage({ admin, anonymous: clientOf(baseUrl) }, mappedCity);
  await admin.post('/accounts_exports', { accounts_export: { city_id: city.id, format: 'xero' } });
}
