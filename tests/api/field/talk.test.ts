import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { idsOf } from '../../support/client.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';
import { broadcast, writeToDriver, writeToOffice } from '../../support/talk.ts';
import { fleetOf } from '../../support/vehicles.ts';

const server = useServer();
const { addShift } = fleetOf(server);

const newDriver = async (more) => (await server.firm()).driver(more);
const talkOf = async (driver) => (await driver.get(`${MOBILE}/day`)).talk;
const messagesOf = async ({ id }) => (await server.admin.get(`/users/${id}/messages`)).messages;
const listed = async ({ id }, reader = server.admin) =>
  (await reader.get('/conversations')).find(({ driver_id }) => driver_id === id);
const report = async (driver, ...reports) => (await driver.post(`${MOBILE}/reports`, { reports })).refusals;
const textsOf = (messages) => messages.map(({ text }) => text);

/** A controller and a way to add drivers, in an area of a city of their own. */
async function newArea() {
  const firm = await server.firm();
  const addArea = async (metres) => {
    const service_area = {
      name: `Area ${metres}`,
      city_id: firm.city.id,
      coordinates: square(north(metres)),
    };
    return [(await server.admin.post('/service_areas', { service_area })).id];
  };
  const [own, other] = [await addArea(0), await addArea(20_000)];
  return {
    firm,
    controller: await firm.staff('controller', { service_area_ids: own }),
    driver: (more) => firm.driver({ service_area_ids: own, ...more }),
    stranger: await firm.driver({ service_area_ids: other }),
  };
}

