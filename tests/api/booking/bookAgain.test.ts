import { expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const at = (time, day = 12) => `2027-01-${day}T${time}:00.000Z`;
const again = ({ id }, by = server.admin) => by.get(`/orders/${id}/again`);
const SENDER = {
  first_name: 'Sue',
  phone: '+447700900321',
  address_line_1: '2 Back Lane',
  location: north(-300),
};
const addDepot = ({ place }) =>
  server.admin.post('/places', { place: { ...place, name: 'Depot', warehouse: true } });

test('an order is repeated with its goods and times of day, and nothing of its own', async () => {
  const firm = await server.firm({ place: { pickup_service_seconds: 300 } });
  const order = await firm.orderAt('delivery_done', await firm.driver(), {
    ...{ external_id: 'X1', reference: 'PO 7', paid_at: at('09:00'), note: 'Ring', service_seconds: 420 },
    ...{
      window_start_at: at('10:30'),
      window_end_at: at('12:00'),
      pickup: { note: 'Yard', window_end_at: at('11:00') },
    },
    parcels: [{ barcode: 'OWN-1', weight: 900, volume: 4000 }, { weight: 100 }],
    items: [{ name: 'Tea', quantity: 2, total_price: 800 }],
  });
  expect((await again(order)).drops[0].window_start_at).toBe(at('10:30'));
  server.tick(3600);
  const repeated = await again(order, await firm.staff('dispatcher'));
  expect(repeated).toMatchObject({
    ...{ place_id: firm.place.id, job_at: null, gone: [] },
    pickup: { address_line_1: null, note: 'Yard', service_seconds: null, window_end_at: at('11:00', 13) },
    drops: [
      {
        ...{
          address_line_1: '12 Park Road',
          note: 'Ring',
          service_seconds: 420,
          window_start_at: at('10:30', 13),
        },
        parcels: [{ weight: 900, volume: 4000 }, { weight: 100 }],
        items: [{ name: 'Tea', quantity: 2, final_price: 400 }],
      },
    ],
  });
  expect(JSON.stringify(repeated)).not.toMatch(/X1|PO 7|OWN-1|paid_at|price_for/);
  expect((await (await firm.staff('observer')).send('GET', `/orders/${order.id}/again`)).status).toBe(403);
});

test('the first pickup counts, after a handover, a depot and a split there', async () => {
  const firm = await server.firm();
  const [first, second, depot] = [await firm.driver(), await firm.driver(), await addDepot(firm)];
  const handed = await firm.orderAt('pickup_done', first, { pickup: SENDER });
  await server.admin.post(`/users/${first.id}/hand_over`, { user_ids: [second.id] });
  expect((await server.admin.get(`/orders/${handed.id}/parts`)).jobs).toHaveLength(3);
  expect(await again(handed)).toMatchObject({ place_id: null, pickup: SENDER, gone: [] });

  for (const [fields, start] of [
    [{}, { place_id: firm.place.id }],
    [{ pickup: SENDER }, { place_id: null, pickup: SENDER }],
  ]) {
    const order = await firm.order({ parcels: 3, ...fields });
    await server.admin.post(`/warehouses/${depot.id}/scan`, { barcode: `${order.number}-1` });
    const [{ id }] = (await server.admin.get(`/orders/${order.id}/parts`)).parcels;
    const part = await server.admin.post(`/orders/${order.id}/duplicate`, {
      parcel_ids: [id],
      assign_policy: 'queued',
    });
    expect(await again(order)).toMatchObject({
      ...start,
      assign_policy: 'auto',
      drops: [{ parcels: { length: 2 } }],
    });
    expect(await again(part)).toMatchObject({
      ...start,
      assign_policy: 'auto',
      drops: [{ parcels: { length: 1 } }],
    });
  }
});

test('a pickup that was moved away from its site is repeated where it was made', async () => {
  const order = await (await server.firm()).order();
  await server.admin.put(`/orders/${order.id}`, { order: { pickup: SENDER } });
  expect(await again(order)).toMatchObject({ place_id: null, pickup: SENDER, gone: [] });
});

test('a booking is repeated whole from any of its orders, less a drop that was cancelled', async () => {
  const { place_id, ...drop } = (await server.firm()).orderBody().order;
  const drops = ['A', 'B', 'C'].map((first_name) => ({ ...drop, first_name }));
  const { orders } = await server.admin.post('/bookings', {
    booking: { place_id, drops, return_trip: true },
  });
  await server.admin.delete(`/orders/${orders[1].id}`);
  const namesFrom = async (order) => (await again(order)).drops.map(({ first_name }) => first_name).join('');
  expect(await Promise.all(orders.map(namesFrom))).toEqual(['AC', 'ABC', 'AC', 'AC']);
  expect(await again(orders[3])).toMatchObject({ place_id, return_trip: true });
});

test('what has been archived or erased is left out, and named', async () => {
  const firm = await server.firm();
  const service = await server.admin.post('/services', { service: { name: 'Old' } });
  const order = await firm.order({
    service_id: service.id,
    email: 'gone@example.com',
    note: 'Key under mat',
  });
  for (const path of [`orders/${order.id}`, `services/${service.id}`, `places/${firm.place.id}`])
    await server.admin.delete(`/${path}`);
  await server.admin.post('/personal_data/erase', { contact: 'gone@example.com' });
  expect(await again(order)).toMatchObject({
    ...{ company_id: firm.company.id, place_id: null, service_id: null, gone: ['site', 'service', 'person'] },
    pickup: { address_line_1: '1 High Street' },
    drops: [{ address_line_1: null, email: null, note: null, location: null }],
  });
  await server.admin.delete(`/companies/${firm.company.id}`);
  expect(await again(order)).toMatchObject({ company_id: null, gone: ['company', 'service', 'person'] });
});
