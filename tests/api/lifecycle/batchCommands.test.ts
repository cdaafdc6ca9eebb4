import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { isDeadlock } from '../../../server/db/faults.ts';
import { idsOf } from '../../support/client.ts';
import { north } from '../../support/firm.ts';
import { ORDER_STATES } from '../../support/orderStates.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

/** A firm with orders in every state, shared between two drivers, and a third who has none. */
async function busyFirm() {
  const firm = await server.firm();
  await firm.settings({ max_orders_per_driver: 20, geofence: 'disabled' });
  const card = { name: 'Card', city_id: firm.city.id, late_cancel_fee: 300, extra_drop_fee: 200 };
  await server.admin.post('/rate_cards', { rate_card: card });
  const drivers = [
    await firm.driver({ pay_basis: 'drop', pay_rate: 450 }),
    await firm.driver(),
    await firm.driver(),
  ];
  const orders = [];
  for (const [index, make] of Object.values(ORDER_STATES).entries())
    orders.push(...(await make({ admin: server.admin, firm, driver: drivers[index % 2], index })));
  return { ids: idsOf(orders), drivers };
}

/** All that is true of each order, with drivers by their place in the firm. A batch skips the prices on the way to the last. */
async function standing({ ids, drivers }) {
  const driver = (column) => sql`array_position(${idsOf(drivers)}::int[], ${sql.ref(column)})`;
  const all = (columns, from) => sql`array(select concat_ws(' ', ${columns}) from ${from} order by own.id)`;
  const own = (table) => sql`${sql.table(table)} as own where own.order_id = orders.id`;
  const { rows } = await sql`
    select status, live, version, assign_policy, dispatch_at, price_for_company, price_for_driver, eta_at,
      ${driver('user_id')} as driver,
      (select concat_ws(' ', kind, status, stop_count, done_count) from runs where id = run_id) as run,
      ${all(sql`kind, main, status, attempts, ${driver('own.user_id')}`, own('jobs'))} as jobs,
      ${all(sql`holder, ${driver('holder_user_id')}`, own('parcels'))} as parcels,
      array(select concat_ws(' ', kind, reason, ${driver('own.user_id')}, sum(amount)) from ${own('money_lines')}
        group by kind, reason, own.user_id having sum(amount) <> 0 order by 1) as money,
      ${all(sql`event_type, order_status, details->>'from', details->>'forced'`, sql`${own('order_events')} and event_type <> 'prices_changed'`)} as events,
      array(select status from stops where order_id = orders.id order by status) as stops
    from orders where id = any(${ids}) order by id`.execute(server.app.db);
  return rows;
}

const BATCHES = {
  cancel: () => ['batch_cancel'],
  reject: () => ['batch_reject'],
  complete: () => ['batch_complete'],
  'reset to auto': () => ['batch_reset', { assign_policy: 'auto' }],
  'reset to queued': () => ['batch_reset', { assign_policy: 'queued' }],
  'hand over': ({ drivers }) => ['batch_hand_over', { user_id: drivers[2].id }],
};

test.each(Object.keys(BATCHES))(
  'to %s a batch leaves each order as doing so one by one does',
  async (name) => {
    async function send(firm, orders) {
      const [path, fields] = BATCHES[name](firm);
      const { results } = await server.admin.put(`/orders/any/${path}`, { orders, ...fields });
      expect(idsOf(results)).toEqual(orders);
      return results.map(({ message }) => message);
    }
    // With one that is named twice, and one that does not exist.
    const asked = ({ ids }) => [...ids, ids[0], 999_999];

    const [together, apart] = [await busyFirm(), await busyFirm()];
    const refusals = await send(together, asked(together));
    const refusalsApart = [];
    for (const id of asked(apart)) refusalsApart.push(...(await send(apart, [id])));

    expect(refusals).toEqual(refusalsApart);
    expect(refusals).toContain(null);
    expect(await standing(together)).toEqual(await standing(apart));
  },
);

const transactionsOf = async (table, where) =>
  (await sql`select distinct xmin::text from ${sql.table(table)} where ${where}`.execute(server.app.db)).rows
    .length;

test('a batch, and a round of direct assignments, each take one transaction', async () => {
  const firm = await server.firm();
  await firm.settings({ driver_assignment_strategy: 'direct', max_orders_per_driver: 1 });
  const orders = [];
  for (const metres of [300, 600, 900]) {
    await firm.driver({ at: north(metres) });
    orders.push(await firm.order({ location: north(metres) }));
  }
  const movedTo = (status) => sql`order_id = any(${idsOf(orders)}) and order_status = ${status}`;

  await server.pass(1);
  const assigned = await server.admin.list('orders', { company_id: firm.company.id, status: 'assigned' });
  expect(new Set(assigned.map(({ user_id }) => user_id)).size).toBe(3);
  expect(assigned.every(({ eta_at }) => eta_at)).toBe(true);
  expect(await transactionsOf('order_events', movedTo('assigned'))).toBe(1);

  await server.admin.put('/orders/any/batch_cancel', { orders: idsOf(orders) });
  expect(await transactionsOf('order_events', movedTo('order_cancelled'))).toBe(1);
});

