import { expect, test } from 'vitest';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const read = ({ id }) => server.admin.get(`/orders/${id}`);
const assign = async (order, driver) => {
  const { id, user_id } = await read(order);
  return server.admin.post('/board/assign', {
    orders: [{ id, user_id }],
    driver_id: driver?.id ?? null,
    force: true,
  });
};
const STANDING = [
  'status',
  'status_before_hold',
  'user_id',
  'assign_policy',
  'marketplace',
  'dispatch_at',
  'price_for_company',
  'price_for_driver',
];
const standing = async (firm) =>
  (await server.admin.list('orders', { company_id: firm.company.id })).map((order) =>
    STANDING.map((name) => order[name]),
  );
const hold = ({ id }) => server.admin.post(`/orders/${id}/force_inject_status`, { status: 'on_hold' });

async function book(firm, more) {
  const drops = [900, 1800, 2700].map((metres) => firm.orderBody({ location: north(metres) }).order);
  return (await server.admin.post('/bookings', { booking: { place_id: firm.place.id, drops, ...more } }))
    .orders;
}

/** Each gives the order to move. */
const UNDONE = {
  'a booking in automatic dispatch': async (firm) => (await book(firm))[0],
  'a later drop of such a booking': async (firm) => (await book(firm))[2],
  'a booking for tomorrow': async (firm) => (await book(firm, { job_at: '2027-01-13T10:00' }))[1],
  'a booking of pre-orders': async (firm) => (await book(firm, { assign_policy: 'queued' }))[0],
  'an accepted booking': async (firm, driver) => {
    const [first] = await book(firm);
    await assign(first, driver);
    return driver.carry(first, 'order_arrived');
  },
  'a marketplace order': async (firm) =>
    server.admin.put(`/orders/${(await firm.order()).id}/enable_marketplace`),
  'a held pre-order': async (firm) => hold(await firm.order({ assign_policy: 'queued' })),
};

test.each(Object.keys(UNDONE))('undo puts back all of %s', async (name) => {
  const firm = await server.firm();
  const order = await UNDONE[name](firm, await firm.driver());
  const before = await standing(firm);
  for (const driver of [await firm.driver(), ...(order.user_id ? [null] : [])]) {
    const { undo } = await assign(order, driver);
    expect(await standing(firm)).not.toEqual(before);
    await server.admin.post('/board/undo', undo);
    expect(await standing(firm)).toEqual(before);
  }
});

const NOT_UNDONE = {
  'a handover': async (firm, driver) => hold(await firm.orderAt('pickup_done', driver)),
  'a handover with fresh goods': async (firm, driver) => {
    const { id } = await firm.orderAt('pickup_done', driver);
    return server.admin.put(`/orders/${id}/hand_over`, {
      user_id: (await firm.driver()).id,
      fresh_goods: true,
    });
  },
  'a driver who was forced back from the door': async (firm, driver) => {
    const { id } = await firm.orderAt('delivery_arrived', driver);
    return server.admin.post(`/orders/${id}/force_inject_status`, { status: 'order_arrived' });
  },
  'a driver who had set off': (firm, driver) => firm.orderAt('pickup_started', driver),
  'a failed order that is back at its site': async (firm, driver) => {
    const order = await firm.orderAt('delivery_arrived', driver);
    await driver.report(order, { order_status: 'on_hold' });
    await driver.report(order, { event_type: 'returned' });
    return order;
  },
  'a place on a planned route': async (firm) => {
    const run = await server.admin.post('/runs', { run: { place_id: firm.place.id } });
    return server.admin.post('/stops', {
      run_id: run.id,
      order: (await firm.order({ assign_policy: 'queued' })).id,
    });
  },
};

test.each(Object.keys(NOT_UNDONE))('undo is not offered for %s', async (name) => {
  const firm = await server.firm();
  const order = await NOT_UNDONE[name](firm, await firm.driver());
  const other = await firm.driver();
  expect(await assign(order, other)).toMatchObject({ undo: null, orders: [{ user_id: other.id }] });
});

test('undo is refused once the order has been edited', async () => {
  const firm = await server.firm();
  const order = await firm.order();
  const { undo } = await assign(order, await firm.driver());
  await server.admin.put(`/orders/${order.id}`, { order: { job_at: '2027-01-12T15:00' } });
  expect((await server.admin.send('POST', '/board/undo', undo)).body.code).toBe('board_changed');
});

test('re-ordered stops are in the log of each order that moved', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const orders = await book(firm);
  await assign(orders[0], driver);
  const [{ stops }] = await server.admin.get(`/board/routes?driver_ids=${driver.id}`);
  const seen_job_ids = stops.map(({ job_id }) => job_id);
  const job_ids = [0, 1, 2, 3, 5, 4].map((place) => seen_job_ids[place]);
  await server.admin.post('/board/reorder', { driver_id: driver.id, job_ids, seen_job_ids });
  const logged = async ({ id }) =>
    (await server.admin.get(`/orders/${id}/events`))
      .filter(({ event_type }) => event_type === 'stops_reordered')
      .map(({ actor_name, details }) => [actor_name, details.stop_place]);
  expect(await Promise.all(orders.map(logged))).toEqual([
    [],
    [['Ada Admin', { before: 5, after: 6 }]],
    [['Ada Admin', { before: 6, after: 5 }]],
  ]);
});

test('undo gives an order back to a driver who also has a planned route', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const order = await firm.orderAt('order_arrived', driver);
  const run = await server.admin.post('/runs', { run: { place_id: firm.place.id } });
  await server.admin.post('/stops', {
    run_id: run.id,
    order: (await firm.order({ assign_policy: 'queued' })).id,
  });
  await server.admin.post(`/runs/${run.id}/assign`, { user_id: driver.id, force: true });
  await server.admin.post('/board/undo', (await assign(order, await firm.driver())).undo);
  expect(await read(order)).toMatchObject({ status: 'order_arrived', user_id: driver.id });
});
