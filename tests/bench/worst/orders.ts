import { chunksOf, range } from '../../../domain/collections/lists.ts';
import { MOST_DROPS, MOST_PARCELS_BOOKED } from '../../../domain/orders/booking.ts';
import { idsOf } from '../../support/client.ts';
import { CENTRE, MOBILE } from '../../support/firm.ts';
import { scatter } from '../support/bigCity.ts';
import { call } from './measure.ts';

const anywhere = scatter(1);
const text = (length) => 'W'.repeat(length);
const WORDY = {
  first_name: text(255),
  last_name: text(255),
  address_line_1: text(255),
  address_line_2: text(255),
  note: text(10_000),
};
const FULLEST = { ...WORDY, metadata: { x: text(16_376) }, items: Array(1000).fill({ name: text(105) }) };

const orderOf = ({ firm }, fields) =>
  firm.orderBody({ location: anywhere(), assign_policy: 'manual', ...fields }).order;
const ordersOf = (stage, count, fields) => Array.from({ length: count }, () => orderOf(stage, fields));

async function book(stage, count, fields, atOnce = 500) {
  const results = [];
  for (const orders of chunksOf(ordersOf(stage, count, fields), atOnce))
    results.push(...(await stage.admin.post('/orders/any/batch_create', { orders })).results);
  const refused = results.find(({ ok }) => !ok);
  if (refused) throw new Error(refused.message);
  return results.map(({ order }) => order);
}

const ring = (corners) =>
  range(1, corners).map((n) => ({
    lat: CENTRE.lat + 0.2 * Math.sin((2 * Math.PI * n) / corners),
    lng: CENTRE.lng + 0.2 * Math.cos((2 * Math.PI * n) / corners),
  }));

/** `requestsOf(scale)` gives the requests at the limit, and at ten times it. */
const scaled = (requestsOf) => ({ worst: requestsOf(1), tenfold: requestsOf(10) });

const LARGE_ORDERS = [
  {
    name: '500 orders of 500 parcels in one call',
    prepare: (stage) =>
      scaled((scale) => [
        call('POST', '/orders/any/batch_create', { orders: ordersOf(stage, 500 * scale, { parcels: 500 }) }),
      ]),
  },
  {
    name: 'A booking of the most drops and parcels',
    prepare: (stage) =>
      scaled((scale) => {
        const drops = ordersOf(stage, MOST_DROPS * scale, { parcels: MOST_PARCELS_BOOKED / MOST_DROPS });
        return [
          call('POST', '/bookings', {
            booking: { place_id: stage.firm.place.id, assign_policy: 'manual', drops },
          }),
        ];
      }),
  },
  {
    name: '1,000 of the fullest orders: booked 100 at once, listed, exported',
    prepare: (stage) => ({
      worst: [
        ...chunksOf(
          ordersOf(stage, 1000, FULLEST).map((order) => call('POST', '/orders', { order })),
          100,
        ),
        ...['', '/export', '/export?format=xlsx'].map((rest) =>
          call('GET', `/orders${rest || '?sort=["id","DESC"]'}`),
        ),
        call('GET', '/board/orders'),
        call('POST', '/graphql', { query: '{ live_orders { id note items metadata } }' }),
      ],
      tenfold: [call('POST', '/orders', { order: orderOf(stage, { metadata: { x: text(163_840) } }) })],
    }),
  },
  {
    name: 'Labels for 2,000 parcels with the longest texts',
    async prepare(stage) {
      const ids = idsOf(await book(stage, 1000, { ...WORDY, parcels: 2 }, 100));
      return scaled((scale) => [
        call('POST', '/orders/labels', { order_ids: Array(scale).fill(ids).flat() }),
      ]);
    },
  },
  {
    name: '10,000 positions; an area of 10,000 corners',
    prepare: ({ firm }) =>
      scaled((scale) => {
        const positions = range(1, 10_000 * scale).map((n) => ({
          ...CENTRE,
          recorded_at: new Date(Date.now() - n * 1000),
        }));
        const service_area = { name: 'Round', city_id: firm.city.id, coordinates: ring(10_000 * scale) };
        return [
          call('POST', `${MOBILE}/positions`, { positions }, { as: 'driver' }),
          call('POST', '/service_areas', { service_area }),
        ];
      }),
  },
];

const MANY_ORDERS = [
  {
    name: 'Board: 200 orders to one driver, previewed and assigned',
    async prepare(stage) {
      const seen = (await book(stage, 200)).map(({ id, user_id }) => ({ id, user_id }));
      const move = (scale) => ({
        orders: Array(scale).fill(seen).flat(),
        driver_id: stage.driver.id,
        force: true,
      });
      return scaled((scale) =>
        ['/board/assign/preview', '/board/assign'].map((path) => call('POST', path, move(scale))),
      );
    },
  },
  {
    name: 'Board: that driver’s route, grown to 500, worked out again, and shown on the phone',
    async prepare(stage) {
      const { admin, driver } = stage;
      for (const orders of chunksOf(await book(stage, 300), 150))
        await admin.post('/board/assign', {
          orders: orders.map(({ id, user_id }) => ({ id, user_id })),
          driver_id: driver.id,
          force: true,
        });
      return {
        worst: [
          call('GET', `/users/${driver.id}/reset_route_recalculation`),
          call('GET', `${MOBILE}/day`, undefined, { as: 'driver' }),
        ],
      };
    },
  },
  {
    name: 'A plan of 5,000 orders, made and committed',
    async prepare(stage) {
      const place = { ...stage.firm.place, name: 'Depot', warehouse: true };
      stage.depot = await stage.admin.post('/places', { place });
      stage.many = idsOf(await book(stage, 5000, { place_id: stage.depot.id, assign_policy: 'queued' }));
      const flush = (scale) => ({ order_ids: Array(scale).fill(stage.many).flat(), max_tour_size: 100 });
      return scaled((scale) => [call('POST', `/warehouses/${stage.depot.id}/manual_flush`, flush(scale))]);
    },
  },
  {
    name: 'A batch of 5,000 orders cancelled',
    async prepare(stage) {
      const ids = stage.many ?? idsOf(await book(stage, 5000));
      const batch = (scale) => ({
        orders: Array(scale).fill(ids).flat(),
        resolution_additional_info: text(10_000),
      });
      return scaled((scale) => [
        call('POST', '/orders/any/owed_proofs', batch(scale)),
        call('PUT', '/orders/any/batch_cancel', batch(scale)),
      ]);
    },
  },
];

export const ORDERS = [{ cases: LARGE_ORDERS }, { cases: MANY_ORDERS }];
