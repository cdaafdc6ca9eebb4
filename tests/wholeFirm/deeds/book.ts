// Booking, as a command of its own and as the start of any other.
import { north } from '../../support/firm.ts';
import { minutesAfter } from '../model/basics.ts';

export function someAddress(dice) {
  const metres = 400 + 100 * dice.below(40);
  return {
    address_line_1: `${metres / 100} Park Road`,
    postal_code: dice.of('NP20 2PW', 'NP19 4TX'),
    location: north(metres),
  };
}

export const someDrop = (dice) => ({
  first_name: 'Cara',
  email: 'cara@example.com',
  ...someAddress(dice),
  ...dice.of(
    { parcels: 2 },
    { parcels: 4, weight: 40_000 },
    { parcels: [{ weight: 12_000 }, { weight: 5000 }, { weight: 1000 }] },
  ),
  items: [{ name: 'Bottle', quantity: 24 }],
  cash_due: dice.chance(85) ? dice.of(1250, 2000) : 0,
});

export const someWindow = (day, minutes = day.dice.of(10, 40, 24 * 60)) => ({
  window_start_at: minutesAfter(day.now, minutes),
  window_end_at: minutesAfter(day.now, minutes + 60),
});

/** The bakery's clerk books and cancels its orders too. */
export const bookerFor = (day, companyId) =>
  companyId === day.companies[0].id && day.dice.chance(50) ? day.clerk : day.manager;

const someCompany = ({ dice, companies }) => dice.of(companies[0], ...companies);

export async function bookOrder(day, fields = {}, company = someCompany(day)) {
  const order = { place_id: company.shop.id, assign_policy: 'manual', ...someDrop(day.dice), ...fields };
  const { id } = await day.act({
    by: bookerFor(day, company.id),
    says: `books an order for ${company.name}: ${JSON.stringify({ ...order, location: undefined })}`,
    route: 'POST /orders',
    body: { company_id: company.id, order },
    books: 1,
    mustBe: 'accepted',
  });
  return day.model.orderWithId(id);
}

export async function bookTogether(day, count, { return_trip = false, assign_policy = 'manual' } = {}) {
  const company = someCompany(day);
  const drops = Array.from({ length: count }, () => someDrop(day.dice));
  const booking = {
    place_id: company.shop.id,
    assign_policy,
    drops,
    return_trip,
    in_sequence: day.dice.chance(30),
  };
  const reply = await day.act({
    by: bookerFor(day, company.id),
    says: `books ${count} drop(s)${return_trip ? ' and the way back' : ''} for ${company.name}, ${assign_policy}`,
    route: 'POST /bookings',
    body: { company_id: company.id, booking },
    books: count + Number(return_trip),
    mustBe: 'accepted',
  });
  const orders = reply.orders.map(({ id }) => day.model.orderWithId(id));
  if (return_trip) day.model.noteWayBack(orders.at(-1), orders.at(-2));
  return orders[0];
}

export const bookAtDepot = (day) =>
  bookOrder(day, { place_id: day.depot.id, assign_policy: 'queued' }, day.companies[0]);

export const bookSomething = (day) => (day.dice.chance(35) ? bookTogether(day, 2) : bookOrder(day));
