import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();
const WINE = { name: 'Wine', quantity: 24, total_price: 12_001 };

async function orderOf(more) {
  const order = await (await server.firm()).order({
    assign_policy: 'manual',
    weight: 40_000,
    cash_due: 5000,
    items: [WINE],
    ...more,
  });
  const ids = (await server.admin.get(`/orders/${order.id}/parts`)).parcels.map(({ id }) => id);
  const send = (body) => server.admin.send('POST', `/orders/${order.id}/duplicate`, body);
  async function split(body) {
    const copy = (await send(body)).body;
    return [await server.admin.get(`/orders/${order.id}`), copy];
  }
  return { order, ids, send, split };
}

test('two of four parcels take half the weight and half the basket, and the cash stays', async () => {
  const { ids, split } = await orderOf({ parcels: 4 });
  expect(await split({ parcel_ids: ids.slice(2) })).toMatchObject([
    { weight: 20_000, cash_due: 5000, items: [{ quantity: 12, total_price: 6000 }] },
    { weight: 20_000, cash_due: 0, items: [{ quantity: 12, total_price: 6001 }] },
  ]);
});

test('parcels with no weight share what the weighed ones leave', async () => {
  const { ids, split } = await orderOf({ parcels: [{ weight: 30_000, volume: 7 }, {}, { volume: 5 }] });
  const [kept, copy] = await split({ parcel_ids: [ids[2]] });
  expect([kept.weight, copy.weight]).toEqual([35_000, 5000]);
  expect((await server.admin.get(`/orders/${copy.id}/parts`)).parcels).toMatchObject([{ volume: 5 }]);
});

test('the basket, weight and cash move as they are given, and never more than there is', async () => {
  const { send, split } = await orderOf({ items: [WINE, { name: 'Cheese', quantity: 0.3 }] });
  const tooMuch = await send({ item_quantities: [25], weight: 40_001, cash_due: 5001 });
  expect(Object.keys(tooMuch.body.errors).sort()).toEqual(['cash_due', 'item_quantities', 'weight']);
  expect(await split({ item_quantities: [24, 0.1], weight: 39_000, cash_due: 4000 })).toMatchObject([
    { weight: 1000, cash_due: 1000, items: [{ name: 'Cheese', quantity: 0.2 }] },
    { weight: 39_000, cash_due: 4000, items: [WINE, { name: 'Cheese', quantity: 0.1 }] },
  ]);
});

test('with nothing chosen a live order’s basket is not doubled, and one that has ended is repeated', async () => {
  const { order, split } = await orderOf();
  expect(await split({})).toMatchObject([
    { items: [WINE], weight: 40_000 },
    { items: [], weight: null },
  ]);
  await server.admin.put(`/orders/${order.id}/cancel`, {});
  expect(await split({})).toMatchObject([{ items: [WINE] }, { items: [WINE], cash_due: 0 }]);
});
