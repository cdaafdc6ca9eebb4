import { expect, test } from 'vitest';
import { addMap, firmWithMap } from '../../support/maps.ts';
import { at, houseAt, riverby } from '../../support/osm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const typed = (address_line_1, more) => ({
  address_line_1,
  postal_code: null,
  location: null,
  assign_policy: 'manual',
  ...more,
});
const pinOf = async (firm, ...address) => (await firm.order(typed(...address))).location;
const suggest = (firm, q, user = server.admin) =>
  user.get(`/addresses?${new URLSearchParams({ city_id: firm.city.id, q })}`);

test('the API, a file and a form’s search find addresses on the map', async () => {
  const firm = await firmWithMap(server);
  const door = houseAt('Orchard Close', 21);
  expect(await firm.order(typed('flat 2, 21 orchrad cl, riverby rb16aa'))).toMatchObject({
    location: door,
    geo_warnings: [],
  });
  expect(await pinOf(firm, 'Garden flat', { address_line_2: '21 Orchard Close' })).toEqual(door);
  expect(await pinOf(firm, '21 Orchard Close', { address_line_2: 'Ring twice' })).toEqual(door);
  expect(await firm.order(typed('45 Orchard Close'))).toMatchObject({
    located: true,
    geo_warnings: ['postcode_missing', 'coordinates_imprecise'],
  });

  const file = 'Ref,Name,Email,Address\nA1,Ann Lee,ann@example.com,"21 ORCHARD CL., Riverby, RB1 6AA"';
  expect(await server.admin.post(`/orders/import?place_id=${firm.place.id}`, file)).toMatchObject({
    created: 1,
  });
  expect(await server.admin.list('orders', { external_id: 'A1' })).toMatchObject([
    { location: door, distance_estimated: false },
  ]);
  expect(await suggest(firm, '21 orch', await firm.staff('dispatcher'))).toEqual([
    {
      source: 'map',
      address_line_1: '21 Orchard Close',
      locality: 'Riverby',
      postal_code: 'RB1 6AA',
      location: door,
    },
  ]);
});

test('a corrected pin outranks the map however the address is spelt, and outlives a refresh', async () => {
  const firm = await firmWithMap(server);
  const order = await firm.order(typed('30 Ferry Raod, Riverby'));
  const gate = at(260, -640);
  await server.admin.put(`/orders/${order.id}`, { order: { location: gate } });
  const moved = riverby();
  moved.nodes.find(
    ({ tags }) => tags?.['addr:street'] === 'Ferry Road' && tags['addr:housenumber'] === '32',
  ).lat += 0.0002;
  await addMap(server, firm.city, moved.bytes());
  for (const line of ['30 Ferry Raod, Riverby', '30 Ferry Road', 'ferry rd 30 RB1 5AA'])
    expect(await pinOf(firm, line)).toEqual(gate);
  expect(await pinOf(firm, '32 Ferry Road')).not.toEqual(houseAt('Ferry Road', 32));
});

test('a pin that is known for one town’s street is not used for its namesake', async () => {
  const firm = await firmWithMap(server);
  const twins = riverby();
  twins.house(at(9000, 0), 'Ferry Road', '30', undefined, { 'addr:city': 'Hillview' });
  await addMap(server, firm.city, twins.bytes());
  const unsure = await firm.order(typed('30 Ferry Road'));
  expect(unsure).toMatchObject({
    location: null,
    geo_warnings: ['postcode_missing', 'coordinates_unresolved'],
  });
  await server.admin.put(`/orders/${unsure.id}`, { order: { location: houseAt('Ferry Road', 30) } });
  expect([await pinOf(firm, '30 Ferry Road'), await pinOf(firm, '30 Ferry Road, Hillview')]).toEqual([
    houseAt('Ferry Road', 30),
    at(9000, 0),
  ]);
});

test('the door where a delivery was made outranks the map, for that company, until its customer is erased', async () => {
  const firm = await firmWithMap(server);
  const driver = await firm.driver({ at: firm.place.location });
  const door = at(-290, -400);
  const order = await firm.orderAt(
    'delivery_arrived',
    driver,
    typed('60 Mill Ln', { email: 'door@example.com' }),
  );
  server.tick(300);
  await driver.moveTo(door);
  await driver.carry(order);
  await server.pass();
  await addMap(server, firm.city);
  const quoted = async (company_id) =>
    (
      await server.admin.get(
        `/search/address?${new URLSearchParams({ city_id: firm.city.id, company_id, number: 60, street: 'mill lane' })}`,
      )
    ).location;
  expect(await quoted(firm.company.id)).toEqual(door);
  expect((await suggest(firm, '60 mill')).map(({ source }) => source)).toEqual(['visited']);
  const other = await server.admin.post('/companies', {
    company: { name: 'Other', city_id: firm.city.id, postal_code: 'RB1 1AA' },
  });
  expect(await quoted(other.id)).toEqual(houseAt('Mill Lane', 60));
  await server.admin.post('/personal_data/erase', { contact: 'door@example.com' });
  expect(await quoted(firm.company.id)).toEqual(houseAt('Mill Lane', 60));
});

test('a pin that came with an order outranks the map only once a driver has delivered there', async () => {
  const firm = await firmWithMap(server);
  const given = (line) => typed(line, { location: at(-290, -300) });
  const driver = await firm.driver({ at: null });
  await firm.order(given('70 Mill Lane'));
  await server.admin.put(
    `/orders/${(await firm.orderAt('pickup_done', driver, given('72 Mill Lane'))).id}/complete`,
    {},
  );
  await firm.orderAt('delivery_done', driver, given('74 Mill Lane'));
  await server.pass();
  const pins = [
    await pinOf(firm, '70 Mill Lane'),
    await pinOf(firm, '72 Mill Lane'),
    await pinOf(firm, '74 Mill Lane'),
  ];
  expect(pins).toEqual([houseAt('Mill Lane', 70), houseAt('Mill Lane', 72), at(-290, -300)]);
});
