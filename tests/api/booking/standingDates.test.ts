import { describe, expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

// A Tuesday. The clocks go forward on Sunday the 28th.
const server = useServer({ now: '2027-03-23T10:00:00.000Z' });

async function setUp(fields, firmFields) {
  const firm = await server.firm(firmFields);
  const clerk = await firm.staff('dispatcher');
  const standing_order = {
    ...{ name: 'Bread', company_id: firm.company.id, ...firm.orderBody().order },
    ...{ weekdays: ['thu'], job_time: '09:00', ...fields },
  };
  const standing = await clerk.post('/standing_orders', { standing_order });
  const path = `/standing_orders/${standing.id}`;
  const all = async () =>
    (await server.admin.list('orders', { company_id: firm.company.id })).sort((a, b) =>
      a.job_at.localeCompare(b.job_at),
    );
  const orders = async () => (await all()).filter(({ status }) => status !== 'order_cancelled');
  return {
    ...{ firm, clerk, standing, path, all, orders },
    times: async () => (await orders()).map(({ job_at }) => job_at.slice(5, 16)),
    dates: () => clerk.get(`${path}/occurrences`),
    edit: (changed) => clerk.put(path, { standing_order: changed }),
    change: (day, change) => clerk.send('PUT', `${path}/occurrences/${day}`, { change }),
    undo: (day) => clerk.send('DELETE', `${path}/occurrences/${day}`),
    holiday: (day) =>
      server.admin.post('/holidays', {
        holiday: { name: 'Fair', day, closed: false, city_id: firm.city.id },
      }),
  };
}
const parcelsOf = async ({ id }) => (await server.admin.get(`/orders/${id}/parts`)).parcels;

describe('a standing order’s dates', () => {
  test('are booked eight days ahead with their window, and stay off today’s board and out of dispatch', async () => {
    const weekdays = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];
    const times = { job_time: '15:00', window_start_time: '16:00', window_end_time: '17:30' };
    const { firm, orders, edit } = await setUp({ weekdays, ...times, parcels: 2, volume: 5000 });
    const driver = await firm.driver();
    await server.pass(1);
    const booked = await orders();
    expect(booked.map(({ day }) => day.slice(8)).join()).toBe('23,24,25,26,27,28,29,30,31');
    expect(booked.at(-1)).toMatchObject({
      ...{ status: 'open', risks: [], job_at: '2027-03-31T14:00:00.000Z' },
      ...{ window_start_at: '2027-03-31T15:00:00.000Z', deadline_at: '2027-03-31T16:30:00.000Z' },
    });
    const board = (await server.admin.get('/board/orders')).map(({ id }) => id);
    expect(booked.filter(({ id }) => board.includes(id))).toEqual([booked[0]]);
    expect(await driver.invitations()).toEqual([]);

    await edit({ window_end_time: '18:00', parcels: 3 });
    const last = (await orders()).at(-1);
    expect(last).toMatchObject({ id: booked.at(-1).id, deadline_at: '2027-03-31T17:00:00.000Z' });
    expect((await parcelsOf(last)).map(({ volume }) => volume)).toEqual([5000, 5000, 5000]);
    await edit({ paused: true });
  });

  test('come every few weeks from the first, whatever the weekdays become, or monthly', async () => {
    const { standing, dates, edit, clerk, path } = await setUp({ weekdays: ['tue'], every_weeks: 3 });
    const next = async () => (await dates()).slice(0, 3).map(({ day }) => day.slice(5));
    expect([standing.starts_on, await next()]).toEqual(['2027-03-30', ['03-30', '04-20', '05-11']]);
    await edit({ weekdays: ['mon'] });
    expect(await next()).toEqual(['04-19', '05-10', '05-31']);
    await edit({ repeats: 'monthly_by_day', day_of_month: 31 });
    expect(await next()).toEqual(['03-31', '04-30', '05-31']);
    const refused = await clerk.send('PUT', path, { standing_order: { repeats: 'monthly_by_weekday' } });
    expect(Object.keys(refused.body.errors)).toEqual(['weekdays', 'week_of_month']);
  });

  test('are left out during a pause, and come back when it is taken away', async () => {
    const { times, edit, dates } = await setUp({ weekdays: ['wed', 'thu'] });
    await edit({ pauses: [{ starts_on: '2027-03-25', ends_on: '2027-03-31' }] });
    expect(await times()).toEqual(['03-24T09:00']);
    expect((await dates()).slice(0, 4).map(({ state }) => state)).toEqual(['due', 'paused', 'paused', 'due']);
    await edit({ pauses: [] });
    expect(await times()).toEqual(['03-24T09:00', '03-25T09:00', '03-31T08:00']);
  });
});

