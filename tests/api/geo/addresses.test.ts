import { describe, expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { reply, setForTest, useGeocoder } from '../../support/standIns.ts';

const server = useServer();
const [AT_2, AT_12, MIDDLE] = [
  { lat: 51.5756, lng: -3.0056 },
  { lat: 51.5754, lng: -3.005 },
  { lat: 51.6, lng: -2.95 },
];
const LIST = `house_number,street,postcode,city,lat,lng
2,Abberley Hall Road,NP20 2PW,Newport,51.5756,-3.0056
12,Abberley Hall Road,NP20 2PW,Newport,51.5754,-3.005
120.0,Abberley Hall Road,NP20 2PW,Newport,51.574,-3.004`;

async function town(list = LIST) {
  const firm = await server.firm();
  const upload = (file) => server.admin.send('POST', `/addresses/list?city_id=${firm.city.id}`, file);
  if (list) await upload(list);
  const order = (address_line_1, postal_code, more) =>
    firm.order({ address_line_1, postal_code, location: null, assign_policy: 'manual', ...more });
  const search = (q, as = server.admin) =>
    as.get(`/addresses?city_id=${firm.city.id}&q=${encodeURIComponent(q)}`);
  const place = (query, as = server.admin) =>
    as.get(`/search/address?${new URLSearchParams({ city_id: firm.city.id, ...query })}`);
  const importRows = (...rows) =>
    server.admin.post(
      `/orders/import?place_id=${firm.place.id}`,
      ['Ref,Email,Address,Postcode', ...rows].join('\n'),
    );
  return {
    ...firm,
    upload,
    order,
    search,
    place,
    importRows,
    orders: (filter) => server.admin.list('orders', { company_id: firm.company.id, ...filter }),
  };
}

const pin = (order, location, as = server.admin) => as.put(`/orders/${order.id}`, { order: { location } });
const linesOf = (found) => found.map(({ address_line_1 }) => address_line_1);

describe('the address book', () => {
  test('is searched by the starts of words, the typed number first', async () => {
    const { search } = await town();
    expect(linesOf(await search('12 abb'))).toEqual(['12 Abberley Hall Road', '120 Abberley Hall Road']);
    for (const q of ['abberley hall rd', 'np202pw', 'NP20 2', 'HALL'])
      expect(await search(q), q).toHaveLength(3);
    for (const q of ['berley', '%', '_', "';--"]) expect(await search(q), q).toEqual([]);
  });

  test('takes a list as people save it, once, and names the rows and files that it cannot use', async () => {
    const { upload, search, order } = await town(null);
    const file =
      'Our postcodes\n\nPost Code;Latitude;Longitude\nnp19 0aa;51,6;-2,95\nNP19 0AB;north;1\n;51;-2\nNP19 0AD;99,999999;0';
    for (const _time of [1, 2])
      expect((await upload(file)).body).toMatchObject({
        stored: 1,
        failed: 3,
        errors: [{ row: 5 }, { row: 6 }, { row: 7 }],
      });
    expect(await search('NP19')).toMatchObject([{ postal_code: 'NP19 0AA', location: MIDDLE }]);
    expect(await order('5 Any Road', 'NP19 0AA')).toMatchObject({
      location: MIDDLE,
      geo_warnings: ['coordinates_imprecise'],
    });
    expect((await upload('Street,Town\nMill Lane,Newport')).body.message).toContain('latitude and longitude');
  });

  test('places an order alike by API, booking and file, and keeps the typed words', async () => {
    const { order, importRows, orders, orderBody, company } = await town();
    const { place_id, ...drop } = orderBody({
      address_line_1: '12A Abberley Hall Road',
      location: null,
    }).order;
    await order('12A Abberley Hall Road', 'NP20 2PW');
    await server.admin.post('/bookings', {
      company_id: company.id,
      booking: { place_id, assign_policy: 'manual', drops: [drop] },
    });
    await importRows('F1,a@example.com,12A Abberley Hall Road,NP20 2PW');
    const placed = {
      address_line_1: '12A Abberley Hall Road',
      location: AT_12,
      located: true,
      geo_warnings: ['coordinates_imprecise'],
    };
    expect(await orders()).toMatchObject([placed, placed, placed]);
    expect(await order('2 abberley hall rd', 'NP20 9ZZ')).toMatchObject({
      postal_code: 'NP20 9ZZ',
      location: AT_2,
      geo_warnings: ['postcode_conflict'],
    });
  });

  test('keeps a corrected pin against the list, a new upload and a merchant who sends the old pin again', async () => {
    const { order, upload, search, importRows, orders } = await town();
    const address = ['12 Abberley Hall Road', 'NP20 2PW'];
    const gate = north(80, AT_12);
    await pin(await order(...address), gate);
    await upload(LIST);
    expect((await order(...address)).location).toEqual(gate);
    expect((await order(...address, { location: AT_12 })).location).toEqual(gate);
    expect((await order(...address, { location: AT_2 })).location).toEqual(AT_2);
    await importRows(`F1,a@example.com,${address}`);
    expect(await orders({ external_id: 'F1' })).toMatchObject([{ location: gate }]);

    const [entry] = await search('12 abb');
    expect(entry).toMatchObject({ source: 'corrected', location: gate });
    await server.admin.delete(`/addresses/${entry.id}`);
    expect((await order(...address, { location: AT_12 })).location).toEqual(AT_12);
  });

  test('shows a company nothing of another’s customers, and lets it move no pin of theirs', async () => {
    const ours = await town();
    const theirs = await server.firm({ company: { city_id: ours.city.id } });
    const [clerk, stranger] = [await ours.staff('dispatcher'), await theirs.staff('dispatcher')];
    await ours.order('4 Quay Lane', 'NP44 9ZZ', { location: MIDDLE });
    await pin(await ours.order('9 Hidden Row', 'NP44 8YY'), MIDDLE);
    await pin(await ours.order('2 Abberley Hall Road', 'NP20 2PW'), MIDDLE, clerk);
    await pin(await ours.order('Flat 3, 12 Abberley Hall Road', 'NP20 2PW'), north(50));

    expect(await ours.search('np44', clerk)).toHaveLength(2);
    expect(await ours.search('np44', stranger)).toEqual([]);
    expect(await ours.search('flat', stranger)).toEqual([]);
    const quay = { number: 4, street: 'Quay Lane', postal_code: 'NP44 9ZZ' };
    expect(await ours.place(quay, stranger)).toEqual({
      location: null,
      postal_code: null,
      warnings: ['address_not_found'],
    });
    await expect(ours.place({ ...quay, company_id: ours.company.id }, stranger)).rejects.toThrow('404');

    const theirOrder = (address_line_1, postal_code) =>
      theirs.order({ address_line_1, postal_code, location: null, assign_policy: 'manual' });
    const hidden = await theirOrder('9 Hidden Row', 'NP44 8YY');
    await server.pass(1);
    expect((await server.admin.get(`/orders/${hidden.id}`)).located).toBe(false);
    expect((await theirOrder('2 Abberley Hall Road', 'NP20 2PW')).location).toEqual(AT_2);
    expect((await theirOrder('12 Abberley Hall Road', 'NP20 2PW')).location).toEqual(north(50));
  });

  test('frees waiting orders when it learns their address, by a list, a pin or a mended line', async () => {
    const { order, upload, orders } = await town(null);
    const [listed, first, second, mistyped] = [
      await order('2 Abberley Hall Road', 'NP20 2PW', { assign_policy: 'auto' }),
      await order('1 New Way', null),
      await order('1 New Way', null),
      await order('12 Aberly Hal', null),
    ];
    await server.pass(1);
    expect(await orders({ located: false })).toHaveLength(4);
    await upload(LIST);
    await pin(first, MIDDLE);
    await server.admin.put(`/orders/${mistyped.id}`, { order: { address_line_1: '12 Abberley Hall Road' } });
    await server.pass(1);
    const now = (each) => server.admin.get(`/orders/${each.id}`);
    expect(await now(listed)).toMatchObject({ location: AT_2, status: 'dispatching', geo_warnings: [] });
    expect((await now(listed)).price_for_company).toBeGreaterThan(listed.price_for_company);
    expect([(await now(second)).location, (await now(mistyped)).location]).toEqual([MIDDLE, AT_12]);
  });
});

describe.each(['photon', 'nominatim'])('%s', (geocoder_kind) => {
  const PLACES = [
    { street: 'Abberley Hall Road', postcode: 'NP20 2PW', ...AT_2 },
    { number: '7', street: 'Lawrence Hill', postcode: 'NP19 9BQ', ...MIDDLE },
    { number: '1', street: 'Faraway Road', postcode: 'AB1 1AA', lat: 57, lng: -2 },
  ];
  async function withGeocoder(list = null) {
    const geocoder = await useGeocoder(PLACES);
    await setForTest(server, { geocoder_kind, geocoder_url: geocoder.url });
    // Other tests' waiting orders would take its turns.
    const waiting = await server.admin.list('orders', { located: false, live: true });
    for (const each of waiting) await pin(each, MIDDLE);
    return { geocoder, ...(await town(list)) };
  }
  const state = async () => (await server.admin.get('/integrations')).find(({ name }) => name === 'geocoder');

  test('places what the book lacks, with its warnings, and is asked each thing once', async () => {
    const { geocoder, order } = await withGeocoder();
    const cases = [
      ['7 Lawrence Hill', 'NP19 9BQ', MIDDLE, []],
      ['12A Abberley Hall Road', 'NP20 2PW', AT_2, ['coordinates_imprecise']],
      ['7 Lawrence Hill', 'NP19 0AA', MIDDLE, ['postcode_conflict']],
      ['1 Faraway Road', null, null, ['postcode_missing', 'address_not_found']],
      ['Nowhere', 'NP1 1AA', null, ['not_enough_information', 'address_not_found']],
    ];
    for (const [address_line_1, postal_code, location, geo_warnings] of [...cases, ...cases]) {
      expect(await order(address_line_1, postal_code)).toMatchObject({
        address_line_1,
        postal_code,
        location,
        geo_warnings,
      });
      await server.pass(1);
    }
    expect(geocoder.heard).toHaveLength(cases.length);
    expect(geocoder.heard[0].headers['user-agent']).toMatch(/^Waybill\//);
    expect(JSON.stringify(geocoder.heard)).not.toMatch(/cara/i);
  });

  test('is asked while typing only if it is Photon', async () => {
    const { geocoder, search, place } = await withGeocoder();
    const typed = { number: 7, street: 'Lawrence Hill', postal_code: 'NP19 9BQ' };
    expect(await place(typed)).toMatchObject({ location: null, can_ask: true });
    expect(linesOf(await search('7 lawren'))).toEqual(geocoder_kind === 'photon' ? ['7 Lawrence Hill'] : []);
    expect(geocoder.heard).toHaveLength(geocoder_kind === 'photon' ? 1 : 0);
    await server.pass(1);
    expect(await place({ ...typed, ask: true })).toMatchObject({ location: MIDDLE, warnings: [] });
  });

  test('works through an import at the set rate, and rests when it is throttled', async () => {
    const { geocoder, importRows, orders } = await withGeocoder(LIST);
    await importRows(
      ...['7 Lawrence Hill,NP19 9BQ', '9 Lawrence Hill,NP19 9BQ', '14 Abberley Hall Road,NP20 2PW'].map(
        (address, n) => `R${n},a@example.com,${address}`,
      ),
    );
    expect(geocoder.heard).toEqual([]);
    await setForTest(server, { geocoder_per_minute: 6 });
    await server.pass(1);
    await server.pass(9);
    expect([geocoder.heard.length, (await orders({ located: true })).length]).toEqual([1, 1]);

    geocoder.next.push(reply(429, '<html>Slow down</html>', { 'retry-after': '120' }));
    await server.pass(1);
    await server.pass(100);
    expect(geocoder.heard).toHaveLength(2);
    expect((await state()).last_error).toBe('HTTP 429 Too Many Requests');
    expect(await orders({ located: false })).toMatchObject([
      { external_id: 'R1', geo_warnings: ['coordinates_unresolved'] },
    ]);
    expect(await orders({ external_id: 'R2' })).toMatchObject([
      { location: AT_12, geo_warnings: ['coordinates_imprecise'] },
    ]);
    await server.pass(21);
    expect(await orders({ located: false })).toEqual([]);
  });

  test('has a test that names the cause', async () => {
    const { geocoder } = await withGeocoder();
    const tryIt = () => server.admin.send('POST', '/integrations/geocoder/test');
    await server.pass(1);
    geocoder.next.push(reply(200, '<html>'));
    expect((await tryIt()).body.message).toContain("not in this service's format");
    expect((await tryIt()).status).toBe(200);
  });
});
