import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Stripe from 'stripe';
import { whenDone } from './whenDone.ts';

const MINIMUM = { gbp: 30, eur: 50, usd: 50, jpy: 50 };
const newId = (prefix) => `${prefix}_test_${randomUUID().replaceAll('-', '')}`;
const refusal = (status, code, message) => [
  status,
  { error: { type: 'invalid_request_error', code, message } },
];

/** Some of what a session may be given. Stripe refuses a name that it does not know. */
const SESSION_PARAMS = `mode line_items success_url cancel_url client_reference_id metadata locale expires_at
  customer_email adaptive_pricing allowed_payment_method_types payment_intent_data`.split(/\s+/);

function faultIn(form, { amount, currency }, now) {
  const unknown = [...form.keys()].find((name) => !SESSION_PARAMS.includes(name.replace(/\[.*/, '')));
  const minutes = (Number(form.get('expires_at')) - now / 1000) / 60;
  if (unknown) return ['parameter_unknown', `Received unknown parameter: ${unknown}`];
  if (!form.has('mode') || !form.has('success_url')) return ['parameter_missing', 'Missing required param'];
  if (form.has('expires_at') && !(minutes >= 30 && minutes <= 24 * 60))
    return [undefined, 'expires_at must be from 30 minutes to 24 hours ahead'];
  if (!/^\d+$/.test(amount)) return ['parameter_invalid_integer', `Invalid integer: ${amount}`];
  if (/bhd|jod|kwd|omr|tnd/.test(currency) && amount % 10 !== 0)
    return [undefined, 'The last digit must be 0'];
  if (amount < (MINIMUM[currency] ?? 1)) return ['amount_too_small', 'The total is too small'];
  if (amount > 99_999_999) return ['amount_too_large', 'The total is too large'];
}

/**
 * A stand-in for Stripe's API and its hosted page, set up as the firm's until the test ends. `server` has the `url`
 * that events go to, and an `admin`. The page's Pay button sends the signed event, and leads back to Waybill.
 */
export async function useStripe(server) {
  const stripe = {
    key: 'sk_test_stand_in',
    secret: 'whsec_stand_in',
    sessions: [],
    refunds: [],
    isDown: false,
  };
  const forms = new Map();

  function create(form) {
    const currency = form.get('line_items[0][price_data][currency]');
    const amount = form.get('line_items[0][price_data][unit_amount]');
    const fault = faultIn(
      form,
      { amount, currency },
      server.app ? Date.parse(server.app.clock()) : Date.now(),
    );
    if (fault) return refusal(400, ...fault);
    const id = newId('cs');
    const metadata = [...form].filter(([name]) => name.startsWith('metadata['));
    const session = {
      ...{ id, object: 'checkout.session', status: 'open', payment_status: 'unpaid', payment_intent: null },
      ...{
        amount_total: Number(amount),
        currency,
        url: `${stripe.url}/c/pay/${id}`,
        locale: form.get('locale'),
      },
      metadata: Object.fromEntries(metadata.map(([name, value]) => [name.slice(9, -1), value])),
    };
    stripe.sessions.push(session);
    forms.set(id, form);
    return [200, session];
  }

  const refundsOf = (asked) => [
    200,
    {
      object: 'list',
      data: stripe.refunds.filter((each) => each.payment_intent === asked.get('payment_intent')),
    },
  ];

  /** With `losesAnswers`, the refund is made and the caller hears of a failure. */
  function refund(form) {
    const session = stripe.sessions.find(
      ({ payment_intent }) => payment_intent === form.get('payment_intent'),
    );
    const before = refundsOf(form)[1].data.reduce((total, { amount }) => total + amount, 0);
    const amount = Number(form.get('amount'));
    if (!session || before + amount > session.amount_total)
      return refusal(400, 'charge_already_refunded', 'More than is left of the charge');
    stripe.refunds.push(stripe.refundOf(session, amount));
    return stripe.losesAnswers
      ? [502, { error: { type: 'api_error', message: 'Lost' } }]
      : [200, stripe.refunds.at(-1)];
  }

  function answer({ method, headers }, { pathname, searchParams }, form) {
    if (stripe.isDown) return [503, { error: { type: 'api_error', message: 'Down' } }];
    if (headers.authorization !== `Bearer ${stripe.key}`)
      return refusal(401, undefined, `Invalid API Key provided: ${headers.authorization.slice(7)}`);
    if (pathname === '/v1/refunds') return method === 'POST' ? refund(form) : refundsOf(searchParams);
    const [id, action] = pathname.split('/').slice(4);
    if (!id) return method === 'POST' ? create(form) : [200, { object: 'list', data: stripe.sessions }];
    const session = stripe.sessions.find((each) => each.id === id);
    if (!session) return refusal(404, 'resource_missing', 'No such checkout.session');
    if (action === 'expire') {
      if (session.status !== 'open') return refusal(400, undefined, 'Only an open session can be expired');
      Object.assign(session, { status: 'expired', url: null });
    }
    const intent = { id: session.payment_intent, status: session.intent_status };
    return [200, searchParams.has('expand[0]') ? { ...session, payment_intent: intent } : session];
  }

  async function hostedPage(request, response, id) {
    const session = stripe.sessions.find((each) => each.id === id);
    if (session?.status !== 'open') return response.writeHead(410).end('This session is over');
    if (request.method === 'POST') {
      await stripe.pay(session);
      return response.writeHead(303, { location: forms.get(id).get('success_url') }).end();
    }
    const name = forms.get(id).get('line_items[0][price_data][product_data][name]');
    response
      .writeHead(200, { 'content-type': 'text/html; charset=utf-8' })
      .end(`<!doctype html><title>Checkout</title>
      <h1>${name}</h1><p>${session.amount_total} ${session.currency}</p><form method="post"><button>Pay</button></form>`);
  }

  const http = createServer(async (request, response) => {
    const url = new URL(request.url, stripe.url);
    if (!url.pathname.startsWith('/v1/'))
      return hostedPage(request, response, url.pathname.split('/').at(-1));
    const [status, body] = answer(request, url, new URLSearchParams(await text(request)));
    response
      .writeHead(status, { 'content-type': 'application/json', 'stripe-should-retry': 'false' })
      .end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');

  const set = (stripe_secret_key, stripe_webhook_secret, stripe_url) =>
    server.admin.put('/object_settings?level=global&owner_id=0', {
      object_settings: { stripe_secret_key, stripe_webhook_secret, stripe_url },
    });
  Object.assign(stripe, {
    url: `http://127.0.0.1:${http.address().port}`,
    /** Sends a signed event, and gives the reply's status. */
    async send(
      type,
      object,
      { secret = stripe.secret, timestamp, created = Math.floor(Date.now() / 1000) } = {},
    ) {
      const payload = JSON.stringify(
        { id: newId('evt'), object: 'event', type, created, data: { object } },
        null,
        2,
      );
      const signature = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
      const headers = { 'content-type': 'application/json; charset=utf-8', 'stripe-signature': signature };
      const response = await fetch(`${server.url}/api/v2/stripe/webhook`, {
        method: 'POST',
        headers,
        body: payload,
      });
      await response.text();
      return response.status;
    },
    /** The payer finishes, and no event is sent yet. With `unpaid`, their method is a delayed one. */
    complete(session, payment_status = 'paid') {
      if (session.status !== 'open') throw new Error(`The session is ${session.status}`);
      const intent_status = payment_status === 'paid' ? 'succeeded' : 'processing';
      return Object.assign(session, {
        status: 'complete',
        url: null,
        payment_status,
        payment_intent: newId('pi'),
        intent_status,
      });
    },
    pay: (session) => stripe.send('checkout.session.completed', stripe.complete(session)),
    turnOff: () => set(null, null, null),
    /** A refund as the dashboard makes it, for `send`. */
    refundOf: ({ payment_intent, currency }, amount) => ({
      id: newId('re'),
      object: 'refund',
      payment_intent,
      currency,
      amount,
      status: 'succeeded',
    }),
    /** Presses the button on an invoice's page. Gives the session that it leads to, or else the address. */
    async checkout({ pay_url }) {
      const headers = { 'content-type': 'application/x-www-form-urlencoded' };
      const response = await fetch(pay_url, { method: 'POST', headers, body: '', redirect: 'manual' });
      await response.text();
      const location = response.headers.get('location');
      return stripe.sessions.find(({ url }) => location && url === location) ?? location;
    },
  });
  await set(stripe.key, stripe.secret, stripe.url);
  whenDone(async () => {
    await set(null, null, null);
    http.close().closeAllConnections();
  });
  return stripe;
}