test('under one idempotency key, orders sent at once make one order, and a refused one can be sent again', async () => {
  const firm = await server.firm();
  const post = (key, more) =>
    server.admin.send('POST', '/orders', firm.orderBody(more), { 'idempotency-key': key });

  const [, first, repeat, refused] = await Promise.all([
    post('a'),
    post('b'),
    post('b'),
    post('c', { email: null }),
  ]);
  expect([first.status, repeat.body.id, refused.status]).toEqual([201, first.body.id, 422]);
  expect((await post('b')).body).toEqual(first.body);
  expect((await post('c')).status).toBe(201);
  expect(await server.admin.list('orders', { company_id: firm.company.id })).toHaveLength(3);
});

test('an id that is twice in one batch names the order that it was given to', async () => {
  const firm = await server.firm();
  const orders = ['x', 'y', 'y'].map((external_id) => firm.orderBody({ external_id }).order);
  const { results } = await server.admin.post('/orders/any/batch_create', {
    company_id: firm.company.id,
    orders,
  });
  expect(results.map(({ ok }) => ok)).toEqual([true, true, false]);
  expect(results[2].message).toContain(results[1].order.number);
});

test('a pin that comes with one order of a batch places and prices a later one, wherever they stand', async () => {
  const firm = await server.firm();
  const orderAt = (address_line_1, location) =>
    firm.orderBody({ address_line_1, postal_code: 'NP19 8QQ', location }).order;
  const doors = ['7 Rare Street', '8 Rare Street', '9 Other Way'];
  const orders = doors.flatMap((door, index) => [
    orderAt(door, north(3000 + 500 * index)),
    orderAt(door, null),
  ]);
  const { results } = await server.admin.post('/orders/any/batch_create', {
    company_id: firm.company.id,
    orders,
  });

  const booked = results.map(({ order: { location, status, price_for_company } }) => ({
    location,
    status,
    price_for_company,
  }));
  for (const index of doors.keys()) expect(booked[2 * index + 1]).toEqual(booked[2 * index]);
});

/** A deadlock is otherwise unseen, as its command runs again. */
function watchDeadlocks() {
  const { db } = server.app;
  const deadlocks = [];
  const execute = (command) =>
    db
      .transaction()
      .execute(command)
      .catch((error) => {
        if (isDeadlock(error)) deadlocks.push(error.detail);
        throw error;
      });
  server.app.db = new Proxy(db, {
    get: (_, name) => (name === 'transaction' ? () => ({ execute }) : (db[name]?.bind?.(db) ?? db[name])),
  });
  onTestFinished(() => {
    server.app.db = db;
  });
  return deadlocks;
}

const RACES = {
  'hand over': ({ ids, takers }, side) => [
    'PUT',
    '/orders/any/batch_hand_over',
    { orders: ids, user_id: takers[side].id },
  ],
  'send through': ({ ids, depot }) => ['POST', `/warehouses/${depot.id}/send_through`, { order_ids: ids }],
  cancel: ({ ids }) => ['PUT', '/orders/any/batch_cancel', { orders: ids }],
  'cancel the runs of': ({ runIds }) => ['POST', '/runs/batch_cancel', { run_ids: runIds }],
};

test.each(Object.keys(RACES))(
  'two who %s the same orders at once, in opposite orders, take turns',
  async (name) => {
    const firm = await server.firm();
    await firm.settings({ max_orders_per_driver: 20, geofence: 'disabled' });
    const site = {
      company_id: firm.company.id,
      name: 'Depot',
      address_line_1: '9 Dock Road',
      postal_code: 'NP20 2WF',
    };
    const depot = await server.admin.post('/places', {
      place: { ...site, location: north(-2000), warehouse: true },
    });
    const takers = [await firm.driver(), await firm.driver()];
    const orders = [];
    for (const driver of [await firm.driver(), await firm.driver(), await firm.driver()])
      orders.push(await firm.orderAt('pickup_done', driver), await firm.orderAt('pickup_done', driver));

    const deadlocks = watchDeadlocks();
    const replies = await Promise.all(
      [orders, orders.toReversed()].map((inTurn, side) => {
        const runIds = [...new Set(inTurn.map(({ run_id }) => run_id))];
        return server.admin.send(...RACES[name]({ ids: idsOf(inTurn), runIds, takers, depot }, side));
      }),
    );
    expect(replies.map(({ status }) => status)).toEqual([200, 200]);
    expect(replies.flatMap(({ body }) => body.results).filter(({ ok }) => ok).length).toBeGreaterThanOrEqual(
      3,
    );
    expect(deadlocks).toEqual([]);
  },
);
