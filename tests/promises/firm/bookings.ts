import { setTimeout as sleep } from 'node:timers/promises';
import { clientOf } from '../../support/client.ts';
import { north } from '../../support/firm.ts';
import { useGeocoder } from '../../support/standIns.ts';
import { setForFirm, until } from './steps.ts';

/** Long enough for the server to have looked for the other one too. */
const LOCATING_MILLISECONDS = 2000;
const waiting = { assign_policy: 'queued' };
const FILE = 'Ref,Name,Tel,Address,Postcode\nF-1,Ann Lee,07700900111,2 Abberley Hall Road,NP20 2PW';

/** By key, by file into a warehouse, and by standing order. */
export async function bookEveryWay({ admin, baseUrl, company, place, orderBody }, apiKey) {
  await clientOf(baseUrl, apiKey).post('/orders', orderBody(waiting), { 'idempotency-key': 'basket-1' });

  const depot = await admin.post('/places', {
    place: {
      company_id: company.id,
      name: 'Depot',
      address_line_1: '1 Dock Way',
      postal_code: 'NP20 2WE',
      location: north(-500),
      warehouse: true,
    },
  });
  await admin.post(`/orders/import?place_id=${depot.id}`, FILE, { 'content-type': 'text/csv' });

  await admin.post('/holidays', { holiday: { name: 'New Year', day: '2099-01-01' } });
  const opening_time = { place_id: depot.id, weekdays: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] };
  await admin.post('/opening_times', { opening_time: { ...opening_time, opens: '00:00', closes: '00:00' } });
  await admin.post('/delivery_slots', {
    delivery_slot: { city_id: depot.city_id, day: '2099-01-02', starts: '09:00', ends: '12:00', capacity: 5 },
  });
  await admin.post('/standing_orders', {
    standing_order: {
      ...orderBody(waiting).order,
      name: 'Morning bread',
      company_id: company.id,
      place_id: place.id,
      job_time: '09:00',
      weekdays: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'],
    },
  });
}

/** The geocoder knows one of the two addresses. */
export async function bookWithoutPins({ admin, order }) {
  const geocoder = await useGeocoder([
    { number: '7', street: 'Quay Street', postcode: 'NP20 1BB', ...north(700) },
  ]);
  await setForFirm(admin, { geocoder_url: geocoder.url, geocoder_per_minute: 6000 });
  const book = (address_line_1, postal_code) =>
    order({ ...waiting, address_line_1, postal_code, location: null });
  await book('9 Nowhere Lane', 'NP99 9ZZ');
  const { id } = await book('7 Quay Street', 'NP20 1BB');
  await until('the geocoder', async () => (await admin.get(`/orders/${id}`)).located);
  await sleep(LOCATING_MILLISECONDS);
}
