import { expect, test } from 'vitest';
import { CENTRE, MOBILE, north } from '../../support/firm.ts';
import { plannedFirm } from '../../support/plans.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const OSMAND = `${MOBILE}/osmand`;
const { lat, lng: lon } = north(200);
const form = { 'content-type': 'application/x-www-form-urlencoded' };

const report = (id, { lat, lng: lon }, timestamp = server.now()) =>
  server.anonymous.send('POST', OSMAND, String(new URLSearchParams({ id, lat, lon, timestamp })), form);

async function tracked(given) {
  const driver = given ?? (await (await server.firm()).driver());
  const id = new URL((await driver.post(`${MOBILE}/tracker`)).url).searchParams.get('id');
  const marker = async () =>
    (
      await server.admin.post('/graphql', { query: '{ live_drivers { id location { lat lng } } }' })
    ).data.live_drivers.find((each) => each.id === driver.id).location;
  await server.pass(60);
  return { driver, id, marker, timestamp: Date.parse(server.now()) / 1000 };
}

test.each([
  [
    'a query',
    (fields) => server.anonymous.send('POST', `${OSMAND}?${new URLSearchParams(fields)}`, undefined, form),
  ],
  [
    'a GET with one location field',
    ({ id }) => server.anonymous.send('GET', `${OSMAND}?deviceid=${id}&location=${lat},${lon}`),
  ],
  ['a date and time', ({ id }) => report(id, north(200), server.now().slice(0, 19).replace('T', ' '))],
  ['milliseconds', ({ id }) => report(id, north(200), Date.parse(server.now()))],
  ['a form', (fields) => server.anonymous.send('POST', OSMAND, String(new URLSearchParams(fields)), form)],
  [
    'JSON',
    ({ id }) =>
      server.anonymous.send('POST', OSMAND, {
        device_id: id,
        location: { timestamp: server.now(), coords: { latitude: lat, longitude: lon, accuracy: -1 } },
      }),
  ],
])('moves the marker with %s', async (_, send) => {
  const { id, marker, timestamp } = await tracked();
  expect((await send({ id, lat, lon, timestamp, speed: 3 })).status).toBe(200);
  expect(await marker()).toEqual(north(200));
});

test('gets a 200 for what is dropped, so that it does not resend for ever, and a 404 with an old secret', async () => {
  const { driver, id, marker } = await tracked();
  const status = async (query) => (await server.anonymous.send('GET', `${OSMAND}?id=${id}&${query}`)).status;
  for (const query of [
    'batt=80',
    'lat=91&lon=0',
    'lat=&lon=',
    `lat=${lat}&lon=${lon}&timestamp=soon`,
    `lat=${lat}&lon=${lon}&mock=true`,
  ])
    expect(await status(query), query).toBe(200);
  await driver.post(`${MOBILE}/clock_out`);
  expect([await status(`lat=${lat}&lon=${lon}`), await marker()]).toEqual([200, CENTRE]);
  await driver.post(`${MOBILE}/tracker`);
  expect(await status('batt=80')).toBe(404);
});

test('the set-up makes a parked driver report', async () => {
  const driver = await (await server.firm()).driver();
  const { searchParams } = new URL((await driver.post(`${MOBILE}/tracker`)).url);
  expect(Object.fromEntries(searchParams)).toMatchObject({
    distance: '0',
    interval: '30',
    stop_detection: 'false',
  });
});

test('the day says that positions arrive, off duty too, and changes again only when they stop', async () => {
  const { driver, id, marker } = await tracked();
  await driver.post(`${MOBILE}/clock_out`);
  const look = async () => {
    const { body, headers } = await driver.send('GET', `${MOBILE}/day`);
    return {
      state: [body.is_tracker_heard, body.tracker_quiet_since],
      pulse: body.pulse,
      etag: headers.get('etag'),
    };
  };
  await server.anonymous.send('GET', `${OSMAND}?id=${id}&batt=80`);
  const unheard = await look();
  expect(unheard.state).toEqual([false, null]);

  await report(id, north(200));
  const heard = await look();
  expect([heard.state, await marker()]).toEqual([[true, null], CENTRE]);
  expect(heard.pulse).not.toBe(unheard.pulse);
  for (let n = 0; n < 12; n++) {
    server.tick(30);
    await report(id, north(200));
  }
  expect(await look()).toEqual(heard);

  const lastAt = server.now();
  server.tick(301);
  const quiet = await look();
  expect(quiet.state).toEqual([false, lastAt]);
  expect(quiet.pulse).not.toBe(heard.pulse);
  await report(id, north(200));
  expect((await look()).state).toEqual([true, null]);
  await driver.post(`${MOBILE}/tracker`);
  expect((await look()).state).toEqual([false, null]);
});

test('a position from off duty is not kept for coming late, nor for a route that is only planned', async () => {
  const firm = await plannedFirm(server);
  const { driver, id, marker } = await tracked(await firm.rostered({ clockedIn: false }));
  await firm.drops(1);
  const { runs } = await firm.flush({ day: firm.day });
  expect(runs).toMatchObject([{ user_id: driver.id }]);
  const atHome = server.now();
  await report(id, north(100));
  server.tick(60);
  await driver.post(`${MOBILE}/clock_in`);
  await report(id, north(200), atHome);
  expect(await marker()).toEqual(CENTRE);

  await driver.post(`${MOBILE}/clock_out`);
  await server.admin.post(`/runs/${runs[0].id}/release`);
  await report(id, north(300));
  expect(await marker()).toEqual(north(300));
});

test('an old position that comes after a gap marks no arrival, and a fresh one does', async () => {
  const firm = await server.firm();
  const { driver, id, marker } = await tracked(await firm.driver());
  const order = await firm.orderAt('delivery_started', driver, { location: north(500) });
  const status = async () => (await server.admin.get(`/orders/${order.id}`)).status;
  server.tick(60);
  const passedAt = server.now();
  server.tick(600);
  await report(id, north(500), passedAt);
  expect([await marker(), await status()]).toEqual([north(500), 'delivery_started']);
  await report(id, north(500));
  expect(await status()).toBe('delivery_arrived');
});

test.each([
  ['signing out', (driver) => driver.delete('/user_sessions/any')],
  ['signing out everywhere else', (driver) => driver.delete('/me/sessions')],
  ['a wipe', ({ id }) => server.admin.get(`/users/${id}/remote_wipe`)],
])('its secret ends with %s', async (_, end) => {
  const { driver, id } = await tracked();
  expect((await report(id, north(200))).status).toBe(200);
  await end(driver);
  expect((await report(id, north(300))).status).toBe(404);
});