describe('a conversation', () => {
  test('goes both ways with read marks, and each piece of news reaches the pulse and the console', async () => {
    const driver = await newDriver();
    const { admin } = server;
    await admin.put('/object_settings/global.0.support_phone', {
      object_setting: { value: '+441632960100' },
    });
    const feed = await server.subscribe(admin.token, 'subscription { tables_changed }');
    const pulses = new Set();
    const feel = async () => pulses.add((await driver.get(`${MOBILE}/pulse`)).pulse);
    await feel();
    await writeToDriver(admin, driver, { text: ' Where are you?\nRing us ' });
    await feel();
    const {
      messages: [asked],
      ...talk
    } = await talkOf(driver);
    expect(asked).toMatchObject({
      text: 'Where are you?\nRing us',
      sender_name: 'Ada Admin',
      from_driver: false,
    });
    expect(talk).toEqual({ has_earlier: false, unread_ids: [asked.id], support_phone: '+441632960100' });
    await expect.poll(() => JSON.stringify(feed.messages)).toContain('driver_messages');

    await report(
      driver,
      { read: { message_ids: [asked.id] } },
      { message: { client_id: 'a', text: 'Park Road' } },
    );
    await feel();
    expect(await listed(driver)).toMatchObject({ unread: 1, last_text: 'Park Road', mobile: driver.mobile });
    expect(await admin.get('/conversations/unread')).toContainEqual({ driver_id: driver.id, count: 1 });
    const seen = await messagesOf(driver);
    expect(seen).toMatchObject([{ read_at: server.now() }, { from_driver: true, read_at: null }]);

    await writeToOffice(driver, { text: 'Came after the page was read' });
    await feel();
    await admin.put(`/users/${driver.id}/messages/read`, { message_ids: idsOf(seen) });
    await feel();
    expect(await talkOf(driver)).toMatchObject({
      unread_ids: [],
      messages: [{}, { read_at: server.now() }, { read_at: null }],
    });
    expect([pulses.size, (await listed(driver)).unread]).toEqual([5, 1]);
  });

  test('takes no mark from a message’s own side or another driver, and keeps the first', async () => {
    const [driver, other] = [await newDriver(), await newDriver()];
    await writeToDriver(server.admin, driver, { text: 'Hello' });
    const read = { message_ids: idsOf(await messagesOf(driver)) };
    await server.admin.put(`/users/${driver.id}/messages/read`, read);
    await report(other, { read });
    expect(await messagesOf(driver)).toMatchObject([{ read_at: null }]);
    const first = server.now();
    await report(driver, { read });
    server.tick(60);
    await report(driver, { read });
    expect(await messagesOf(driver)).toMatchObject([{ read_at: first }]);
  });

  test.each([-600, 0, 600])(
    'keeps true times from a phone that was offline, with its clock out by %i minutes',
    async (error) => {
      const driver = await newDriver();
      await writeToDriver(server.admin, driver, { text: 'Hello' });
      server.tick(1200);
      const truth = addMinutes(server.now(), -15);
      const times = { occurred_at: addMinutes(truth, error), sent_at: addMinutes(server.now(), error) };
      const read = { message_ids: idsOf(await messagesOf(driver)), ...times };
      await report(driver, { read }, { message: { client_id: 'a', text: 'Hello', ...times } });
      await writeToOffice(driver, { file: PNG, ...times });
      expect(await messagesOf(driver)).toMatchObject([
        { read_at: truth },
        { written_at: truth },
        { written_at: truth },
      ]);
    },
  );

  test('holds a message once, however often and at once it is sent', async () => {
    const driver = await newDriver();
    const message = { client_id: 'same', text: 'Hello', file: PNG };
    const replies = await Promise.all(
      [1, 2, 3].flatMap(() => [writeToOffice(driver, message), writeToDriver(server.admin, driver, message)]),
    );
    expect(replies.map(({ status }) => status)).toEqual(Array(6).fill(200));
    expect((await messagesOf(driver)).map(({ from_driver }) => from_driver).sort()).toEqual([false, true]);
  });

  test('shows a picture to the office and its own driver alone', async () => {
    const [driver, other] = [await newDriver(), await newDriver()];
    await writeToDriver(server.admin, driver, { file: PNG });
    const [{ id, ...message }] = await messagesOf(driver);
    expect(message).toMatchObject({ text: null, has_picture: true });
    const fetchAs = ({ token }, path) =>
      fetch(server.url + path, { headers: { authorization: `Token token=${token}` } });
    const [byPhone, byConsole] = [
      `${MOBILE}/messages/${id}/picture`,
      `/api/v2/users/${driver.id}/messages/${id}/picture`,
    ];
    for (const reply of [await fetchAs(driver, byPhone), await fetchAs(server.admin, byConsole)])
      expect(Buffer.from(await reply.arrayBuffer()).equals(PNG)).toBe(true);
    expect((await fetchAs(other, byPhone)).status).toBe(404);
  });

  test('refuses what is empty, too long or no picture, and names the cause', async () => {
    const driver = await newDriver();
    for (const [fields, blamed] of [
      [{ text: ' ' }, 'text'],
      [{ text: 'x'.repeat(2001) }, 'text'],
      [{ text: 'Look', file: Buffer.from('<svg/>') }, 'file'],
    ])
      for (const { status, body } of [
        await writeToOffice(driver, fields),
        await writeToDriver(server.admin, driver, fields),
      ])
        expect([status, Object.keys(body.errors)]).toEqual([422, [blamed]]);
    expect(await messagesOf(driver)).toEqual([]);
    expect((await writeToOffice(driver, { text: `${'x\n'.repeat(999)}xx` })).status).toBe(200);
  });

  test('is read a page at a time, and only its end is in the day, until a flood is refused', async () => {
    const driver = await newDriver();
    const row = {
      user_id: driver.id,
      sender_id: driver.id,
      from_driver: true,
      written_at: server.now(),
      received_at: server.now(),
    };
    const rows = Array.from({ length: 1998 }, (_, n) => ({ ...row, client_id: `${n}`, text: `${n}` }));
    await server.app.db.insertInto('driver_messages').values(rows).execute();
    const { messages, has_earlier } = await talkOf(driver);
    expect([textsOf(messages), has_earlier]).toEqual([textsOf(rows.slice(-10)), true]);
    const earlier = await driver.get(`${MOBILE}/messages?before=${messages[0].id}`);
    expect(textsOf(earlier.messages)).toEqual(textsOf(rows.slice(-60, -10)));

    for (const letter of 'ab') await writeToOffice(driver, { text: letter.repeat(2000) });
    expect(textsOf((await talkOf(driver)).messages)).toEqual(['b'.repeat(2000)]);
    expect((await writeToOffice(driver, { text: 'More' })).body.code).toBe('too_many_driver_messages');
  });

  test('is closed to merchants and to other areas, and can only be read once its driver has left', async () => {
    const { firm, controller, stranger, ...area } = await newArea();
    const driver = await area.driver();
    for (const each of [driver, stranger]) await writeToOffice(each, { text: 'Hello' });
    const statusOf = async (sender, to) => (await writeToDriver(sender, to, { text: 'Hello' })).status;
    expect([
      await statusOf(controller, driver),
      await statusOf(controller, stranger),
      await statusOf(server.admin, controller),
      await statusOf(await firm.staff('dispatcher'), driver),
    ]).toEqual([200, 404, 404, 403]);
    expect(await controller.get('/conversations/unread')).toEqual([{ driver_id: driver.id, count: 1 }]);
    expect(await listed(stranger, controller)).toBeUndefined();

    await server.admin.put(`/users/${driver.id}`, { user: { status: 'disabled' } });
    expect(await listed(driver, controller)).toMatchObject({
      is_active: false,
      is_on_shift: false,
      unread: 1,
    });
    expect((await writeToDriver(controller, driver, { text: 'Hello' })).body.code).toBe('driver_has_left');
  });
});

