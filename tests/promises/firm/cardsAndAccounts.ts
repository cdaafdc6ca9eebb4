import { useStripe } from '../../support/stripe.ts';

/** Pays an invoice by card, refunds a little of it at Stripe, and exports it. */
export async function payByCardAndExport({ admin, baseUrl, city }, { id }) {
  const stripe = await useStripe({ admin, url: baseUrl() });
  const session = await stripe.checkout(await admin.get(`/statements/${id}`));
  await stripe.pay(session);
  await stripe.send('refund.created', stripe.refundOf(session, 10));
  await admin.post('/accounts_exports', { accounts_export: { city_id: city.id, format: 'xero' } });
}
