import { describe, expect, test } from 'vitest';
import { idsOf } from '../../support/client.ts';
import { north } from '../../support/firm.ts';
import { goodsScene } from '../../support/goods.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

/** Driver a has an order of four parcels to collect. Ten minutes on, the office splits the last two off. */
async function splitScene(assign_policy = 'manual') {
  const scene = await goodsScene(server);
  const order = await scene.firm.orderAt('pickup_arrived', scene.a, { parcels: 4 });
  const { parcels } = await scene.partsOf(order);
  const split = (from, parcel_ids, more) =>
    server.admin.post(`/orders/${from.id}/duplicate`, { parcel_ids, assign_policy: 'manual', ...more });
  server.tick(600);
  const copy = await split(order, idsOf(parcels.slice(2)), { assign_policy });
  server.tick(600);
  return { ...scene, order, copy, split, parcels, ids: idsOf(parcels) };
}

const ABOARD = { status: 'pickup_done', driver: 'a', holders: ['a', 'a'], a: ['delivery'], b: [] };

describe.each([
  ['before the split', 15, () => ({})],
  ['after it, by a phone that had not heard', 5, (ids) => ({ parcel_ids: ids })],
])('a step taken %s', (_when, minutesAgo, shown) => {
  test.each(['manual', 'auto', 'same_driver'])('collects the parcels of both orders (%s)', async (policy) => {
    const { a, order, copy, ids, late, stateOf, openTickets } = await splitScene(policy);
    await late(a, order, 'pickup_done', minutesAgo, shown(ids));
    await late(a, order, 'pickup_done', minutesAgo, shown(ids));
    expect([await stateOf(order), await stateOf(copy)]).toMatchObject([ABOARD, ABOARD]);
    expect(await openTickets({ order_id: copy.id })).toMatchObject([
      { kind: 'report_kept', driver_id: a.id },
    ]);
  });

  test.each([
    [[], 'delivery_done', ['customer', 'customer'], 'delivery_done', ['customer', 'customer']],
    [[1, 2], 'delivery_done', ['customer', 'a'], 'delivery_done', ['a', 'customer']],
    [[2, 3], 'delivery_done', ['customer', 'customer'], 'on_hold', ['a', 'a']],
    [[0, 1], 'on_hold', ['a', 'a'], 'delivery_done', ['customer', 'customer']],
  ])('delivers all but the parcels %j', async (kept, status, holders, copyStatus, copyHolders) => {
    const { a, order, copy, ids, late, stateOf } = await splitScene();
    await late(a, order, 'pickup_done', minutesAgo, shown(ids));
    const undelivered_parcel_ids = kept.map((place) => ids[place]);
    await late(a, order, 'delivery_done', minutesAgo - 1, { ...shown(ids), undelivered_parcel_ids });
    expect([await stateOf(order), await stateOf(copy)]).toMatchObject([
      { status, holders },
      { status: copyStatus, holders: copyHolders },
    ]);
  });

  test.each([
    ['pickup_done', 'delivery_done', ['b', 'b']],
    ['pickup_done', 'on_hold', ['b', 'b']],
    ['delivery_done', 'delivery_done', ['customer', 'customer']],
  ])(
    'leaves an order at %s with the driver who collected it, on a late %s',
    async (status, step, holders) => {
      const { a, b, order, copy, ids, late, stateOf, openTickets } = await splitScene();
      await server.admin.put(`/orders/${copy.id}`, { order: { user_id: b.id } });
      await b.carry(copy, status);
      const before = await server.admin.get(`/orders/${copy.id}`);
      await late(a, order, 'pickup_done', minutesAgo, shown(ids));
      await late(a, order, step, minutesAgo - 1, shown(ids));
      expect(await stateOf(copy)).toMatchObject({ status, driver: 'b', holders, a: [] });
      expect(await server.admin.get(`/orders/${copy.id}`)).toEqual(before);
      expect(await openTickets({ order_id: order.id })).toMatchObject([
        { kind: 'report_kept', driver_id: a.id },
      ]);
    },
  );

  test('reaches a split of the split, and takes it from another driver', async () => {
    const { a, b, order, copy, ids, split, late, stateOf, partsOf } = await splitScene();
    const third = await split(copy, idsOf((await partsOf(copy)).parcels.slice(1)));
    await server.admin.put(`/orders/${third.id}`, { order: { user_id: b.id } });
    await late(a, order, 'pickup_done', minutesAgo, shown(ids));
    const one = { ...ABOARD, holders: ['a'] };
    expect([await stateOf(copy), await stateOf(third)]).toMatchObject([one, one]);
  });
});

test.each([
  ['later', 5, () => ({})],
  ['by a phone that had heard, whatever its clock says', 15, (ids) => ({ parcel_ids: ids.slice(0, 2) })],
])('a pickup made %s leaves the split-off parcels at the site', async (_when, minutesAgo, shown) => {
  const { a, order, copy, ids, late, stateOf, openTickets } = await splitScene();
  await late(a, order, 'pickup_done', minutesAgo, shown(ids));
  expect(await stateOf(copy)).toMatchObject({ status: 'open', holders: ['site', 'site'] });
  expect(await openTickets({ order_id: copy.id })).toEqual([]);
});

test('a scan of all four parcels that was made offline still proves the two that stayed', async () => {
  const { a, order, parcels } = await splitScene();
  const barcodes = parcels.map(({ barcode }) => barcode);
  const proof = await a.prove(order, 'pickup', {
    kind: 'barcode',
    barcodes: barcodes.join('\n'),
    offline: 'true',
  });
  expect(proof.body.barcodes).toEqual(barcodes.slice(0, 2));
});

describe('a delivery made offline', () => {
  async function atTheDoor() {
    const scene = await goodsScene(server);
    const order = await scene.firm.orderAt('delivery_arrived', scene.a, { cash_due: 5000 });
    async function officeSides() {
      const tickets = await scene.openTickets({ order_id: order.id });
      const stories = await Promise.all(tickets.map(({ id }) => server.admin.get(`/tickets/${id}/story`)));
      return stories.map(({ office }) => office.findLast(({ order_status }) => !order_status)?.event_type);
    }
    server.tick(600);
    return { ...scene, order, officeSides };
  }

  test.each([
    [5000, ['split_into']],
    [3000, []],
  ])('that takes %i, when 2000 of 5000 were split off, shows a person %j', async (amount, shown) => {
    const { a, order, officeSides } = await atTheDoor();
    await server.admin.post(`/orders/${order.id}/duplicate`, { cash_due: 2000, assign_policy: 'manual' });
    await a.prove(order, 'delivery', { kind: 'collect_money', amount: String(amount), offline: 'true' });
    expect(await officeSides()).toEqual(shown);
  });

  test.each([
    [{ address_line_1: '9 Far Road', location: north(4000) }, ['corrected']],
    [{ reference: 'PO 7' }, []],
  ])('before the edit %j shows a person %j', async (edit, shown) => {
    const { a, order, late, officeSides } = await atTheDoor();
    await a.prove(order, 'delivery', { kind: 'collect_money', amount: '5000' });
    await server.admin.put(`/orders/${order.id}`, { order: edit });
    await late(a, order, 'delivery_done', 5);
    expect(await officeSides()).toEqual(shown);
  });
});
