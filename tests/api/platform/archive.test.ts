import { expect, test } from 'vitest';
import { up as mendArchivedDrivers } from '../../../server/db/migrations/271_past_shifts.ts';
import { idsOf } from '../../support/client.ts';
import { CENTRE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const restore = (path, { id }, by = server.admin) => by.send('PUT', `/${path}/${id}/restore`);
const make = (path, fields) => server.admin.post(`/${path}s`, { [path]: fields });
const hours = (count) => new Date(Date.parse(server.now()) + count * 3_600_000).toISOString();
const due = async (party, { id }) => {
  const statement = { party, party_id: id, from: '2027-01-01', to: '2027-01-31' };
  return (await server.admin.post('/statements', { statement })).due;
};

async function firmWithHistory() {
  const firm = await server.firm();
  const driver = await firm.driver({ pay_basis: 'drop', pay_rate: 300 });
  return { firm, driver, order: await firm.orderAt('delivery_done', driver) };
}

test('a deleted company is listed, billed, and restored with its sites, card and customers', async () => {
  const { admin } = server;
  const { firm, order } = await firmWithHistory();
  const own = { company_id: firm.company.id };
  const site = { ...own, address_line_1: '2 Dock Road', postal_code: 'NP20 1FX', location: CENTRE };
  const [unused, closed] = [
    await make('place', { ...site, name: 'Unused' }),
    await make('place', { ...site, name: 'Closed' }),
  ];
  await admin.put(`/orders/${(await firm.order({ place_id: closed.id })).id}/cancel`);
  await admin.delete(`/places/${closed.id}`);
  server.tick(1);
  const card = await make('rate_card', { ...own, name: 'Theirs', city_id: firm.city.id, delivery_fee: 777 });
  const customer = await make('customer', {
    ...site,
    first_name: 'Cy',
    last_name: 'Li',
    email: 'cy@example.com',
    mobile: '+447700900111',
    payment_mode: 'cash',
  });
  const price = (await admin.post('/orders/quote', firm.orderBody())).price_for_company;

  await admin.delete(`/companies/${firm.company.id}`);
  const here = { city_id: firm.city.id };
  for (const path of ['companies', 'choices/companies', 'rate_cards']) {
    expect(await admin.list(path, here)).toEqual([]);
    expect(await admin.list(path, { ...here, archived: true })).toHaveLength(1);
  }
  expect(await due('company', firm.company)).toBe(order.price_for_company);
  for (const [path, part] of [
    ['places', firm.place],
    ['rate_cards', card],
  ])
    expect((await restore(path, part)).body.message).toContain(`${firm.company.name}, which is archived`);

  for (const _twice of [1, 2]) expect((await restore('companies', firm.company)).body.archived_at).toBeNull();
  expect(idsOf(await admin.list('places', own))).toEqual([firm.place.id, unused.id]);
  expect(idsOf(await admin.list('customers', own))).toEqual([customer.id]);
  expect((await firm.order()).price_for_company).toBe(price);
  const history = await admin.get(`/companies/${firm.company.id}/history`);
  expect(history.map(({ action }) => action)).toEqual(['restored', 'archived', 'created']);
});

test('a deleted driver keeps their past shifts, is paid, hands in cash, and comes back', async () => {
  const { admin } = server;
  const { firm, driver } = await firmWithHistory();
  const shifts = [];
  for (const from of [-30, 24])
    shifts.push(
      await make('shift', { user_id: driver.id, starts_at: hours(from), ends_at: hours(from + 8) }),
    );
  const owners = async () =>
    (await admin.list('shifts', { id: idsOf(shifts) })).map(({ user_id }) => user_id);

  await admin.delete(`/users/${driver.id}`);
  expect(await owners()).toEqual([driver.id, null]);
  expect(await due('driver', driver)).toBe(300);
  await admin.post(`/users/${driver.id}/cash_handins`, { cash_handin: { amount: 50, currency: 'GBP' } });
  expect((await admin.get(`/cash_up?city_id=${firm.city.id}`)).drivers).toMatchObject([
    { user_id: driver.id },
  ]);

  const successor = await firm.driver({ email: driver.email, clockedIn: false, at: null });
  expect((await restore('users', driver)).body.errors).toEqual({
    email: expect.stringContaining('Another record'),
  });
  await admin.delete(`/users/${successor.id}`);
  expect((await restore('users', driver)).status).toBe(200);
  expect(await owners()).toEqual([driver.id, driver.id]);
});

test('a record comes back without an optional reference that has gone, and never with more reach', async () => {
  const { admin } = server;
  const { firm, driver } = await firmWithHistory();
  const base = await make('way_point', { name: 'Base', city_id: firm.city.id, location: CENTRE });
  await admin.put(`/users/${driver.id}`, { user: { way_point_id: base.id } });
  const coordinates = [
    { lat: 10, lng: 10 },
    { lat: 11, lng: 10 },
    { lat: 11, lng: 11 },
  ];
  const area = await make('service_area', { name: 'Far', city_id: firm.city.id, coordinates });
  const staff = [await firm.staff('manager', { service_area_ids: [area.id] }), await firm.staff('admin')];
  for (const { id } of staff) await make('shift', { user_id: id, starts_at: hours(-9), ends_at: hours(-1) });
  for (const { id } of [driver, ...staff]) await admin.delete(`/users/${id}`);
  await admin.delete(`/way_points/${base.id}`);
  await admin.delete(`/service_areas/${area.id}`);

  expect((await restore('users', driver)).body).toMatchObject({ archived_at: null, way_point_id: null });
  expect((await restore('users', staff[0])).body.code).toBe('restore_owner_gone');
  expect((await restore('users', staff[1], await firm.staff('manager'))).status).toBe(403);
});

test.each([
  ['deleted', ({ id }) => server.admin.delete(`/users/${id}`)],
  ['disabled', ({ id }) => server.admin.put(`/users/${id}`, { user: { status: 'disabled' } })],
])('a driver who is %s while clocked in is paid until then', async (_how, remove) => {
  const driver = await (await server.firm()).driver({ pay_basis: 'hour', pay_rate: 1200 });
  server.tick(1800);
  await remove(driver);
  server.tick(1800);
  expect(await due('driver', driver)).toBe(600);
});

test('an upgrade gives an archived driver their past shifts back, and stops their clock', async () => {
  const { db } = server.app;
  const driver = await (await server.firm()).driver({ pay_basis: 'hour', pay_rate: 1200 });
  const shiftAt = (from) =>
    make('shift', { user_id: driver.id, starts_at: hours(from), ends_at: hours(from + 1) });
  const shifts = [await shiftAt(2), await shiftAt(4)];
  server.tick(900);
  await server.admin.delete(`/users/${driver.id}`);
  // As the release left them.
  await db
    .updateTable('shifts')
    .set({ starts_at: hours(-3) })
    .where('id', '=', shifts[0].id)
    .execute();
  await db.updateTable('clock_periods').set({ ended_at: null }).where('user_id', '=', driver.id).execute();
  server.tick(900);

  await mendArchivedDrivers(db);
  expect(await server.admin.list('shifts', { id: idsOf(shifts) })).toMatchObject([
    { user_id: driver.id },
    { user_id: null },
  ]);
  expect(await due('driver', driver)).toBe(300);
});
