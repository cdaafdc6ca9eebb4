import { describe, expect, test } from 'vitest';
import { idsOf } from '../../support/client.ts';
import { CENTRE, MOBILE, north, PASSWORD } from '../../support/firm.ts';
import { PNG, square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';

// What lies between two areas. `whole/scope.test.ts` tries every route on what is wholly another's.
const server = useServer();
const FAR = north(10_000);
let accounts = 0;

/** The firm's company starts with one site, in the manager's area. */
async function twoAreas() {
  const firm = await server.firm();
  const addArea = (centre) =>
    server.admin.post('/service_areas', {
      service_area: { name: 'Area', city_id: firm.city.id, coordinates: square(centre) },
    });
  const [own, other] = [await addArea(CENTRE), await addArea(FAR)];
  const manager = await firm.staff('manager', { service_area_ids: [own.id] });
  const addFarSite = () => server.admin.post('/places', { place: { ...firm.place, location: FAR } });
  const makeKey = async (maker) =>
    server.as(
      (await maker.post(`/companies/${firm.company.id}/api_keys`, { api_key: { name: 'Shop' } })).token,
    );
  return { firm, own, other, manager, addFarSite, makeKey };
}

const statusOf = async (client, ...call) => (await client.send(...call)).status;

describe('an API key', () => {
  test('sees no more than its maker when its company spreads, and an admin’s sees it all', async () => {
    const { firm, manager, addFarSite, makeKey } = await twoAreas();
    const [narrow, wide] = [await makeKey(manager), await makeKey(server.admin)];
    const near = await narrow.post('/orders', firm.orderBody());
    const body = firm.orderBody({ place_id: (await addFarSite()).id });
    const far = await wide.post('/orders', body, { 'idempotency-key': 'basket-1' });
    expect([idsOf(await narrow.list('orders')), idsOf(await wide.list('orders'))]).toEqual([
      [near.id],
      [near.id, far.id],
    ]);
    expect(await statusOf(narrow, 'GET', `/orders/${far.id}`)).toBe(404);
    expect(await statusOf(narrow, 'POST', '/orders', body, { 'idempotency-key': 'basket-1' })).toBe(422);
  });

  test.each([
    ['is disabled', () => ['PUT', { user: { status: 'disabled' } }]],
    ['is deleted', () => ['DELETE']],
    ['becomes a controller', () => ['PUT', { user: { user_type: 'controller' } }]],
    ['moves to another area', (other) => ['PUT', { user: { service_area_ids: [other.id] } }]],
  ])('ends when its maker %s, and the admins are told', async (_how, change) => {
    const { firm, other, manager, makeKey } = await twoAreas();
    const key = await makeKey(manager);
    const [method, body] = change(other);
    expect(await statusOf(server.admin, method, `/users/${manager.id}`, body)).toBe(200);
    expect(await statusOf(key, 'GET', '/orders')).toBe(401);
    const told = await server.admin.list('notifications', { kind: 'key_revoked' });
    expect(told.at(-1).message).toContain(`${firm.company.name}: Shop`);
  });

  test('outlasts its maker’s new password, email or further area, though its company has spread', async () => {
    const { firm, own, other, manager, makeKey } = await twoAreas();
    const key = await makeKey(manager);
    await server.admin.post('/places', { place: { ...firm.place, location: north(50_000) } });
    expect(await server.admin.get(`/companies/${firm.company.id}/api_keys`)).toMatchObject([
      { area_names: ['Area'] },
    ]);
    const user = {
      email: 'moved@example.com',
      password: PASSWORD,
      password_confirmation: PASSWORD,
      service_area_ids: [own.id, other.id],
    };
    await server.admin.put(`/users/${manager.id}`, { user });
    expect(await statusOf(key, 'GET', '/orders')).toBe(200);
  });
});

test('a company that collects in another area with no site there is not one manager’s to hook or key', async () => {
  const { firm, manager } = await twoAreas();
  const change = [
    'PUT',
    `/companies/${firm.company.id}`,
    { company: { middleware_url: 'https://hook.invalid/' } },
  ];
  const order = await firm.order({ pickup: { address_line_1: '1 Far Road', location: FAR } });
  expect(await manager.send(...change)).toMatchObject({
    status: 404,
    body: { code: 'shared_with_other_areas' },
  });

  // A month after that order it is theirs again, but its clerks would still see the order.
  const clerk = await firm.staff('dispatcher');
  await server.admin.put(`/orders/${order.id}/cancel`, {});
  await server.pass(32 * 24 * 3600);
  const later = await server.signIn(manager.email);
  expect(await statusOf(later, 'PUT', change[1], { company: { name: 'Renamed' } })).toBe(200);
  expect(await statusOf(later, 'POST', `/users/${clerk.id}/password_link`)).toBe(403);
});

test('nor can a manager make such a company theirs by giving it its first site', async () => {
  const { firm, manager } = await twoAreas();
  await server.admin.delete(`/places/${firm.place.id}`);
  await firm.order({ place_id: null, pickup: { address_line_1: '1 Far Road', location: FAR } });
  expect(await statusOf(manager, 'POST', '/places', { place: firm.place })).toBe(404);
});

test('a manager can set up a company of their own from nothing', async () => {
  const { firm, manager } = await twoAreas();
  const { id } = await manager.post('/companies', {
    company: { name: 'New', city_id: firm.city.id, postal_code: 'NP20 1FX' },
  });
  await manager.post('/places', { place: { ...firm.place, company_id: id } });
  await manager.post('/rate_cards', { rate_card: { name: 'New', city_id: firm.city.id, company_id: id } });
  await manager.put(`/object_settings/company.${id}.support_phone`, {
    object_setting: { value: '+441632960100' },
  });
  expect(
    await statusOf(manager, 'POST', '/rate_cards', { rate_card: { name: 'Town', city_id: firm.city.id } }),
  ).toBe(422);
  expect(await statusOf(manager, 'DELETE', `/companies/${id}`)).toBe(200);
});

test('customers and addresses are a manager’s by their company, or else by their orders and their door', async () => {
  const { firm, manager, addFarSite } = await twoAreas();
  async function add(first_name, location, more) {
    const customer = {
      first_name,
      last_name: 'Jones',
      email: 'j@example.com',
      mobile: '07700900123',
      postal_code: 'NP20 2PW',
    };
    return server.admin.post('/customers', {
      customer: { ...customer, payment_mode: 'cash', city_id: firm.city.id, location, ...more },
    });
  }
  const company_id = firm.company.id;
  await Promise.all([
    add('Near', CENTRE),
    add('Far', FAR),
    add('Nowhere'),
    add('Far regular', FAR, { company_id }),
  ]);
  await firm.order({
    address_line_1: '1 Elm Far',
    location: FAR,
    customer_id: (await add('Far buyer', FAR)).id,
  });
  await firm.order({ address_line_1: '1 Elm Near' });
  const seen = async () => [
    ...(await manager.list('customers')).map(({ first_name }) => first_name).sort(),
    ...(await manager.get(`/addresses?city_id=${firm.city.id}&q=elm`)).map(
      ({ address_line_1 }) => address_line_1,
    ),
  ];
  expect(await seen()).toEqual(['Far buyer', 'Far regular', 'Near', 'Nowhere', '1 Elm Far', '1 Elm Near']);
  await addFarSite();
  expect(await seen()).toEqual(['Far buyer', 'Near', 'Nowhere', '1 Elm Near']);
});

test('a manager can redraw their area, but not round another’s sites', async () => {
  const { own, manager, addFarSite } = await twoAreas();
  await addFarSite();
  const redraw = (degrees) =>
    manager.send('PUT', `/service_areas/${own.id}`, {
      service_area: { coordinates: square(CENTRE, degrees) },
    });
  expect((await redraw(0.03)).status).toBe(200);
  expect(Object.keys((await redraw(0.2)).body.errors)).toEqual(['coordinates']);
});

test('a driver whom a manager makes works in their areas, and one of the whole city is not theirs to sign in as', async () => {
  const { firm, own, manager } = await twoAreas();
  const password = { password: PASSWORD, password_confirmation: PASSWORD };
  const user = {
    first_name: 'Dee',
    last_name: 'New',
    email: `dee${++accounts}@example.com`,
    mobile: '07700900123',
    city_id: firm.city.id,
  };
  const made = await manager.post('/users', { user: { ...user, ...password } });
  expect(made.service_area_ids).toEqual([own.id]);
  expect(await statusOf(manager, 'PUT', `/users/${made.id}`, { user: { service_area_ids: [] } })).toBe(403);

  const path = `/users/${(await firm.driver()).id}`;
  const changes = [
    password,
    { email: 'mine@example.com' },
    { status: 'disabled' },
    { service_area_ids: [own.id] },
  ];
  for (const call of [
    ...changes.map((change) => ['PUT', path, { user: change }]),
    ['POST', `${path}/sign_in_code`],
    ['POST', `${path}/password_link`],
    ['DELETE', path],
  ])
    expect([call, await statusOf(manager, ...call)]).toEqual([call, 403]);
  expect(await statusOf(manager, 'PUT', path, { user: { transport_type: 'van' } })).toBe(200);
});

test('on a route that serves two areas, each sees and moves its own stops alone', async () => {
  const { firm, manager, addFarSite } = await twoAreas();
  const [run, farSite] = [await manager.post('/runs', { place_id: firm.place.id }), await addFarSite()];
  const orders = [
    await firm.order({ assign_policy: 'manual' }),
    await firm.order({ assign_policy: 'manual', place_id: farSite.id }),
  ];
  for (const { id } of orders) await server.admin.post('/stops', { run_id: run.id, order: id });
  expect((await manager.get(`/runs/${run.id}/stops`)).map(({ order_id }) => order_id)).toEqual([
    orders[0].id,
    orders[0].id,
  ]);

  const driver = { user_id: (await firm.driver()).id, force: true };
  for (const [method, command, body] of [
    ['POST', 'assign', driver],
    ['POST', 'invite', driver],
    ['PUT', 'sequence', {}],
    ['PUT', 'cancel', {}],
  ])
    expect([command, await statusOf(manager, method, `/runs/${run.id}/${command}`, body)]).toEqual([
      command,
      404,
    ]);
  expect(await statusOf(manager, 'DELETE', `/runs/${run.id}/orders/${orders[0].id}`)).toBe(200);
});

test('an order that moves to another area takes its tickets and notifications, and a manager cannot push it there', async () => {
  const { firm, manager } = await twoAreas();
  const order = await firm.order({ assign_policy: 'manual' });
  await server.admin.post('/tickets', { ticket: { order_id: order.id, subject: 'Late' } });
  await server.admin.post(`/orders/${order.id}/messages`, { message: { text: 'Side door' } });
  const counts = async () => [
    (await manager.list('tickets')).length,
    (await manager.list('notifications')).length,
  ];
  expect(await counts()).toEqual([1, 1]);

  const [pickup] = (await manager.get(`/orders/${order.id}/parts`)).jobs;
  const move = ['PUT', `/jobs/${pickup.id}`, { job: { location: FAR } }];
  expect([await statusOf(manager, ...move), await statusOf(server.admin, ...move)]).toEqual([422, 200]);
  expect(await counts()).toEqual([0, 0]);
});

test('a record of the whole firm is not a manager’s to delete while another area uses it', async () => {
  const { firm, other, manager } = await twoAreas();
  const { id } = await manager.post('/exceptions', { exception: { name: 'Cool bag', type: 'bag' } });
  await firm.driver({ service_area_ids: [other.id], exception_ids: [id] });
  expect(await statusOf(manager, 'DELETE', `/exceptions/${id}`)).toBe(404);
});

test('the settings and proofs of another area are not found by their own kinds of address', async () => {
  const { firm, own, manager, addFarSite } = await twoAreas();
  const site = await addFarSite();
  const change = { object_setting: { value: '+441632960100' } };
  expect(await statusOf(manager, 'PUT', `/object_settings/place.${site.id}.support_phone`, change)).toBe(404);

  const { id } = await firm.orderAt('delivery_arrived', await firm.driver(), { place_id: site.id });
  const stranger = await firm.driver({ service_area_ids: [own.id] });
  const proof = await stranger.prove(await server.admin.get(`/orders/${id}/parts`), 'delivery', {
    kind: 'picture',
    file: new Blob([PNG]),
  });
  expect([proof.status, await stranger.get(`${MOBILE}/orders`)]).toEqual([404, []]);
});
