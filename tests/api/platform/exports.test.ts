import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../domain/text/languages.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

async function exported(path, language) {
  const { body } = await server.admin.send('GET', path, undefined, { 'accept-language': language });
  return String(body);
}
const ordersOf = ({ company }) => `/orders/export?filter=${JSON.stringify({ company_id: company.id })}`;
const rowsOf = (text, delimiter) => parse(text, { bom: true, columns: true, delimiter });
const under = (row, unit) => Object.entries(row).find(([heading]) => heading.endsWith(`(${unit})`))?.[1];

test.each([
  ['*', ',', '12.5'],
  ['en-GB,de;q=0.8', ',', '12.5'],
  ['de', ';', '12,5'],
  ['de-CH', ';', '12.5'],
  ['es-ES', ';', '12,5'],
  ['es-MX', ',', '12.5'],
  ['fr', ';', '12,5'],
  ['it', ';', '12,5'],
  ['pt-BR', ';', '12,5'],
  ['en-NL', ';', '12,5'],
  ['xx-!!', ',', '12.5'],
])('for %s, cells are parted by "%s" and an amount is %s', async (language, separator, amount) => {
  const firm = await server.firm();
  await firm.order({ cash_due: 1250, weight: 12_500, note: 'a; b, c 1.5' });
  const [row] = rowsOf(await exported(ordersOf(firm), language), separator);
  expect([under(row, 'GBP'), under(row, 'kg')]).toEqual([amount, amount]);
  expect(Object.values(row)).toContain('a; b, c 1.5');
});

test('amounts in several currencies have theirs beside them', async () => {
  await server.firm();
  const city = { name: 'Bremen', location: { lat: 53, lng: 8.8 }, time_zone: 'Europe/Berlin' };
  const { id } = await server.admin.post('/cities', { city: { ...city, country: 'DE', currency: 'EUR' } });
  await server.admin.post('/companies', {
    company: { name: 'Brot', city_id: id, postal_code: '28195', delivery_fee: 450 },
  });
  const rows = rowsOf(await exported('/companies/export', 'en'), ',');
  expect(rows.find(({ Name }) => Name === 'Brot')).toMatchObject({ 'Delivery fee': '4.5', Currency: 'EUR' });
});

test.each(LANGUAGES)(
  'an export of orders in %s imports again, but for those that have ended',
  async (language) => {
    const firm = await server.firm();
    const given = {
      ...{ first_name: 'Ann', last_name: 'Lee', email: 'ann@example.com', phone: '+447700900123' },
      ...{ address_line_1: '4 Mill Lane', address_line_2: 'Flat 2', postal_code: 'NP20 1AA' },
      ...{ cash_due: 1250, weight: 1125, note: 'Ring; twice', reference: 'PO 7', external_id: 'A-1' },
    };
    const window = { window_start_at: '2027-04-03T13:00', window_end_at: '2027-04-03T15:00' };
    const { location, window_start_at, window_end_at } = await firm.order({ ...given, ...window });
    const cancelled = await firm.order();
    await server.admin.put(`/orders/${cancelled.id}/cancel`, {});
    await firm.orderAt('delivery_done', await firm.driver());
    const file = await exported(ordersOf(firm), language);

    const { id: company_id } = await server.admin.post('/companies', {
      company: { name: 'Other', city_id: firm.city.id, postal_code: 'NP20 1AA' },
    });
    const place = await server.admin.post('/places', {
      place: { company_id, name: 'Yard', address_line_1: '1 Dock Road', postal_code: 'NP20 1AA', location },
    });
    const reply = await server.admin.post(`/orders/import?place_id=${place.id}`, Buffer.from(file), {
      'content-type': 'text/csv',
    });
    expect(reply).toMatchObject({ created: 1, errors: [] });
    const [again] = await server.admin.get(`/orders?filter=${JSON.stringify({ company_id })}`);
    expect(again).toMatchObject({ ...given, location, window_start_at, window_end_at });
  },
);
