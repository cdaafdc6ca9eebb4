import { describe, expect, test } from 'vitest';
import { bookStandingOrders } from '../../../server/modules/booking/standingOrders/keepBooked.ts';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: '2027-03-23T10:00:00.000Z' });
const DAY = 86_400;

describe('a standing order', () => {
  const bodyFor = (firm, fields) => ({
    standing_order: {
      name: 'Bread',
      company_id: firm.company.id,
      ...firm.orderBody().order,
      assign_policy: 'manual',
      job_time: '09:00',
      ...fields,
    },
  });
  const ordersOf = async ({ company }) =>
    (await server.admin.list('orders', { company_id: company.id })).sort((a, b) => a.id - b.id);

  test('is checked when saved, kept to its company, and follows a skip, a restore and a delete', async () => {
    const firm = await server.firm();
    const [clerk, stranger] = [
      await firm.staff('dispatcher'),
      await (await server.firm()).staff('dispatcher'),
    ];
    for (const [field, bad] of [
      ['weekdays', []],
      ['window_end_time', '08:00'],
      ['pauses', [{ starts_on: '2027-04-02', ends_on: '2027-04-01' }]],
      ['email', null],
      ['ends_on', '2027-01-01'],
      ['skipped_dates', ['2027-02-30']],
    ]) {
      const body = bodyFor(firm, { weekdays: ['wed'], starts_on: '2027-03-01', [field]: bad });
      expect(Object.keys((await clerk.send('POST', '/standing_orders', body)).body.errors)[0]).toContain(
        field,
      );
    }
    // Today is Tuesday, and its time has passed.
    const path = `/standing_orders/${(await clerk.post('/standing_orders', bodyFor(firm, { weekdays: ['Wed', 'tue'], ends_on: '2027-03-29' }))).id}`;
    const statuses = async () => (await ordersOf(firm)).map(({ status }) => status);
    expect(await clerk.get(`${path}/occurrences`)).toMatchObject([
      { day: '2027-03-24', skipped: false, order: { status: 'open' } },
    ]);
    expect((await stranger.send('GET', `${path}/occurrences`)).status).toBe(404);
    await clerk.put(path, { standing_order: { skipped_dates: ['2027-03-24'] } });
    expect(await statuses()).toEqual(['order_cancelled']);
    await clerk.put(path, { standing_order: { skipped_dates: [] } });
    expect(await statuses()).toEqual(['order_cancelled', 'open']);
    await clerk.delete(path);
    expect(await statuses()).toEqual(['order_cancelled', 'order_cancelled']);
  });

  test('passes a change on to the orders that are booked, until a driver has them on the day', async () => {
    const firm = await server.firm();
    const rule = { weekdays: ['tue', 'wed'], job_time: '23:00', ends_on: '2027-03-24' };
    const { id } = await server.admin.post('/standing_orders', bodyFor(firm, rule));
    const change = async (standing_order) => {
      await server.admin.put(`/standing_orders/${id}`, { standing_order });
      return (await ordersOf(firm)).filter(({ status }) => status !== 'order_cancelled');
    };
    const [today, tomorrow] = await ordersOf(firm);
    await server.admin.put(`/orders/${today.id}`, { order: { reference: 'By hand' } });
    expect(await change({ first_name: 'Dee', cash_due: 500 })).toMatchObject([
      { id: today.id, first_name: 'Dee', cash_due: 500, reference: 'By hand' },
      { id: tomorrow.id, first_name: 'Dee', cash_due: 500 },
    ]);
    // Today's new time has passed, and its delivery must not be lost.
    const [, moved] = await change({ job_time: '00:30' });
    expect(moved.job_at).toBe('2027-03-24T00:30:00.000Z');
    const [, further] = await change({ address_line_1: '9 Far Road', location: north(5000) });
    expect(further.price_for_company).toBeGreaterThan(moved.price_for_company);
    expect(further).toMatchObject({ id: tomorrow.id });
    const { id: user_id } = await firm.driver();
    for (const order of [today, tomorrow])
      await server.admin.put(`/orders/${order.id}`, { order: { user_id } });
    expect(await change({ parcels: 3, first_name: 'Eve' })).toMatchObject([
      { id: today.id, first_name: 'Dee', address_line_1: '9 Far Road' },
      { id: tomorrow.id, first_name: 'Eve', user_id },
    ]);
    expect(await change({ paused: true })).toMatchObject([{ id: today.id }]);
    await server.admin.delete(`/standing_orders/${id}`);
  });

  test('is booked once a day by two servers at once, at the local time across a clock change', async () => {
    const firm = await server.firm();
    const rule = { weekdays: ['sat', 'sun', 'mon'], skipped_dates: ['2027-03-29'], ends_on: '2027-04-03' };
    await server.admin.post('/standing_orders', bodyFor(firm, rule));
    for (let days = 1; days <= 14; days++) {
      const clock = () => new Date(Date.parse(server.now()) + days * DAY * 1000).toISOString();
      await Promise.all([1, 2].map(() => bookStandingOrders({ ...server.app, clock })));
    }
    expect((await ordersOf(firm)).map(({ job_at }) => job_at.slice(0, 16))).toEqual([
      '2027-03-27T09:00',
      '2027-03-28T08:00',
      '2027-04-03T08:00',
    ]);
  });

  test('that cannot be booked says why, and is booked once that is mended', async () => {
    const [firm, other] = [await server.firm(), await server.firm()];
    const { id } = await server.admin.post(
      '/standing_orders',
      bodyFor(firm, { weekdays: ['thu'], starts_on: '2027-04-01' }),
    );
    const giveSiteTo = ({ company }) =>
      server.admin.put(`/places/${firm.place.id}`, { place: { company_id: company.id } });
    await giveSiteTo(other);
    await server.pass(DAY);
    expect((await server.admin.get(`/standing_orders/${id}`)).last_error).toContain('place_id');
    await giveSiteTo(firm);
    await server.pass(60);
    expect((await server.admin.get(`/standing_orders/${id}`)).last_error).toBeNull();
    expect(await ordersOf(firm)).toMatchObject([{ day: '2027-04-01', metadata: { standing_order_id: id } }]);
  });
});
