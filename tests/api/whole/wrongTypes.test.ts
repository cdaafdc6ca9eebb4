import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();
const NUMBER = 'Must be a number, not text: send it without quotes';
const MINOR_UNITS = 'Must be a whole number of minor units, such as 1250 for 12.50';

test('a number sent as text, or text sent as a number, is refused with that cause', async () => {
  const firm = await server.firm();
  const cases = [
    [{ weight: '1200' }, { weight: NUMBER }],
    [{ weight: 'heavy' }, { weight: 'Must be a number' }],
    [{ parcels: [{ weight: '3' }] }, { 'parcels.0.weight': NUMBER }],
    [{ cash_due: '1250' }, { cash_due: NUMBER }],
    [{ cash_due: '12.50' }, { cash_due: MINOR_UNITS }],
    [{ cash_due: 12.5 }, { cash_due: MINOR_UNITS }],
    [{ cash_due: { valueOf: 1, toString: 1 } }, { cash_due: 'Must be a number' }],
    [{ phone: 7700900123 }, { phone: 'Must be text, not a number: send it in quotes' }],
    [{ job_at: 1800000000 }, { job_at: 'Must be a real date and time, such as 2027-03-28T09:30' }],
    [
      { location: { lat: '51.59', lng: '-2.99' } },
      { location: 'lat and lng must be numbers, not text: send them without quotes' },
    ],
    [{ location: { lat: 151, lng: 0 } }, { location: 'Needs lat from -90 to 90 and lng from -180 to 180' }],
  ];
  for (const [fields, errors] of cases) {
    const { status, body } = await server.admin.send('POST', '/orders', firm.orderBody(fields));
    expect([status, body.errors]).toEqual([422, errors]);
  }

  const orders = cases.map(([fields]) => firm.orderBody(fields).order);
  const { results } = await server.admin.post('/orders/any/batch_create', { orders });
  expect(results.map(({ errors }) => errors)).toEqual(cases.map(([, errors]) => errors));

  const { body } = await server.admin.send('PUT', `/places/${firm.place.id}`, {
    place: { warehouse: 'true' },
  });
  expect(body.errors).toEqual({ warehouse: 'Must be true or false, not text: send it without quotes' });
});
