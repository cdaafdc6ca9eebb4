import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { idsOf } from '../../support/client.ts';
import { CENTRE, MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const offered = async (driver) =>
  (await driver.invitations()).map(({ order_id }) => order_id).sort((a, b) => a - b);
const accept = (driver, { id }) => driver.post(`${MOBILE}/invitations/${id}/accept`);

async function orderFrom(firm, metres) {
  const { id } = await server.admin.post('/places', {
    place: {
      company_id: firm.company.id,
      name: `Shop ${metres}`,
      address_line_1: '2 Side Street',
      postal_code: 'NP20 1FX',
      location: north(metres),
    },
  });
  return firm.order({ place_id: id, location: north(metres + 1000) });
}

async function rounds(count) {
  for (let turn = 0; turn < count; turn++) await server.pass(1);
}

describe.each([
  ['at the site', CENTRE],
  ['8 km away', north(8000)],
  ['with no position', null],
])('with default settings, a driver %s', (_name, at) => {
  test('is offered one order at once, and a second from its site after accepting', async () => {
    const firm = await server.firm();
    const driver = await firm.driver({ at });
    const first = await firm.order();
    await rounds(1);
    expect(await offered(driver)).toEqual([first.id]);
    await accept(driver, (await driver.invitations())[0]);
    const second = await firm.order();
    await rounds(1);
    expect(await offered(driver)).toEqual([second.id]);
  });

  test('is offered as many from one site as they may carry', async () => {
    const firm = await server.firm();
    const driver = await firm.driver({ at });
    for (const metres of [1000, -1500, 2500, 1200]) await firm.order({ location: north(metres) });
    await rounds(3);
    expect(await offered(driver)).toHaveLength(3);
  });

  test('is offered the orders of several sites, and can carry them all', async () => {
    const firm = await server.firm();
    const driver = await firm.driver({ at });
    const orders = [await orderFrom(firm, 100), await orderFrom(firm, -900), await orderFrom(firm, 1800)];
    await rounds(3);
    expect(await offered(driver)).toEqual(idsOf(orders));
    for (const offer of await driver.invitations()) await accept(driver, offer);
    expect(await driver.orders()).toHaveLength(3);
  });

  test('is offered an order with 40 minutes of their shift left', async () => {
    const firm = await server.firm();
    const driver = await firm.driver({ at });
    const order = await firm.order({ assign_policy: 'manual' });
    const shift = {
      user_id: driver.id,
      starts_at: addMinutes(order.job_at, -60),
      ends_at: addMinutes(order.job_at, 40),
    };
    await server.admin.post('/shifts', { shift });
    await server.admin.put(`/orders/${order.id}/force_auto`);
    await rounds(1);
    expect(await offered(driver)).toEqual([order.id]);
  });

  test('is offered an order from another site while carrying one', async () => {
    const firm = await server.firm();
    const driver = await firm.driver({ at });
    await firm.orderAt('order_arrived', driver);
    const order = await orderFrom(firm, 600);
    await rounds(3);
    expect(await offered(driver)).toEqual([order.id]);
  });
});