test('a broadcast reaches those clocked in or rostered now in the sender’s areas, once, and names them', async () => {
  const { controller, driver, stranger } = await newArea();
  const [rostered, later] = [
    await driver({ clockedIn: false, first_name: 'Bo' }),
    await driver({ clockedIn: false }),
  ];
  expect((await broadcast(controller, 'Snow')).body.code).toBe('nobody_on_shift');
  const working = await driver({ first_name: 'Al' });
  await addShift(rostered, -1);
  await addShift(later, 1);
  const { body } = await broadcast(controller, 'Snow', 'once');
  expect(body.reached).toEqual(
    [working, rostered].map(({ id, first_name, last_name }) => ({
      driver_id: id,
      name: `${first_name} ${last_name}`,
    })),
  );
  await later.post(`${MOBILE}/clock_in`);
  expect((await broadcast(controller, 'Snow', 'once')).body).toEqual(body);
  const snow = [{ text: 'Snow', is_broadcast: true, read_at: null }];
  expect(await Promise.all([working, rostered, later, stranger].map(messagesOf))).toMatchObject([
    snow,
    snow,
    [],
    [],
  ]);
});

test('the board hears of a driver’s break', async () => {
  const driver = await newDriver();
  const feed = await server.subscribe(server.admin.token, 'subscription { tables_changed }');
  await report(driver, { break: { client_id: 'a', minutes: 30 } });
  const { data } = await server.admin.post('/graphql', { query: '{ live_drivers { id break_until } }' });
  expect(data.live_drivers).toContainEqual({ id: driver.id, break_until: addMinutes(server.now(), 30) });
  await expect.poll(() => JSON.stringify(feed.messages)).toContain('driver_states');
});

test('a driver’s messages are exported with their pictures and erased with them, and a writer loses their name', async () => {
  const firm = await server.firm();
  const own = (first_name, mobile) => ({ first_name, last_name: 'Quill', mobile, clockedIn: false });
  const [driver, other] = [
    await firm.driver(own('Ivo', '+447700900771')),
    await firm.driver(own('Una', '+447700900772')),
  ];
  const writer = await firm.staff('controller', { first_name: 'Wyn', mobile: '+447700900773' });
  await writeToOffice(driver, { text: 'Flat tyre', file: PNG });
  await writeToDriver(writer, driver, { text: 'Stay there' });
  await writeToDriver(writer, other, { text: 'Go and help Ivo Quill' });
  const exported = async ({ email: contact }) =>
    (await server.admin.post('/personal_data/export', { contact })).driver_messages;
  expect(await exported(driver)).toMatchObject([
    { text: 'Flat tyre', content: PNG.toString('base64') },
    { text: 'Stay there', content: null },
  ]);
  expect(await exported(writer)).toHaveLength(2);

  for (const { email: contact } of [driver, writer])
    await server.admin.post('/personal_data/erase', { contact });
  expect(await messagesOf(driver)).toEqual([]);
  expect(await messagesOf(other)).toMatchObject([{ text: 'Go and help —', sender_name: `— #${writer.id}` }]);
});

test('messages expire after 180 days', async () => {
  const driver = await newDriver({ clockedIn: false });
  await writeToOffice(driver, { text: 'Old', file: PNG });
  await server.pass(179 * 86_400);
  await writeToDriver(server.admin, driver, { text: 'New' });
  expect(textsOf(await messagesOf(driver))).toEqual(['Old', 'New']);
  await server.pass(2 * 86_400);
  expect(textsOf(await messagesOf(driver))).toEqual(['New']);
});