describe('a holiday', () => {
  test.each([
    [undefined, ['03-26T09:00'], 1],
    ['skip', [], 2],
    ['next_working_day', ['03-29T08:00'], 1],
  ])(
    'that is added and removed reaches the booked order of one set to %s',
    async (on_holidays, during, made) => {
      const { times, holiday, all, dates } = await setUp({
        weekdays: ['fri'],
        on_holidays,
        window_end_time: '12:00',
      });
      const elsewhere = await setUp({ weekdays: ['fri'], on_holidays });
      const { id } = await holiday('2027-03-26');
      await server.pass(1);
      expect([await times(), await elsewhere.times()]).toEqual([during, ['03-26T09:00']]);
      expect((await dates())[0].holiday).toBe(on_holidays ? 'Fair' : null);
      await server.admin.delete(`/holidays/${id}`);
      await server.pass(1);
      expect([await times(), (await all()).length]).toEqual([['03-26T09:00'], made]);
    },
  );

  test('takes an order off a driver of a later day, and leaves one that a person has moved', async () => {
    const { firm, orders, times, holiday } = await setUp({ weekdays: ['thu', 'fri'], on_holidays: 'skip' });
    const [thursday, friday] = await orders();
    await server.admin.put(`/orders/${thursday.id}`, { order: { user_id: (await firm.driver()).id } });
    await server.admin.put('/orders/any/batch_reschedule', { orders: [friday.id], day: '2027-03-27' });
    for (const day of ['2027-03-25', '2027-03-26']) await holiday(day);
    await server.pass(1);
    expect(await times()).toEqual(['03-27T09:00']);
  });

  test('of the whole firm holds in each city, is kept once, and is not for a clerk', async () => {
    const { times, clerk } = await setUp({ weekdays: ['sat'], on_holidays: 'skip' });
    const holiday = { name: 'Closed', day: '2027-03-27' };
    const { id } = await server.admin.post('/holidays', { holiday });
    expect((await server.admin.send('POST', '/holidays', { holiday })).body.errors).toHaveProperty('day');
    expect((await clerk.send('DELETE', `/holidays/${id}`)).status).toBe(403);
    await server.pass(1);
    expect(await times()).toEqual([]);
    await server.admin.put(`/holidays/${id}`, { holiday: { day: '2029-01-01' } });
    await server.pass(1);
    expect(await times()).toEqual(['03-27T09:00']);
  });

  test('goes with its city, and never becomes every city’s', async () => {
    const { id, ...city } = (await server.firm()).city;
    const town = await server.admin.post('/cities', { city: { ...city, name: 'Gone' } });
    await server.admin.post('/holidays', { holiday: { name: 'Local', day: '2027-06-01', city_id: town.id } });
    await server.admin.delete(`/cities/${town.id}`);
    expect(await server.admin.list('holidays', { name: 'Local' })).toEqual([]);
  });
});

