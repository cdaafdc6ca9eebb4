import { MOBILE, north } from './firm.ts';

const manual = { assign_policy: 'manual' };

async function booking({ admin, firm }, assign_policy) {
  const { place_id, ...drop } = firm.orderBody().order;
  const drops = [600, 1200, 1800].map((metres) => ({ ...drop, location: north(metres) }));
  const body = { company_id: firm.company.id, booking: { place_id, assign_policy, drops } };
  return (await admin.post('/bookings', body)).orders;
}

async function onPlannedRun({ admin, firm }, driver) {
  const run = await admin.post('/runs', { run: { place_id: firm.place.id } });
  const orders = [await firm.order(manual), await firm.order({ ...manual, location: north(2500) })];
  for (const { id } of orders) await admin.post('/stops', { run_id: run.id, order: id });
  if (driver) await admin.post(`/runs/${run.id}/assign`, { user_id: driver.id });
  return orders;
}

const then = (state, path) => async (scene) => {
  const [order] = await ORDER_STATES[state](scene);
  return [await scene.admin.put(`/orders/${order.id}/${path}`, {})];
};

const at =
  (status) =>
  async ({ firm, driver, index }) => [
    await firm.orderAt(status, driver, { location: north(400 + 300 * index) }),
  ];

/** Each makes an order, or a few that belong together, in one of the states that a command can find it in. */
export const ORDER_STATES = {
  open: async ({ firm }) => [await firm.order(manual)],
  dispatching: async ({ firm }) => [await firm.order()],
  queued: async ({ firm }) => [await firm.order({ assign_policy: 'queued' })],
  unpinned: async ({ firm }) => [
    await firm.order({
      assign_policy: 'queued',
      address_line_1: '9 Nowhere',
      postal_code: 'ZZ1 1ZZ',
      location: null,
    }),
  ],
  accepted: at('order_arrived'),
  atPickup: at('pickup_arrived'),
  onBoard: at('pickup_done'),
  delivered: at('delivery_done'),
  cancelled: then('accepted', 'cancel'),
  goingBack: then('onBoard', 'cancel'),
  async failed(scene) {
    const [order] = await at('delivery_arrived')(scene);
    const event = { event_type: 'status_change', order_status: 'on_hold' };
    return [await scene.driver.post(`${MOBILE}/orders/${order.id}/events`, { event })];
  },
  bookedWaiting: (scene) => booking(scene, 'auto'),
  async bookedAssigned(scene) {
    const orders = await booking(scene, 'manual');
    await scene.admin.put(`/orders/${orders[0].id}`, { order: { user_id: scene.driver.id } });
    return orders;
  },
  planned: (scene) => onPlannedRun(scene),
  plannedWithDriver: (scene) => onPlannedRun(scene, scene.driver),
};
