import { describe, expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { EVERY_DAY, hoursOf } from '../../support/hours.ts';
import { useServer } from '../../support/server.ts';

// Tuesday at 10:00, when London's clocks show UTC.
const server = useServer();
const [TUE, WED, THU, SAT, MON] = [12, 13, 14, 16, 18].map((day) => `2027-01-${day}`);

const between = (day, from, to) => ({ window_start_at: `${day}T${from}`, window_end_at: `${day}T${to}` });
const short = (time) => time?.slice(8, 16).replace('T', ' ');

/** The job time and the window, or why it was refused. */
function outcome({ status, body }) {
  if (status >= 400) return Object.values(body.errors ?? {})[0] ?? body.message;
  const window = body.window_start_at
    ? ` for ${short(body.window_start_at)}-${body.window_end_at.slice(11, 16)}`
    : '';
  return `${short(body.job_at)}${window}`;
}

async function setUp() {
  const firm = await server.firm();
  const send = (more) =>
    server.admin.send('POST', '/orders', firm.orderBody({ assign_policy: 'manual', ...more }));
  return {
    firm,
    ...hoursOf(server.admin, firm),
    send,
    book: async (more) => outcome(await send(more)),
    edit: async ({ id }, order) => outcome(await server.admin.send('PUT', `/orders/${id}`, { order })),
    openDays: (query = '') => server.admin.get(`/orders/open_days?place_id=${firm.place.id}&days=7${query}`),
  };
}

test('a firm that sets nothing takes any time, and a day alone is all of that day', async () => {
  const { book } = await setUp();
  expect(await book()).toBe('12 10:00');
  expect(await book({ job_at: `${SAT}T03:00` })).toBe('16 03:00');
  expect(await book({ day: WED })).toBe('13 09:00 for 13 00:00-23:59');
});

describe('opening hours', () => {
  test('refuse a stated time outside them, and choose one that was left open', async () => {
    const { open, holiday, book } = await setUp();
    await open('11:00', '13:00');
    await open('14:00', '18:00');
    await holiday(THU);
    for (const [asked, answer] of [
      [{}, '12 11:00'],
      [{ ready_at: `${TUE}T13:10` }, '12 14:00'],
      [{ job_at: `${WED}T15:00` }, '13 15:00'],
      [{ job_at: `${WED}T13:30` }, 'Outside the opening hours, which that day are 11:00–13:00, 14:00–18:00'],
      [{ job_at: `${SAT}T12:00` }, 'Closed on that day of the week'],
      [{ day: THU }, 'Closed that day: Fair'],
      [{ day: WED }, '13 11:00 for 13 11:00-18:00'],
      [between(WED, '17:00', '20:00'), '13 17:00 for 13 17:00-18:00'],
      [between(WED, '18:00', '20:00'), expect.stringContaining('Outside the opening hours')],
      [{ pickup: between(WED, '06:00', '07:00') }, expect.stringContaining('Outside the opening hours')],
      [{ job_at: '2027-01-03T03:00' }, '03 03:00'],
    ])
      expect(await book(asked), JSON.stringify(asked)).toEqual(answer);
  });

  test('may run through the night', async () => {
    const { open, book } = await setUp();
    await open('22:00', '02:00');
    expect(await book()).toBe('12 22:00');
    expect(await book({ job_at: `${SAT}T01:00` })).toBe('16 01:00');
    expect(await book({ job_at: `${MON}T01:00` })).toContain('Outside');
  });

  test('of a site bind its pickups alone, and an evening delivery is collected before it closes', async () => {
    const { firm, open, holiday, book } = await setUp();
    await open('08:00', '17:00', { place_id: firm.place.id });
    await holiday(THU, { place_id: firm.place.id });
    expect(await book(between(WED, '19:00', '21:00'))).toBe('13 16:30 for 13 19:00-21:00');
    expect(await book({ day: THU })).toBe('Closed that day: Fair');
    const pickup = { address_line_1: '3 Other Street', location: north(300) };
    expect(await book({ job_at: `${THU}T20:00`, pickup })).toBe('14 20:00');
  });

  test('have a cutoff that closes a day to new orders, and not to edits', async () => {
    const { firm, open, book, edit } = await setUp();
    const order = await firm.order({ job_at: `${WED}T12:00` });
    await open('08:00', '18:00', { book_by: '09:00', book_days_before: 1 });
    expect(await book({ day: WED })).toContain('cutoff');
    expect(await book()).toBe('14 08:00');
    expect(await edit(order, { job_at: `${WED}T15:00` })).toBe('13 15:00');
    expect(await edit(order, { job_at: `${WED}T19:00` })).toContain('Outside');
  });

  test('leave an older order that lies outside them free to be edited', async () => {
    const { firm, open, edit } = await setUp();
    const order = await firm.order({ job_at: `${SAT}T12:00` });
    await open('08:00', '18:00');
    expect(await edit(order, { note: 'Ring twice', job_at: order.job_at, location: north(900) })).toBe(
      '16 12:00',
    );
  });
});

describe('slots', () => {
  test('are filled in turn, and freed by a cancel', async () => {
    const { slot, send, book, openDays } = await setUp();
    await slot('09:00', '12:00', 1);
    await slot('12:00', '15:00', 1);
    const first = await send({ day: WED, external_id: 'A' });
    expect(outcome(first)).toBe('13 09:00 for 13 09:00-12:00');
    expect((await send({ day: WED, ...between(WED, '09:00', '12:00'), external_id: 'A' })).status).toBe(409);
    expect(await book(between(WED, '10:00', '11:00'))).toBe('The slot 09:00–12:00 is full');
    expect(await book(between(WED, '16:00', '17:00'))).toContain('That day has 09:00–12:00, 12:00–15:00');
    expect(await book(between(WED, '11:00', '14:00'))).toBe('13 12:00 for 13 12:00-14:00');
    expect((await openDays()).map(({ day }) => day)).not.toContain(WED);
    await server.admin.put(`/orders/${first.body.id}/cancel`, {});
    expect((await openDays()).find(({ day }) => day === WED).slots).toMatchObject([{ left: 1 }]);
    expect([await book(), await book(), await book()]).toEqual([
      '12 10:00 for 12 09:00-12:00',
      '12 12:00 for 12 12:00-15:00',
      '13 09:00 for 13 09:00-12:00',
    ]);
  });

  test('give their last places once, whoever asks at the same time and however', async () => {
    const { firm, slot } = await setUp();
    await slot('09:00', '12:00', 3);
    const elsewhere = await firm.order({ day: THU });
    const clerks = [await firm.staff('dispatcher'), await firm.staff('controller'), server.admin];
    const { company_id, order } = firm.orderBody({ day: WED });
    const { place_id, ...drop } = order;
    const file = (n) => `Address,Email,Date,Lat,Lng\n${n} Park Road,a@example.com,${WED},51.59,-2.99`;
    await Promise.all([
      server.admin.send('PUT', `/orders/${elsewhere.id}`, { order: between(WED, '09:00', '12:00') }),
      ...clerks.flatMap((clerk) => [
        clerk.send('POST', '/orders', { company_id, order }),
        clerk.send('POST', '/bookings', { company_id, booking: { place_id, drops: [drop] } }),
      ]),
      server.admin.send('POST', `/orders/import?place_id=${place_id}`, file(1), {
        'content-type': 'text/csv',
      }),
    ]);
    expect(await server.admin.list('orders', { company_id, day: WED })).toHaveLength(3);
  });

  test('are an area’s own, or a date’s, or a service’s, where those are set', async () => {
    const { firm, slot, book } = await setUp();
    const corner = (lat, lng) => ({ lat: 51.7 + lat, lng: -3 + lng });
    const coordinates = [corner(-0.01, -0.1), corner(0.01, -0.1), corner(0.01, 0.1), corner(-0.01, 0.1)];
    const hills = await server.admin.post('/service_areas', {
      service_area: { name: 'Hills', city_id: firm.city.id, coordinates },
    });
    const [usual, express] = await Promise.all(
      ['Usual', 'Express'].map((name) => server.admin.post('/services', { service: { name } })),
    );
    await slot('09:00', '12:00', 5, { service_ids: [usual.id], notice_minutes: 120 });
    await slot('09:00', '12:00', 0, { service_ids: [usual.id], day: WED });
    await slot('14:00', '16:00', 1, { service_area_id: hills.id, weekdays: ['sat'] });
    const inHills = { location: corner(0, 0) };
    expect(await book({ service_id: usual.id })).toBe('14 09:00 for 14 09:00-12:00');
    expect(await book({ service_id: usual.id, day: TUE })).toContain('too late');
    expect(await book({ service_id: express.id })).toBe('12 10:00');
    expect(await book({ ...inHills, day: THU })).toBe('No deliveries to that address on that day');
    expect(await book(inHills)).toBe('16 14:00 for 16 14:00-16:00');
    expect(await book({ ...inHills, day: SAT })).toContain('is full');
    const loads = await server.admin.get(`/cities/${firm.city.id}/slot_loads?days=7`);
    expect(loads.filter(({ taken }) => taken > 0).map(({ day }) => day)).toEqual([THU, SAT]);
  });

  test('let an order keep its own place, and move only to a free one', async () => {
    const { firm, slot, book, edit } = await setUp();
    await slot('09:00', '12:00', 1);
    const [order] = [await firm.order({ day: WED }), await firm.order({ day: THU })];
    expect(await edit(order, between(WED, '10:00', '11:00'))).toBe('13 10:00 for 13 10:00-11:00');
    expect(await edit(order, between(THU, '10:00', '11:00'))).toContain('is full');
    const move = async (day) =>
      (await server.admin.put('/orders/any/batch_reschedule', { orders: [order.id], day })).results[0].ok;
    expect([await move(THU), await move(SAT)]).toEqual([false, true]);
    expect(await book({ day: WED })).toBe('13 09:00 for 13 09:00-12:00');
  });

  test('promise no last minute, and keep a booking’s drops on one day', async () => {
    const { firm, slot, book } = await setUp();
    await slot('09:00', '12:00', 1);
    await slot('12:00', '15:00', 1);
    expect(await book({ job_at: `${THU}T11:59` })).toBe('14 11:59 for 14 12:00-15:00');
    const { place_id, ...drop } = firm.orderBody().order;
    const reply = await server.admin.send('POST', '/bookings', {
      booking: { place_id, drops: [drop, drop, drop] },
    });
    expect(reply.body.errors).toEqual({ 'drops.2.window_start_at': expect.stringContaining('on one day') });
  });

  test('cannot be set twice over', async () => {
    const { slot } = await setUp();
    await slot('09:00', '12:00', 1);
    await expect(slot('09:00', '12:00', 9, { weekdays: ['mon'] })).rejects.toThrow('already a slot');
  });
});

test('a file’s rows take the places that are left, and the rest are named', async () => {
  const { firm, slot } = await setUp();
  await slot('09:00', '12:00', 2);
  const rows = [1, 2, 3].map((n) => `${n} Park Road,a${n}@example.com,${WED},51.59,-2.99`);
  const reply = await server.admin.post(
    `/orders/import?place_id=${firm.place.id}`,
    ['Address,Email,Date,Lat,Lng', ...rows].join('\n'),
    { 'content-type': 'text/csv' },
  );
  expect(reply).toMatchObject({
    created: 2,
    errors: [{ row: 4, message: expect.stringContaining('is full') }],
  });
});

describe('a standing order', () => {
  const standing = ({ firm }, more) =>
    server.admin.send('POST', '/standing_orders', {
      standing_order: {
        ...firm.orderBody().order,
        ...{
          name: 'Bread',
          company_id: firm.company.id,
          job_time: '11:00',
          weekdays: ['wed', 'thu'],
          ...more,
        },
      },
    });
  const days = async ({ firm }) =>
    (await server.admin.list('orders', { company_id: firm.company.id, status: ['open', 'dispatching'] }))
      .filter(({ metadata }) => metadata.standing_order_id)
      .map(({ day }) => day)
      .sort();

  test('is refused for a time that is never open, and skips a day that its site is closed', async () => {
    const town = await setUp();
    await town.open('08:00', '18:00');
    expect(outcome(await standing(town, { weekdays: EVERY_DAY }))).toBe('Closed on that day of the week');
    await standing(town);
    await town.holiday(THU, { place_id: town.firm.place.id });
    await server.pass();
    expect(await days(town)).toEqual([WED, '2027-01-20']);
  });

  test('takes a later slot when its time is put back', async () => {
    const town = await setUp();
    await town.slot('09:00', '12:00', 1);
    await town.slot('12:00', '15:00', 1);
    const { id } = (await standing(town, { weekdays: ['thu'] })).body;
    await server.admin.put(`/standing_orders/${id}`, { standing_order: { job_time: '13:00' } });
    const [body] = await server.admin.list('orders', { company_id: town.firm.company.id });
    expect(outcome({ body })).toBe('14 13:00 for 14 12:00-15:00');
  });

  test('says which date found its slot full, books the others, and takes a place that comes free', async () => {
    const town = await setUp();
    await town.slot('09:00', '12:00', 1);
    const other = await town.firm.order({ day: WED });
    const { id } = (await standing(town)).body;
    expect((await server.admin.get(`/standing_orders/${id}`)).last_error).toMatch(/2027-01-13.*is full/);
    expect(await days(town)).toEqual([THU, '2027-01-20']);
    await server.admin.put(`/orders/${other.id}/cancel`, {});
    await server.pass();
    expect(await days(town)).toEqual([WED, THU, '2027-01-20']);
    expect((await server.admin.get(`/standing_orders/${id}`)).last_error).toBeNull();
  });
});
