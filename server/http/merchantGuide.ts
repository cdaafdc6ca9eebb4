// What the reference page says to a merchant's developer, who needs twenty of its several hundred routes.

export const MERCHANT_TAG = {
  name: 'For merchants',
  description: 'All that an API key may call',
};

export const INTRODUCTION = `Press **Authorize** and give an API key, or the \`app_token\` from \`POST /api/v2/user_sessions\`. Calls tried here are real.

Money is in minor units, distance in metres and weight in grams. An error is \`{"code", "message", "errors"}\`.
A POST with an \`Idempotency-Key\` header is safe to send again.`;

const ORDER = {
  place_id: 1,
  external_id: 'A-1',
  first_name: 'Cara',
  phone: '+447700900123',
  address_line_1: '12 Park Road',
  postal_code: 'NP20 2PW',
  location: { lat: 51.593, lng: -2.998 },
};

/** A summary, and a body that works where one made from the schema would not. */
const ROUTES: Record<string, [summary: string, example?: object]> = {
  'GET /choices/places': ['The sites to collect from, for place_id'],
  'GET /choices/services': ['The services, for service_id'],
  'POST /orders/quote': ['Ask an order’s price', { order: ORDER }],
  'POST /orders': ['Book an order', { order: ORDER }],
  'POST /orders/any/batch_create': ['Book up to 500 orders', { orders: [ORDER] }],
  'POST /orders/import': ['Book the orders in a CSV or XLSX file'],
  'POST /bookings/quote': ['Ask the price of one pickup with several drop-offs'],
  'POST /bookings': ['Book one pickup with several drop-offs'],
  'GET /orders': ['Find orders'],
  'GET /orders/export': ['Save orders as CSV or XLSX'],
  'GET /orders/:id': ['Read an order'],
  'GET /orders/:id/events': ['An order’s log'],
  'GET /orders/:id/parts': ['An order’s visits, parcels and price lines'],
  'GET /orders/:id/job_constraints': ['An order’s proofs, asked for and given'],
  'GET /orders/:id/proofs/:proof_id/file': ['A proof’s picture or signature'],
  'GET /orders/:id/proof_of_delivery': ['The proof of delivery, as a PDF'],
  'PUT /orders/:id': ['Correct an order', { order: { note: 'Ring twice' } }],
  'PUT /orders/:id/cancel': ['Cancel an order', {}],
  'PUT /orders/any/batch_cancel': ['Cancel several orders'],
  'DELETE /orders/:id': ['Cancel an order'],
};

export function guideTo(method: string, url: string): { summary?: string; example?: object } {
  const [summary, example] = ROUTES[`${method} ${url.replace(/^\/api\/v2/, '')}`] ?? [];
  return { summary, example };
}