describe('a one-off change', () => {
  const OWN = { moved_to: '2027-03-29', job_time: '14:00', parcels: 4, cash_due: null, note: 'Side door' };

  test('corrects the booked order, outlives edits of the rest, and is undone', async () => {
    const { orders, change, undo, edit } = await setUp({ weight: 1000, cash_due: 500 });
    const [{ id }] = await orders();
    for (const _twice of [1, 2]) expect((await change('2027-03-25', OWN)).status).toBe(200);
    await edit({ job_time: '10:00', weight: 2000, parcels: 2, cash_due: 900, window_end_time: '11:00' });
    await server.pass(1);
    expect(await orders()).toMatchObject([
      {
        id,
        job_at: '2027-03-29T13:00:00.000Z',
        window_end_at: null,
        weight: 2000,
        cash_due: 0,
        note: 'Side door',
      },
    ]);
    expect(await parcelsOf({ id })).toHaveLength(4);
    for (const _twice of [1, 2]) expect((await undo('2027-03-25')).body.changed_dates).toEqual([]);
    expect(await orders()).toMatchObject([
      {
        id,
        job_at: '2027-03-25T10:00:00.000Z',
        deadline_at: '2027-03-25T11:00:00.000Z',
        cash_due: 900,
        note: null,
      },
    ]);
    expect(await parcelsOf({ id })).toHaveLength(2);
  });

  test('brings a far date near, and takes a booked one far off', async () => {
    const { times, change, dates } = await setUp();
    await change('2027-04-08', { moved_to: '2027-03-30' });
    await change('2027-03-25', { moved_to: '2027-07-01' });
    await change('2027-09-02', { parcels: 2 });
    await server.pass(1);
    expect(await times()).toEqual(['03-30T08:00', '07-01T08:00']);
    expect((await dates()).at(-1)).toMatchObject({ day: '2027-09-02', change: { parcels: 2 }, order: null });
  });

  test.each([
    [OWN, '03-29T13:00'],
    [{ parcels: 4 }, '03-26T09:00'],
  ])('%j is neither lost nor doubled by a new weekday or site', async (own, time) => {
    const { firm, orders, times, change, edit, undo } = await setUp();
    const [{ id }] = await orders();
    await change('2027-03-25', own);
    await edit({ weekdays: ['fri'] });
    await server.pass(1);
    expect([await times(), (await orders())[0].id]).toEqual([[time], id]);
    const annex = await server.admin.post('/places', { place: { ...firm.place, name: 'Annex' } });
    await edit({ place_id: annex.id });
    expect([await times(), await parcelsOf((await orders())[0])]).toMatchObject([[time], { length: 4 }]);
    await undo('2027-03-26');
    expect([await times(), await parcelsOf((await orders())[0])]).toMatchObject([
      ['03-26T09:00'],
      { length: 1 },
    ]);
  });

  test('keeps its date when the weekday is dropped, until it is undone, and outlives a skip', async () => {
    const { times, orders, change, edit, undo } = await setUp({ weekdays: ['thu', 'fri'] });
    await change('2027-03-25', { weight: 7000 });
    await edit({ skipped_dates: ['2027-03-25'] });
    await edit({ skipped_dates: [], weekdays: ['fri'] });
    expect((await orders()).map(({ weight }) => weight)).toEqual([7000, null]);
    await undo('2027-03-25');
    expect(await times()).toEqual(['03-26T09:00']);
  });

  test('that was made on the order itself outlives an edit too', async () => {
    const { orders, edit, clerk } = await setUp({ weight: 1000 });
    const [{ id }] = await orders();
    await clerk.put(`/orders/${id}`, { order: { weight: 9000, job_at: '2027-03-27T11:00' } });
    await edit({ weight: 2000, job_time: '08:00', weekdays: ['fri'], first_name: 'Dee' });
    await server.pass(1);
    expect(await orders()).toMatchObject([
      { id, weight: 9000, job_at: '2027-03-27T11:00:00.000Z', first_name: 'Dee' },
    ]);
  });

  test('is refused with its cause, and changes nothing', async () => {
    const pauses = [{ starts_on: '2027-04-10', ends_on: '2027-04-11' }];
    const { firm, change, orders, clerk, path } = await setUp({ window_end_time: '12:00', pauses });
    const causeOf = ({ body }) => Object.keys(body.errors ?? {})[0] ?? body.code;
    for (const [day, own, cause] of [
      ['2027-03-26', { parcels: 2 }, 'not_a_coming_date'],
      ['2027-03-18', { parcels: 2 }, 'not_a_coming_date'],
      ['2027-03-25', { moved_to: '2027-03-22' }, 'moved_to'],
      ['2027-03-25', { moved_to: '2027-03-23' }, 'job_time'],
      ['2027-03-25', { moved_to: '2027-04-10' }, 'moved_to'],
      ['2027-03-25', { job_time: '13:00' }, 'window_end_time'],
      ['2027-03-25', { parcels: 0 }, 'parcels'],
    ])
      expect(causeOf(await change(day, own))).toBe(cause);
    const [[order], driver] = [await orders(), await firm.driver()];
    await server.admin.put(`/orders/${order.id}`, { order: { user_id: driver.id } });
    await driver.carry(order, 'pickup_done');
    expect((await change('2027-03-25', { parcels: 2 })).body.message).toContain(order.number);
    expect(await clerk.get(path)).toMatchObject({ version: 1, changed_dates: [] });
  });

  test('is booked once as the days go by, and cannot go back to a time that has passed', async () => {
    const { times, change, standing, holiday } = await setUp({
      on_holidays: 'next_working_day',
      assign_policy: 'manual',
    });
    await change('2027-03-25', { moved_to: '2027-03-27' });
    await change('2027-04-01', { job_time: '15:00' });
    await holiday('2027-04-01');
    for (let day = 0; day < 3; day++) await server.pass(86_400);
    expect(await times()).toEqual(['03-27T09:00', '04-02T14:00']);
    const undone = await server.admin.send(
      'DELETE',
      `/standing_orders/${standing.id}/occurrences/2027-03-25`,
    );
    expect(undone.body.code).toBe('usual_time_passed');
  });
});
