import { addMinutes } from '../../domain/time/instants.ts';
import { MOBILE } from './firm.ts';

/** A firm with two drivers, and ways to ask where an order's goods are. */
export async function goodsScene(server, fields) {
  const { admin } = server;
  const firm = await server.firm(fields);
  const [a, b] = [await firm.driver(), await firm.driver()];
  const partsOf = (order) => admin.get(`/orders/${order.id}/parts`);
  const names = { [a.id]: 'a', [b.id]: 'b' };
  const kindsOf = async (driver, order) =>
    (await driver.get(`${MOBILE}/stops`))
      .filter(({ order_id }) => order_id === order.id)
      .map(({ kind }) => kind);
  return {
    firm,
    a,
    b,
    partsOf,
    /** The order's status and driver, each parcel's holder, and the stops that each driver has for it. */
    async stateOf(order) {
      const { status, user_id, live } = await admin.get(`/orders/${order.id}`);
      const holders = (await partsOf(order)).parcels.map(
        ({ holder, holder_user_id }) => names[holder_user_id] ?? holder,
      );
      return {
        status,
        driver: names[user_id] ?? null,
        live,
        holders,
        a: await kindsOf(a, order),
        b: await kindsOf(b, order),
      };
    },
    handOver: (order, driver, more) =>
      admin.put(`/orders/${order.id}/hand_over`, { user_id: driver.id, ...more }),
    openTickets: (filter) => admin.list('tickets', { status: 'open', ...filter }),
    /** Sends a step that was taken some minutes ago with no signal. `returned` is a step too. */
    async late(driver, order, step, minutesAgo = 0, more = {}) {
      const event = {
        ...(step === 'returned' ? { event_type: step } : { order_status: step }),
        occurred_at: addMinutes(server.now(), -minutesAgo),
        offline: true,
        ...more,
      };
      return driver.post(`${MOBILE}/orders/${order.id}/events`, { event });
    },
    async failed(driver, more) {
      const order = await firm.orderAt('delivery_arrived', driver, more);
      await driver.report(order, { order_status: 'on_hold' });
      return order;
    },
  };
}
