import { describe, expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const at = (time, day = 12) => `2027-01-${day}T${time}:00.000Z`;
const partsOf = ({ id }) => server.admin.get(`/orders/${id}/parts`);
const secondsOf = async (order) => (await partsOf(order)).jobs.map(({ service_seconds }) => service_seconds);
const importTo = ({ place }, lines) =>
  server.admin.post(`/orders/import?place_id=${place.id}`, lines.join('\n'), { 'content-type': 'text/csv' });
const ordersOf = async ({ company }) =>
  (await server.admin.list('orders', { company_id: company.id })).sort((a, b) => a.id - b.id);

describe('the time at the door', () => {
  async function slowFirm() {
    const firm = await server.firm({ place: { pickup_service_seconds: 600, delivery_service_seconds: 240 } });
    const customer = await server.admin.post('/customers', {
      customer: {
        ...{ first_name: 'Sal', last_name: 'Slow', email: 'sal@example.com', mobile: '07700 900777' },
        ...{
          postal_code: 'np202pw',
          payment_mode: 'cash',
          company_id: firm.company.id,
          service_seconds: 900,
        },
      },
    });
    return { ...firm, customer };
  }

  test('is the order’s, then the customer’s, the site’s and the setting’s', async () => {
    const [firm, other] = [await slowFirm(), await server.firm()];
    const customer_id = firm.customer.id;
    for (const [fields, seconds] of [
      [{ customer_id, service_seconds: 0, pickup: { service_seconds: 30 } }, [30, 0]],
      [{ customer_id }, [600, 900]],
      [{ email: 'Sal@example.com' }, [600, 900]],
      [{ phone: '07700 900777' }, [600, 900]],
      [{ email: 'sal@example.com', postal_code: 'NP19 4TX' }, [600, 240]],
      [{ pickup: { address_line_1: '2 Back Lane', location: north(-300) } }, [120, 240]],
    ])
      expect(await secondsOf(await firm.order(fields)), JSON.stringify(fields)).toEqual(seconds);
    expect(await secondsOf(await other.order({ email: 'sal@example.com' }))).toEqual([120, 120]);
  });

  test('is the same by booking, file and standing order, and an emptied one is the usual again', async () => {
    const firm = await slowFirm();
    const { place_id, ...drop } = firm.orderBody({ email: 'sal@example.com' }).order;
    await server.admin.post('/bookings', { booking: { place_id, drops: [drop], return_trip: true } });
    await importTo(firm, [
      'Address,Postcode,Tel,Time at stop',
      '1 A Rd,NP20 2PW,07700900777,',
      '2 A Rd,NP20 2PW,07700900777,1.5',
    ]);
    const rule = { name: 'Milk', company_id: firm.company.id, weekdays: ['fri'], job_time: '09:00' };
    await server.admin.post('/standing_orders', { standing_order: { ...rule, place_id, ...drop } });
    const orders = await ordersOf(firm);
    expect((await Promise.all(orders.map(secondsOf))).join(' ')).toBe(
      '600,900 900,600 600,900 600,90 600,900',
    );
    await server.admin.put(`/orders/${orders[3].id}`, { order: { pickup: { service_seconds: 5 } } });
    await server.admin.put(`/orders/${orders[3].id}`, {
      order: { service_seconds: null, pickup: { service_seconds: null } },
    });
    expect(await secondsOf(orders[3])).toEqual([600, 900]);
  });

  test('at a depot is the depot’s, and not the shop’s', async () => {
    const firm = await slowFirm();
    const place = { ...firm.place, name: 'Depot', warehouse: true, pickup_service_seconds: 60 };
    const [depot, order] = [await server.admin.post('/places', { place }), await firm.order()];
    await server.admin.post(`/warehouses/${depot.id}/scan`, { barcode: `${order.number}-1` });
    expect(await secondsOf(order)).toEqual([600, 240, 60]);
  });
});

describe('a pickup window at a site', () => {
  const pickup = { window_start_at: '2027-01-12T13:00', window_end_at: '2027-01-12T14:00' };

  test('needs no address, and dispatch begins by it', async () => {
    const firm = await server.firm();
    await firm.settings({ dispatch_lead_minutes: 20 });
    const order = await firm.order({ pickup, window_start_at: at('17:00'), window_end_at: at('18:00') });
    const { jobs, parcels } = await partsOf(order);
    const { id: place_id, address_line_1, location } = firm.place;
    expect(jobs[0]).toMatchObject({ place_id, address_line_1, location, window_end_at: at('14:00') });
    expect([parcels[0].holder_place_id, order.dispatch_at]).toEqual([place_id, at('12:40')]);
    const sooner = { pickup: { window_start_at: at('12:00') } };
    expect((await server.admin.put(`/orders/${order.id}`, { order: sooner })).dispatch_at).toBe(at('11:40'));
    expect(await firm.order({ pickup: { window_start_at: at('09:00', 14) } })).toMatchObject({
      ...{ status: 'open', day: '2027-01-14', deadline_at: at('10:00', 14) },
    });
  });

  test('takes the order’s day and deadline along when it is moved', async () => {
    const firm = await server.firm();
    const move = ({ id }, window_start_at) =>
      server.admin.put(`/orders/${id}`, { order: { pickup: { window_start_at } } });
    const order = await firm.order();
    expect(await move(order, at('13:00'))).toMatchObject({
      status: 'open',
      job_at: at('10:00'),
      deadline_at: at('14:00'),
    });
    expect(await move(order, at('09:00', 15))).toMatchObject({
      day: '2027-01-15',
      deadline_at: at('10:00', 15),
    });
    expect(await move(order, at('08:00', 13))).toMatchObject({
      day: '2027-01-13',
      deadline_at: at('09:00', 13),
    });
  });

  test.each([
    [{ pickup: { postal_code: 'NP20 1FX' } }, 'pickup.address_line_1'],
    [{ pickup, place_id: null }, 'pickup.address_line_1'],
    [{ pickup, ready_at: at('15:00') }, 'pickup.window_end_at'],
    [{ pickup, window_end_at: at('12:00') }, 'window_end_at'],
    [{ pickup: { window_end_at: at('09:00') } }, 'pickup.window_end_at'],
  ])('is refused with %j', async (fields, name) => {
    const { body } = await server.admin.send('POST', '/orders', (await server.firm()).orderBody(fields));
    expect(Object.keys(body.errors)).toEqual([name]);
  });

  test('comes from a file, with the ready time and a volume that the parcels share', async () => {
    const firm = await server.firm();
    const { errors } = await importTo(firm, [
      'Address;Tel;Date;Ready at;Pickup after;Collect by;Pickup slot;Parcels;Volume (m³)',
      '1 A Rd;07700900777;14/01/2027;8:30;9:00;10:00;;3;0,1',
      '2 A Rd;07700900777;14/01/2027;;;;11:00-12:00;;25 l',
      '3 A Rd;07700900777;14/01/2027;;;;;;big',
      '4 A Rd;07700900777;14/01/2027;11:00;;10:00;;;',
    ]);
    expect(errors.map(({ row, field }) => `${row} ${field}`)).toEqual([
      '4 volume_m3',
      '5 pickup.window_end_at',
    ]);
    const orders = await ordersOf(firm);
    const parts = await Promise.all(orders.map(partsOf));
    expect(orders[0].ready_at).toBe(at('08:30', 14));
    expect(parts.map(({ jobs }) => jobs[0])).toMatchObject([
      { place_id: firm.place.id, window_start_at: at('09:00', 14), window_end_at: at('10:00', 14) },
      { place_id: firm.place.id, window_start_at: at('11:00', 14), window_end_at: at('12:00', 14) },
    ]);
    expect(parts.map(({ parcels }) => parcels.map(({ volume }) => volume))).toEqual([
      [33_333, 33_333, 33_334],
      [25_000],
    ]);
  });
});

test('a parcel’s volume is corrected on its own order, and by a clerk only until the pickup', async () => {
  const firm = await server.firm();
  const [clerk, driver] = [await firm.staff('dispatcher'), await firm.driver()];
  const [order, other] = [
    await firm.orderAt('order_arrived', driver, { parcels: [{ volume: 10 }, { volume: 20 }] }),
    await firm.order(),
  ];
  const [{ id }] = (await partsOf(order)).parcels;
  const measure = async (whose) =>
    (await clerk.send('PUT', `/orders/${whose.id}/parcels`, { parcels: [{ id, volume: 70 }] })).status;
  expect([await measure(other), await measure(order)]).toEqual([422, 200]);
  expect((await partsOf(order)).parcels.map(({ volume }) => volume)).toEqual([70, 20]);
  expect((await clerk.get(`/orders/${order.id}/events`)).at(-1).details.changes).toEqual({
    volume: { before: 30, after: 90 },
  });
  await driver.carry(order, 'pickup_done');
  expect(await measure(order)).toBe(409);
});
