// Slots, and the public page. Each command takes down what it set up, so that the others may use any hour.
import { randomUUID } from 'node:crypto';
import { watchBookings } from '../../../server/modules/office/bookingPage/watchBookings.ts';
import { PEOPLE, TRIP } from '../../support/bookingPage.ts';
import { hoursOf } from '../../support/hours.ts';
import { addMap, settledMap } from '../../support/maps.ts';
import { useStripe } from '../../support/stripe.ts';
import { bookOrder, someDrop } from '../deeds/book.ts';
import { notePayment } from '../deeds/books.ts';
import { daysAfter } from '../model/basics.ts';
import { TAX_PERCENT } from '../model/books.ts';
import { typePrice } from '../model/prices.ts';

async function fillSlot(day, dice) {
  const { admin } = day.server;
  const date = daysAfter(day.today, 3);
  const slot = await hoursOf(admin, day).slot('05:00', '06:00', 1, { day: date });
  const order = await bookOrder(day, { day: date });
  await day.act({
    by: day.manager,
    says: `books another order into the slot that ${order.name} has filled`,
    route: 'POST /orders',
    body: {
      company_id: day.companies[0].id,
      order: { place_id: day.depot.id, day: date, ...someDrop(dice) },
    },
    mustBe: 'refused',
  });
  await admin.delete(`/delivery_slots/${slot.id}`);
}

/** The model knows the florist's terms, so the page's own company gives way to the florist. */
async function openPage({ server, city, companies }) {
  const { admin, app } = server;
  const { id } = await admin.post('/booking_pages', {
    booking_page: { city_id: city.id, assign_policy: 'manual' },
  });
  await app.db
    .updateTable('booking_pages')
    .set({ company_id: companies[1].id })
    .where('id', '=', id)
    .execute();
  await addMap(server, city);
  const stripe = await useStripe(server);
  const setTax = (value) =>
    admin.put(`/object_settings/city.${city.id}.tax_percent`, { object_setting: { value } });
  await setTax(TAX_PERCENT.company);
  await admin.put(`/booking_pages/${id}`, { booking_page: { is_on: true } });
  async function close() {
    await stripe.turnOff();
    await setTax(null);
    await admin.delete(`/booking_pages/${id}`);
    await admin.delete(`/cities/${city.id}/map`);
    await settledMap(server, city);
  }
  return { id, stripe, close };
}

async function payAndCancel(day, dice) {
  const { server, model, companies } = day;
  // A map would end the outage.
  if (model.isRouterDown) return;
  const page = await openPage(day);
  const stranger = { name: 'a stranger', client: server.anonymous };
  const florist = { party: 'company', party_id: companies[1].id, name: companies[1].name };
  const noteLatest = async () =>
    notePayment(
      day,
      florist,
      (await server.admin.list('payments', { company_id: florist.party_id })).sort((a, b) => b.id - a.id)[0],
    );

  const { total, tax } = await server.anonymous.post(`/book/${page.id}/quote`, { trip: TRIP });
  const booking = { ...TRIP, ...PEOPLE, request_id: randomUUID(), payment: 'card', total };
  const { token } = await day.act({
    by: stranger,
    says: `books by card for ${total}, and pays`,
    route: 'POST /book/:id',
    params: page.id,
    body: { booking },
    accepted: () => page.stripe.pay(page.stripe.sessions[0]),
    books: 1,
    mustBe: 'accepted',
  });
  const order = model.orders.at(-1);
  order.typedPrice = total - tax;
  order.isPrepaid = true;
  await noteLatest();

  const driver = dice.chance(60) && dice.one(day.drivers);
  const isLate =
    driver &&
    (await day.act({
      by: day.manager,
      says: `gives ${order.name} to ${driver.name}`,
      route: 'PUT /orders/:id',
      params: order.id,
      body: { order: { user_id: driver.id }, force: true },
      shows: [[order, { user_id: driver.id }]],
    }));
  await day.act({
    by: stranger,
    says: `cancels ${order.name}`,
    route: 'POST /booked/:token/cancel',
    params: token,
    body: { refund: 0 },
    shows: [[order, { status: 'order_cancelled' }]],
    cause: { isCancel: true },
    mustBe: 'accepted',
  });
  typePrice(order, isLate ? Math.floor(order.typedPrice / 2) : 0);
  await watchBookings(server.app);
  await noteLatest();
  await page.close();
  day.isDone = true;
}

export const SLOTS = {
  'book the last place of a slot': { route: 'POST /orders', play: fillSlot },
  'book on the public page, pay and cancel': { route: 'POST /booked/:token/cancel', play: payAndCancel },
};
