import { clientOf } from '../../support/client.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { prove, until } from './steps.ts';

async function deliverWithProofs(firm, driver) {
  const order = await firm.orderAt('delivery_arrived', driver, { cash_due: 500, reference: '=PO1' });
  const proofs = [];
  for (const kind of ['picture', 'signature'])
    proofs.push((await prove(driver, order, { kind, file: new Blob([PNG]), text: 'Cara' })).id);
  await prove(driver, order, { kind: 'collect_money', amount: 500 });
  await driver.carry(order);
  await firm.admin.post(`/users/${driver.id}/cash_handins`, {
    cash_handin: { amount: 500, currency: 'GBP' },
  });
  return { order, proofs };
}

async function hearFromCustomer({ admin, baseUrl }, order) {
  const { pathname, search } = new URL(order.tracking_url);
  await admin.post(`/orders/${order.id}/generate_short_url`);
  await clientOf(baseUrl).put(`${pathname}/rating${search}`, { stars: 4, comment: 'Still warm' });
  await clientOf(baseUrl).put(`${pathname}/messages${search}`, { wanted: false });
  const ticket = await admin.post('/tickets', {
    ticket: { order_id: order.id, subject: 'A loaf was missing' },
  });
  await admin.post(`/tickets/${ticket.id}/messages`, { message: { text: 'Refund agreed' } });
}

async function deliverRoute({ admin, company, place, orderBody }, driver) {
  const { place_id, ...drop } = orderBody().order;
  const drops = [600, 1200, 1800].map((metres) => ({ ...drop, location: north(metres) }));
  await admin.post('/bookings', {
    company_id: company.id,
    booking: { place_id: place.id, assign_policy: 'auto', drops, in_sequence: true },
  });
  await until('an offer', async () => (await driver.invitations()).length > 0);
  await driver.post(`${MOBILE}/invitations/${(await driver.invitations())[0].id}/accept`);
  const orders = await driver.orders();
  for (const order of orders) await driver.carry(order, 'pickup_done');
  for (const order of orders) await driver.carry(order);
}

async function split(firm) {
  const parcels = [
    { barcode: 'SPLIT-A', weight: 1000 },
    { barcode: 'SPLIT-B', weight: 250 },
  ];
  const order = await firm.order({ assign_policy: 'manual', parcels });
  const [, moved] = (await firm.admin.get(`/orders/${order.id}/parts`)).parcels;
  const body = { parcel_ids: [moved.id], assign_policy: 'manual' };
  return { 'split from': order, 'split off': await firm.admin.post(`/orders/${order.id}/duplicate`, body) };
}

async function handOver(firm, from, to) {
  const order = await firm.orderAt('pickup_done', from);
  await firm.admin.put(`/orders/${order.id}/hand_over`, { user_id: to.id, force: true });
  return order;
}

/** Gives an order for each story, some of them unfinished. */
export async function workOrders(firm, { first, second, clerk }) {
  const { order: delivered, proofs } = await deliverWithProofs(firm, first);
  await hearFromCustomer(firm, delivered);
  await second.post(`${MOBILE}/clock_out`);
  await deliverRoute(firm, first);
  await second.post(`${MOBILE}/clock_in`);

  const orders = {
    delivered,
    cancelled: await firm.order({ assign_policy: 'manual' }),
    ...(await split(firm)),
  };
  await clerk.put(`/orders/${orders.cancelled.id}/cancel`);
  await clerk.post(`/orders/${orders['split from'].id}/messages`, { message: { text: 'Use the side door' } });
  orders['handed over and delivered'] = await handOver(firm, first, second);
  await second.carry(orders['handed over and delivered']);
  orders['handed over'] = await handOver(firm, first, second);
  orders['cancelled on board'] = await firm.orderAt('pickup_done', second);
  await firm.admin.put(`/orders/${orders['cancelled on board'].id}/cancel`);
  orders['on its way'] = await firm.orderAt('delivery_started', first);
  return { orders, proofs };
}
