import { describe, expect, test } from 'vitest';
import { CENTRE, MOBILE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const HOUR = 3600;

const addShift = (shift) => server.admin.send('POST', '/shifts', { shift });
const shiftsOf = (driver) => server.admin.list('shifts', { user_id: driver.id });

async function rostered() {
  const firm = await server.firm();
  const driver = await firm.driver({ clockedIn: false });
  const rota = (day) => server.admin.get(`/rota?city_id=${firm.city.id}&day=${day}`);
  const shift = (starts_at, ends_at, more) => addShift({ user_id: driver.id, starts_at, ends_at, ...more });
  return { firm, driver, rota, shift };
}

describe('shifts', () => {
  test('a night across the clock change lasts 7 hours', async () => {
    const { rota, shift } = await rostered();
    await shift('2027-03-27 22:00', '2027-03-28 06:00');
    const week = await rota('2027-03-27');
    expect(week.days).toEqual([22, 23, 24, 25, 26, 27, 28].map((day) => `2027-03-${day}`));
    expect(week.shifts).toMatchObject([{ rostered_seconds: 7 * HOUR }]);
    expect(week.drivers).toMatchObject([{ rostered_seconds: 7 * HOUR, clocked_seconds: 0 }]);
  });

  test('a night across two weeks is on both rotas, and each counts its own part', async () => {
    const { rota, shift } = await rostered();
    await shift('2027-01-17 22:00', '2027-01-18 06:00');
    const weeks = [await rota('2027-01-17'), await rota('2027-01-18')];
    expect(weeks.map(({ shifts, drivers }) => [shifts.length, drivers[0].rostered_seconds])).toEqual([
      [1, 2 * HOUR],
      [1, 6 * HOUR],
    ]);
  });

  test('weekly repeats keep their local time across the clock change', async () => {
    const { driver, shift } = await rostered();
    await shift('2027-03-22 09:00', '2027-03-22 17:00', { repeat_weeks: 1 });
    expect((await shiftsOf(driver)).map(({ starts_at }) => starts_at)).toEqual([
      '2027-03-22T09:00:00.000Z',
      '2027-03-29T08:00:00.000Z',
    ]);
  });

  test('an overlap in any repeat names its day and stores nothing; touching ends are fine', async () => {
    const { driver, shift } = await rostered();
    await shift('2027-02-15 12:00', '2027-02-15 18:00');
    const refused = await shift('2027-02-01 09:00', '2027-02-01 13:00', { repeat_weeks: 3 });
    expect([refused.status, refused.body.message]).toEqual([409, expect.stringContaining('2027-02-15')]);
    expect(await shiftsOf(driver)).toHaveLength(1);
    expect((await shift('2027-02-15 09:00', '2027-02-15 12:00')).status).toBe(201);
  });

  test('of two overlapping shifts sent at once, one is stored', async () => {
    const { shift } = await rostered();
    const replies = await Promise.all([1, 2].map(() => shift('2027-02-01 09:00', '2027-02-01 13:00')));
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  });

  test('copying a week twice makes each shift once, like open shifts included', async () => {
    const { firm, rota, shift } = await rostered();
    const base = await server.admin.post('/way_points', {
      way_point: { name: 'Base', city_id: firm.city.id, location: CENTRE },
    });
    await shift('2027-03-23 09:00', '2027-03-23 17:00');
    for (const _ of [1, 2])
      await addShift({ way_point_id: base.id, starts_at: '2027-03-24 09:00', ends_at: '2027-03-24 12:00' });
    const copy = () =>
      server.admin.post('/shifts/any/copy_week', {
        city_id: firm.city.id,
        from: '2027-03-24',
        to: '2027-03-29',
      });
    expect([await copy(), await copy()]).toEqual([
      { created: 3, skipped: 0 },
      { created: 0, skipped: 3 },
    ]);
    expect((await rota('2027-03-29')).shifts[0].starts_at).toBe('2027-03-30T08:00:00.000Z');
  });

  test('a current shift shows its clock, drops and position, and the day shows what was done', async () => {
    const { firm, driver, shift } = await rostered();
    await shift('2027-01-12 09:00', '2027-01-12 17:00');
    expect(await shiftsOf(driver)).toMatchObject([{ current: true, clock_status: 'clocked_out', drops: 0 }]);
    const seenAt = server.now();
    await driver.post(`${MOBILE}/clock_in`);
    const order = await firm.orderAt('delivery_done', driver);
    await server.pass(HOUR);
    expect(await shiftsOf(driver)).toMatchObject([
      { clock_status: 'clocked_in', drops: 1, clocked_seconds: HOUR, gps_at: seenAt },
    ]);
    const today = await server.admin.get(`/users/${driver.id}/activity`);
    expect(today).toMatchObject({
      day: '2027-01-12',
      drops: 1,
      clocked_seconds: HOUR,
      rostered_seconds: 8 * HOUR,
    });
    expect(await server.admin.list('orders', { user_id: driver.id, day: today.day })).toHaveLength(1);
    expect(today.entries[0].event_type).toBe('clocked_in');
    expect(today.entries.at(-1)).toMatchObject({
      order_number: order.number,
      address_line_1: order.address_line_1,
      order_status: 'delivery_done',
    });
    expect((await server.admin.get(`/users/${driver.id}/activity?day=2027-01-11`)).entries).toEqual([]);
  });

  test('a city can forbid clocking in without a shift', async () => {
    const { firm, driver, shift } = await rostered();
    await firm.settings({ clock_in_needs_shift: true });
    expect((await driver.send('POST', `${MOBILE}/clock_in`)).body.code).toBe('no_shift_now');
    await shift('2027-01-12 09:00', '2027-01-12 17:00');
    expect((await driver.send('POST', `${MOBILE}/clock_in`)).status).toBe(200);
  });
});

describe('notifications', () => {
  const inbox = (person, filter) => person.list('notifications', { user_id: person.id, ...filter });

  test('a failed attempt reaches the board and that merchant’s clerk, live, and no other merchant', async () => {
    const firm = await server.firm();
    const [controller, clerk, stranger] = [
      await firm.staff('controller'),
      await firm.staff('dispatcher'),
      await (await server.firm()).staff('dispatcher'),
    ];
    const driver = await firm.driver();
    const order = await firm.orderAt('delivery_arrived', driver);
    const heard = await server.subscribe(controller.token, 'subscription { tables_changed }');
    await driver.report(order, { order_status: 'on_hold' });
    for (const person of [controller, clerk])
      expect(await inbox(person)).toMatchObject([
        { kind: 'attempt_failed', order_name: order.number, read: false },
      ]);
    expect(await inbox(stranger)).toEqual([]);
    await expect.poll(() => heard.messages.flatMap((each) => each.tables_changed)).toContain('notifications');
  });

  test('a note is its recipient’s and its sender’s alone, and can be marked read', async () => {
    const firm = await server.firm();
    const [manager, other] = [await firm.staff('manager'), await firm.staff('manager')];
    const note = await server.admin.post('/notifications', {
      notification: { user_id: manager.id, message: 'Van 2 is in the garage' },
    });
    expect((await other.send('GET', `/notifications/${note.id}`)).status).toBe(404);
    expect(await inbox(manager, { read: false })).toMatchObject([{ sender_name: 'Ada Admin' }]);
    await manager.put('/notifications/any/read_all');
    expect(await inbox(manager, { read: false })).toEqual([]);
  });
});

test('a warning names its author, and goes when its user does', async () => {
  const driver = await (await server.firm()).driver({ clockedIn: false });
  const warning = await server.admin.post('/warnings', {
    warning: { user_id: driver.id, message: 'Late twice' },
  });
  expect(warning).toMatchObject({ kind: 'note', author_name: 'Ada Admin' });
  await server.admin.delete(`/users/${driver.id}`);
  expect(await server.admin.list('warnings', { user_id: driver.id })).toEqual([]);
});

test('a merchant’s user sees a company from when it is granted until it is taken away', async () => {
  const [own, other] = [await server.firm(), await server.firm()];
  const observer = await own.staff('observer');
  const order = await other.order({ assign_policy: 'manual' });
  const look = async () => (await observer.send('GET', `/orders/${order.id}`)).status;
  expect(await look()).toBe(404);
  const granted = await server.admin.post('/user_permissions', {
    user_id: observer.id,
    role: 'observer',
    companies: [other.company.id],
  });
  expect(await look()).toBe(200);
  const { data } = await observer.post('/graphql', {
    query: `{ permissions(where: {user_id: ${observer.id}}) { user_id company_id role_cd } }`,
  });
  expect(data.permissions).toEqual(
    [own, other].map(({ company }) => ({ user_id: observer.id, company_id: company.id, role_cd: 4 })),
  );
  await server.admin.delete(`/user_permissions/${granted.at(-1).id}`);
  expect(await look()).toBe(404);
});

test('an area’s manager cannot see further by way of a merchant’s account', async () => {
  const { admin } = server;
  const own = await server.firm();
  const { lat, lng } = own.place.location;
  const coordinates = [
    [-1, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
  ].map(([y, x]) => ({ lat: lat + y / 100, lng: lng + x / 100 }));
  const area = await admin.post('/service_areas', {
    service_area: { name: 'Centre', city_id: own.city.id, coordinates },
  });
  const manager = await own.staff('manager', { service_area_ids: [area.id] });
  const observer = await own.staff('observer');
  const password = 'a new long password';
  const calls = [
    ['POST', '/user_permissions', { user_id: observer.id, role: 'observer', companies: [own.company.id] }],
    ['POST', `/users/${observer.id}/password_link`],
    ['PUT', `/users/${observer.id}`, { user: { password, password_confirmation: password } }],
  ];
  for (const call of calls) expect((await manager.send(...call)).status).toBeLessThan(300);

  await admin.post('/places', { place: { ...own.place, location: { lat: lat + 0.1, lng } } });
  for (const call of [...calls, ['DELETE', `/user_permissions/${observer.permissions[0].id}`]])
    expect((await manager.send(...call)).body.code).toBe('wider_than_own');
});

test('a merchant’s clerk cannot write to, or learn the name of, anyone else', async () => {
  const clerk = await (await server.firm()).staff('dispatcher');
  const rival = await (await server.firm()).staff('dispatcher');
  const send = ({ id }) =>
    clerk.send('POST', '/notifications', { notification: { user_id: id, message: 'Hi' } });
  expect((await send(rival)).body.errors).toEqual({ user_id: 'No such record' });
  expect((await send(clerk)).status).toBe(201);
});
