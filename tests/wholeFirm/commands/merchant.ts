// How work comes in, and how it is corrected.
import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { north } from '../../support/firm.ts';
import {
  bookAtDepot,
  bookerFor,
  bookOrder,
  bookTogether,
  someAddress,
  someDrop,
  someWindow,
} from '../deeds/book.ts';
import { hasEnded, isWaiting, minutesAfter, sum } from '../model/basics.ts';
import { movable } from '../model/goods.ts';
import { at, find, LIVE, UNCOLLECTED } from '../states.ts';
import { flatCard } from '../terms.ts';

const somePolicy = (dice) => dice.of('manual', 'manual', 'auto');

const isAtFirstPickup = ({ status, hasLeft, wayOut }) => !hasEnded(status) && !hasLeft && !wayOut;

async function edit(day, state, changesTo) {
  const order = await find(day, state);
  const { fields, shows = fields, isShared, mustBe } = changesTo(order);
  return day.act({
    by: bookerFor(day, order.companyId),
    says: `corrects ${order.name}: ${JSON.stringify(fields)}`,
    params: order.id,
    body: { order: fields },
    shows: [[order, shows]],
    alsoShows:
      isShared && isAtFirstPickup(order)
        ? order.booking.orders.filter(isAtFirstPickup).map((drop) => [drop, shows])
        : [],
    mustBe,
  });
}

const editing = (state, changesTo) => ({
  route: 'PUT /orders/:id',
  play: (day) => edit(day, state, (order) => changesTo(day, order)),
});

const IMPORT = 'POST /orders/import';

async function importFile(day) {
  const [{ shop }] = day.companies;
  const rows = [1, 2].map((row) => {
    const { address_line_1, postal_code, location } = someAddress(day.dice);
    const id = `F${day.model.orders.length + row}`;
    return `${id},${address_line_1},${postal_code},${location.lat},${location.lng},a@example.com,2,12.50,manual`;
  });
  const file = [
    'external_id,address_line_1,postal_code,lat,lng,email,parcels,cash_due,assign_policy',
    ...rows,
  ];
  const call = {
    by: day.clerk,
    route: IMPORT,
    query: `?place_id=${shop.id}`,
    body: file.join('\n'),
    headers: { 'content-type': 'text/csv' },
    mustBe: 'accepted',
  };
  const { id, created } = await day.act({ ...call, says: 'imports a file of two orders', books: 2 });
  expect(created, '[orders] what an import says that it made').toBe(2);
  day.lastImport = { id, orders: day.model.orders.slice(-2) };
  if (day.dice.chance(30)) await day.act({ ...call, says: 'imports the same file again' });
}

const withoutBlanks = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));

const goodsOf = (orders) => ({
  weight: sum(orders, ({ facts }) => facts.weight ?? 0),
  cash: sum(orders, ({ facts }) => facts.cash_due),
  bottles: sum(orders, ({ facts }) => sum(facts.items, ({ quantity }) => quantity)),
});

