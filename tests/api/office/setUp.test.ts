import { expect, test } from 'vitest';
import { phoneReach } from '../../../server/modules/office/setUp/phoneReach.ts';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const towns = (q, home = 'GB') => server.admin.get(`/towns?${new URLSearchParams({ q, home })}`);
const counts = () => server.admin.get('/set_up');

test.each([
  ['newport', 'GB', 'GB', 'Europe/London'],
  ['Newport, RI', 'US', 'US', 'America/New_York'],
  ['München', 'GB', 'DE', 'Europe/Berlin'],
  ['MUNICH', 'DE', 'DE', 'Europe/Berlin'],
  ['sao paulo', 'PT', 'BR', 'America/Sao_Paulo'],
  ['saint etienne', 'FR', 'FR', 'Europe/Paris'],
  ['Las Palmas de', 'ES', 'ES', 'Atlantic/Canary'],
])('“%s”, typed in %s, is a town in %s', async (q, home, country, time_zone) => {
  expect((await towns(q, home))[0]).toMatchObject({ country, time_zone });
});

test('a firm is founded once, and its first order makes its company and site, or else nothing', async () => {
  expect(new Set(Object.values(await counts()))).toEqual(new Set([0]));
  const [town] = await towns('Köln');
  const firm = { ...town, firm_name: 'Flitzer', language: 'de', currency: 'EUR', distance_unit: 'km' };
  const wrong = { ...firm, ...(await towns('Newport, RI', 'US'))[0], currency: 'USD' };
  const found = (body) => server.admin.send('POST', '/set_up/firm', body);
  const replies = await Promise.all([1, 2].map(() => found({ firm: wrong })));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const [{ id: replaces }] = await server.admin.list('cities');
  await found({ firm, replaces });
  const [city] = await server.admin.list('cities');
  expect(city).toMatchObject({ name: 'Köln', country: 'DE', time_zone: 'Europe/Berlin' });
  expect(await server.admin.get('/object_settings')).toContainEqual(
    expect.objectContaining({ code: 'firm_name', value: 'Flitzer' }),
  );
  expect((await server.admin.list('order_resolutions', { type: 'fail' })).length).toBe(3);

  const pickup = { address_line_1: 'Hohe Straße 1', postal_code: '50667', location: city.location };
  const drop = { ...pickup, first_name: 'Jo', phone: '0221 1234567', location: north(900, city.location) };
  const book = (changes) =>
    server.admin.send('POST', '/set_up/order', {
      order: {
        city_id: city.id,
        company_name: 'Blumen',
        delivery_fee: 650,
        pickup,
        drops: [{ ...drop, ...changes }],
      },
    });
  expect(Object.keys((await book({ phone: '12' })).body.errors)).toEqual(['drops.0.phone']);
  expect(Object.keys((await book({ location: null })).body.errors)).toEqual(['drops.0.location']);
  expect(await counts()).toMatchObject({ cities: 1, companies: 0, places: 0, orders: 0 });

  const [order] = (await book()).body.orders;
  expect(order).toMatchObject({ price_for_company: 650, currency: 'EUR', phone: '+492211234567' });
  expect(await counts()).toMatchObject({ companies: 1, places: 1, orders: 1, delivered: 0 });
  expect((await found({ firm: wrong, replaces })).body.code).toBe('already_set_up');
  expect(await server.admin.get(`/bookings/form_rules?company_id=${order.company_id}`)).toEqual({
    email_required: false,
  });
});

test('the counts follow a driver and a delivery', async () => {
  const firm = await server.firm();
  await firm.staff('manager');
  await firm.driver({ clockedIn: false });
  await firm.orderAt('delivery_done', await firm.driver());
  expect(await counts()).toMatchObject({ drivers: 2, clocked_in: 1, delivered: 1 });
});

test.each([
  ['http://127.0.0.1:3000', 'this_computer'],
  ['https://localhost', 'this_computer'],
  ['http://[::1]:3000', 'this_computer'],
  ['http://192.0.2.7:3000', 'no_https'],
  ['http://dispatch.example.com', 'no_https'],
])('without a call, %s is known to be of no use to a phone', async (url, verdict) => {
  expect(await phoneReach(url)).toEqual({ url, verdict, cause: null });
});
