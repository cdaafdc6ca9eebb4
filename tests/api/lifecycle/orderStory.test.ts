import { expect, test, vi } from 'vitest';
import { MOBILE, north, STEPS } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('an order is offered, accepted, carried and delivered, and a console hears of it', async () => {
  const firm = await server.firm();
  const driver = await firm.driver({ at: north(-500) });
  const heard = await server.subscribe(
    server.admin.token,
    'subscription { orders_changed { id status user_id version } }',
  );

  const order = await firm.order({ phone: '07700 900456' });
  expect(order).toMatchObject({
    status: 'dispatching',
    phone: '+447700900456',
    distance: 1500,
    price_for_company: 1312,
    currency: 'GBP',
  });
  expect(order.number).toMatch(/^\w{3}-\w{3}$/);
  expect(order.external_id).toBe(order.number);

  await server.pass();
  const [invitation] = await driver.invitations();
  expect(invitation.order_id).toBe(order.id);
  const accepted = await driver.post(`${MOBILE}/invitations/${invitation.id}/accept`);
  expect(accepted).toMatchObject({ status: 'order_arrived', user_id: driver.id });
  expect(accepted.eta_at > server.now()).toBe(true);
  expect(accepted).not.toHaveProperty('price_for_company');

  await driver.carry(order, 'pickup_done');
  expect((await server.admin.get(`/orders/${order.id}/parts`)).parcels).toMatchObject([
    { holder: 'driver', holder_user_id: driver.id },
  ]);
  expect(await server.admin.get(`/runs/${accepted.run_id}`)).toMatchObject({
    status: 'out_on_road',
    stop_count: 2,
    done_count: 1,
  });

  await driver.carry(order);
  expect(await driver.orders()).toEqual([]);
  expect((await server.admin.get(`/runs/${accepted.run_id}`)).status).toBe('completed');
  const log = await server.admin.get(`/orders/${order.id}/events`);
  expect(log.map((event) => event.order_status).filter(Boolean)).toEqual([
    'open',
    'dispatching',
    'assigned',
    ...STEPS,
  ]);
  await vi.waitFor(
    () =>
      expect(heard.messages.at(-1).orders_changed).toMatchObject([{ id: order.id, status: 'delivery_done' }]),
    10_000,
  );
});
