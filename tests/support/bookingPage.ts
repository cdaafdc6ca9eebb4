import { randomUUID } from 'node:crypto';

export const TRIP = {
  pickup: { address_line_1: '100 Mill Lane' },
  delivery: { address_line_1: '10 Mill Lane' },
  parcels: 1,
  weight: 1000,
};

export const PEOPLE = {
  sender: { name: 'Sid Sender', phone: '07700 900111', email: 'sid@example.com' },
  recipient: { name: 'Rae Recipient', phone: '07700 900222', address_line_2: 'Flat 2' },
};

/** Turns on the booking page of a city that has its map, at £10 a trip. */
export async function openBookingPage({ admin, anonymous }, city, fields = {}) {
  const made = await admin.post('/booking_pages', { booking_page: { city_id: city.id, ...fields } });
  await admin.put(`/companies/${made.company_id}`, { company: { delivery_fee: 1000 } });
  const page = await admin.put(`/booking_pages/${made.id}`, { booking_page: { is_on: true } });
  const quote = (more) => anonymous.send('POST', `/book/${page.id}/quote`, { trip: { ...TRIP, ...more } });
  async function bodyOf(more) {
    const { total = 0 } = (await quote(more)).body;
    return { booking: { ...TRIP, ...PEOPLE, request_id: randomUUID(), payment: 'card', total, ...more } };
  }
  return {
    ...page,
    quote,
    bodyOf,
    book: async (more) => anonymous.send('POST', `/book/${page.id}`, await bodyOf(more)),
    view: ({ token }) => anonymous.get(`/booked/${token}`),
    cancel: ({ token }, refund = 0) => anonymous.send('POST', `/booked/${token}/cancel`, { refund }),
    orders: () => admin.list('orders', { company_id: page.company_id }),
  };
}
