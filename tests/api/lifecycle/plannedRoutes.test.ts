import { expect, test } from 'vitest';
import { goodsScene } from '../../support/goods.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('a planned route is handed over with its failed and cancelled parcels, and its orders can then be planned again', async () => {
  const { admin } = server;
  const { firm, a, b, stateOf } = await goodsScene(server, { place: { warehouse: true } });
  await firm.settings({ max_orders_per_driver: 10 });
  const [failed, cancelled, onward] = [await firm.order(), await firm.order(), await firm.order()];
  const [run] = (await admin.post(`/warehouses/${firm.place.id}/manual_flush`, {})).runs;
  await admin.post(`/runs/${run.id}/assign`, { user_id: a.id });
  for (const order of [failed, cancelled, onward]) await a.carry(order, 'pickup_done');
  await a.carry(failed, 'delivery_arrived');
  await a.report(failed, { order_status: 'on_hold' });
  await admin.put(`/orders/${cancelled.id}/cancel`);
  expect((await admin.get(`/runs/${run.id}/work_in_hand`)).count).toBe(3);

  await admin.post(`/runs/${run.id}/hand_over`, { user_ids: [b.id] });
  for (const order of [failed, cancelled])
    expect(await stateOf(order)).toMatchObject({ a: [], b: ['pickup', 'return'] });
  await admin.put(`/runs/${(await admin.get(`/orders/${onward.id}`)).run_id}/cancel`, {});
  expect((await stateOf(onward)).status).toBe('queued');
});
