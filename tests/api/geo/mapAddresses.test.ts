import { expect, test } from 'vitest';
import { metresBetween } from '../../../domain/geo/points.ts';
import { north } from '../../support/firm.ts';
import { addMap, firmWithMap } from '../../support/maps.ts';
import { at, houseAt, postcodeAt, riverby } from '../../support/osm.ts';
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

test.each(['came with an order', 'was set by hand'])(
  'a pin that %s settles no doubt about another town, and outweighs no postcode',
  async (how) => {
    const firm = await firmWithMap(server);
    const twins = riverby();
    twins.house(at(9000, 0), 'Ferry Road', '45', undefined, { 'addr:city': 'Hillview' });
    twins.house(at(9000, 3000), 'Ferry Road', '30', undefined, { 'addr:city': 'Hillview' });
    await addMap(server, firm.city, twins.bytes());
    const gate = at(9050, 0);
    for (const line of ['30 Ferry Road, Hillview', '45 Ferry Road, Hillview']) {
      const order = await firm.order(typed(line, how === 'was set by hand' ? {} : { location: gate }));
      await server.admin.put(`/orders/${order.id}`, { order: { location: gate } });
    }
    for (const line of ['30 Ferry Road', '30 Ferry Road, Faraway'])
      expect(await pinOf(firm, line), line).toBeNull();
    for (const address of [['45 Ferry Road, Riverby'], ['45 Ferry Road', { postal_code: 'RB1 5AA' }]])
      expect(metresBetween(await pinOf(firm, ...address), houseAt('Ferry Road', 45))).toBeLessThan(50);
  },
);

test('an unmapped street that is one letter from a mapped one keeps its own pins, and leaves the other’s', async () => {
  const firm = await firmWithMap(server);
  const order = await firm.order(typed('7 Berry Road'));
  await server.admin.put(`/orders/${order.id}`, { order: { location: at(-900, 500) } });
  await firm.order(typed('9 Berry Road', { location: at(-900, 520) }));
  const pins = [];
  for (const line of ['7 Berry Road', '9 Berry Road', '7 Ferry Road', '9 Ferry Road'])
    pins.push(await pinOf(firm, line));
  expect(pins).toEqual([at(-900, 500), at(-900, 520), houseAt('Ferry Road', 7), houseAt('Ferry Road', 9)]);
});

test('a second line may name the town, and a house that it mentions never takes the first one’s place', async () => {
  const firm = await firmWithMap(server);
  const twins = riverby();
  twins.node(at(9000, 1000), { place: 'town', name: 'Hillview' });
  await addMap(server, firm.city, twins.bytes());
  const door = houseAt('Mill Lane', 76);
  for (const [address_line_2, postal_code, pin] of [
    ['If out leave at 9 Ferry Road', null, door],
    ['c/o 20 Kiln Drive', null, door],
    ['if out, leave at 60 Mill Lane', postcodeAt('Mill Lane', 76), door],
    ['Riverby', 'n/a', door],
    ['9 Ferry Road', null, null],
    ['9 Ferry Road', postcodeAt('Ferry Road', 9), houseAt('Ferry Road', 9)],
    ['Hillview', null, null],
  ])
    expect(await pinOf(firm, '76 Mill Lane', { address_line_2, postal_code }), address_line_2).toEqual(pin);
});

test('a street with no number gets no door from a delivery', async () => {
  const firm = await firmWithMap(server);
  const driver = await firm.driver({ at: firm.place.location });
  const order = await firm.orderAt('delivery_arrived', driver, typed('Mill Lane'));
  server.tick(300);
  await driver.moveTo(north(80, order.location));
  await driver.carry(order);
  await server.pass();
  expect(await firm.order(typed('Mill Lane'))).toMatchObject({
    location: order.location,
    geo_warnings: order.geo_warnings,
  });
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