export const MERCHANT = {
  'book a first order': {
    route: 'POST /set_up/order',
    play: (day, dice) =>
      day.act({
        by: day.manager,
        says: 'books a new sender’s first order',
        body: {
          order: {
            city_id: day.city.id,
            company_name: `Sender ${day.calls}`,
            delivery_fee: 650,
            pickup: someAddress(dice),
            drops: [{ first_name: 'Cara', phone: '07700 900111', ...someAddress(dice) }],
          },
        },
        books: 1,
        mustBe: 'accepted',
        accepted: ({ orders }) => day.model.cards.set(orders[0].company_id, flatCard(650)),
      }),
  },
  book: {
    route: 'POST /orders',
    play: (day, dice) => bookOrder(day, { assign_policy: somePolicy(dice) }),
  },
  'book for a window': { route: 'POST /orders', play: (day) => bookOrder(day, someWindow(day)) },
  'book for a pickup window': {
    route: 'POST /orders',
    play: (day) => bookOrder(day, { pickup: someWindow(day) }),
  },
  'book again': {
    route: 'POST /bookings',
    async play(day) {
      const order = await find(day, LIVE);
      const { company_id, drops, ...booking } = await day.manager.client.get(`/orders/${order.id}/again`);
      await day.act({
        by: day.manager,
        says: `books ${order.name} again`,
        body: { company_id, booking: { ...booking, drops, pickup: withoutBlanks(booking.pickup) } },
        books: drops.length + Number(booking.return_trip),
        mustBe: 'accepted',
      });
      if (booking.return_trip) day.model.noteWayBack(day.model.orders.at(-1), day.model.orders.at(-2));
    },
  },
  'measure a parcel': {
    route: 'PUT /orders/:id/parcels',
    async play(day) {
      const order = await find(day, LIVE);
      const parcels = [{ id: order.parcels[0].id, volume: 12_000 }];
      const call = { by: day.manager, params: order.id, body: { parcels }, mustBe: 'accepted' };
      await day.act({ ...call, says: `measures a parcel of ${order.name}` });
      expect((await day.partsOf(order)).parcels).toContainEqual(expect.objectContaining(parcels[0]));
    },
  },
  'book at the depot': { route: 'POST /orders', play: bookAtDepot },
  'book several drops': {
    route: 'POST /bookings',
    play: (day, dice) => bookTogether(day, dice.of(2, 2, 3), { assign_policy: somePolicy(dice) }),
  },
  'book there and back': {
    route: 'POST /bookings',
    play: (day) => bookTogether(day, 1, { return_trip: true }),
  },
  'book a batch': {
    route: 'POST /orders/any/batch_create',
    play(day, dice) {
      const [{ id, shop }] = day.companies;
      const orders = [{ ...someDrop(dice), place_id: shop.id }, { place_id: shop.id }];
      return day.act({
        by: day.clerk,
        says: 'sends one good order and one bad',
        body: { company_id: id, orders },
        books: 1,
      });
    },
  },
  'send a corrected form under its old key': {
    route: 'POST /orders',
    async play(day, dice) {
      const [{ id, shop }] = day.companies;
      const order = { ...someDrop(dice), place_id: shop.id, assign_policy: 'manual' };
      const call = { by: day.clerk, headers: { 'idempotency-key': randomUUID() } };
      await day.act({ ...call, says: 'books an order', body: { company_id: id, order }, books: 1 });
      await day.act({
        ...call,
        says: 'sends it with another address and the same key',
        body: { company_id: id, order: { ...order, address_line_1: '2 Other Road' } },
        mustBe: 'refused',
      });
    },
  },
  'import a file': { route: IMPORT, play: importFile },
  'undo an import': {
    route: 'PUT /imports/:id/undo',
    async play(day) {
      if (!day.lastImport) await importFile(day);
      const { id, orders } = day.lastImport;
      const untouched = orders.filter(
        ({ status, formerDriverIds, facts }) =>
          isWaiting(status) && formerDriverIds.length === 0 && !facts.run_id,
      );
      day.lastImport = undefined;
      await day.act({
        by: day.clerk,
        says: 'undoes the last import',
        params: id,
        shows: untouched.map((order) => [order, { status: 'order_cancelled' }]),
        alsoMoves: orders,
      });
    },
  },

  'correct the address': editing(LIVE, ({ dice }) => ({ fields: someAddress(dice) })),
  'correct the address at the door': {
    route: 'PUT /jobs/:id',
    async play(day) {
      const order = await find(day, at('delivery_arrived'));
      const { jobs } = await day.partsOf(order);
      const job = {
        address_line_1: `${day.calls} Far Lane`,
        postal_code: 'NP19 4TX',
        location: north(5000 + 10 * day.calls),
      };
      const status = order.status === 'delivery_arrived' ? 'delivery_started' : order.status;
      await day.act({
        by: day.manager,
        says: `moves the drop-off of ${order.name} to ${job.address_line_1}`,
        params: jobs.find(({ main, kind }) => main && kind === 'delivery').id,
        body: { job },
        shows: [[order, { ...job, status }]],
      });
    },
  },
  'correct the pickup': editing(UNCOLLECTED, ({ dice }) => {
    const metres = dice.of(-200, -1500);
    const pickup = {
      address_line_1: `${-metres} Back Lane`,
      postal_code: 'NP20 1FX',
      location: north(metres),
    };
    return { fields: { pickup }, shows: { pickup_location: pickup.location }, isShared: true };
  }),
  'correct the weight and cash': editing(LIVE, ({ dice }) => ({
    fields: { weight: dice.of(8000, 30_000), cash_due: dice.of(0, 900) },
  })),
  'change the service': editing(UNCOLLECTED, ({ express }, { facts }) => ({
    fields: { service_id: facts.service_id ? null : express.id },
    isShared: true,
  })),
  'move the window': editing(UNCOLLECTED, (day) => {
    const fields = someWindow(day, day.dice.of(20, 180, 24 * 60));
    return { fields, shows: { ...fields, deadline_at: fields.window_end_at } };
  }),
  'move the start of the window': editing(UNCOLLECTED, (day, { facts: { window_end_at } }) => {
    const fields = { window_start_at: minutesAfter(window_end_at ?? day.now, window_end_at ? -20 : 30) };
    return { fields, shows: { ...fields, ...(window_end_at && { deadline_at: window_end_at }) } };
  }),
  'move the window to yesterday': editing(UNCOLLECTED, (day) => ({
    fields: someWindow(day, -24 * 60),
    mustBe: 'refused',
  })),

  split: {
    route: 'POST /orders/:id/duplicate',
    async play(day, dice) {
      const order = await find(day, UNCOLLECTED);
      const leaving = movable(order).slice(Math.ceil(movable(order).length / 2));
      const before = goodsOf([order]);
      const copy = await day.act({
        by: day.manager,
        says: `splits ${leaving.length} parcel(s) off ${order.name}`,
        params: order.id,
        body: {
          parcel_ids: leaving.map(({ id }) => id),
          assign_policy: order.driverId ? dice.of('same_driver', 'manual') : 'manual',
        },
        shows: [[order, {}]],
        books: 1,
      });
      if (!copy) return;
      const second = day.model.orderWithId(copy.id);
      day.model.split(order, second, leaving);
      if (leaving.length > 0) expect(goodsOf([order, second]), '[goods] a split divides').toEqual(before);
    },
  },
};
