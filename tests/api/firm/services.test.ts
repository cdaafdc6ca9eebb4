import { expect, test } from 'vitest';
import { idsOf } from '../../support/client.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('a service has one kind of deadline', async () => {
  const { id } = await server.admin.post('/services', { service: { name: '1 hour', deadline_minutes: 60 } });
  const both = await server.admin.send('PUT', `/services/${id}`, { service: { deadline_time: '17:00' } });
  expect(both.body.errors).toEqual({ deadline_time: 'Give minutes or a time of day, not both' });
});

test('of two waiting orders, the one whose service has the higher priority gets the only driver', async () => {
  const firm = await server.firm();
  await firm.settings({ driver_assignment_strategy: 'direct', max_orders_per_driver: 1 });
  const urgent = await server.admin.post('/services', { service: { name: 'Urgent', priority: 90 } });
  await firm.order();
  const { id } = await firm.order({ service_id: urgent.id });
  const driver = await firm.driver();
  await server.pass();
  expect(idsOf(await driver.orders())).toEqual([id]);
});
