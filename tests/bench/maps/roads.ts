import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../../../domain/collections/lists.ts';
import { pick } from '../../../domain/collections/random.ts';
import { decideInThread } from '../../../server/modules/dispatch/matching/decideInThread.ts';
import { dispatchDueOrders } from '../../../server/modules/dispatch/matching/dispatchDueOrders.ts';
import { loadRound } from '../../../server/modules/dispatch/matching/loadRound.ts';
import { keeperOf } from '../../../server/modules/geo/maps/MapKeeper.ts';
import { reading } from '../../../server/modules/platform/work/work.ts';
import { addDrivers } from '../support/bigCity.ts';
import { serveBuilt } from '../support/serveBuilt.ts';
import { childMegabytes, giveMap, percent, serveTown, timed } from './serveTown.ts';
import { mappedAddresses, townsIn } from './towns.ts';
import { typeCarelessly } from './typeCarelessly.ts';

/** Of one van's round from the matrix's first point through all the others. */
const BEST_ROUND_SECONDS = 9776;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const tripOf = (pickup, location, more) => ({
  location,
  pickup: { address_line_1: '1 Mill Lane', location: pickup },
  ...more,
});

/** A server in this process, whose duties run only when they are called. */
async function inNewport(folder, use) {
  const server = await serveBuilt();
  try {
    await giveMap(server.admin, server.firm.city, townsIn(folder)[0].file, () =>
      keeperOf(server.app).keepUp(),
    );
    return await use(server);
  } finally {
    await server.close();
  }
}

async function billed({ admin, firm }, { points, metres }, random) {
  const pairs = range(1, 500)
    .map(() => [0, 1].map(() => Math.floor(random() * points.length)))
    .filter(([a, b]) => a !== b);
  const quotes = [];
  for (const [a, b] of pairs)
    quotes.push((await admin.post('/orders/quote', firm.orderBody(tripOf(points[a], points[b])))).distance);
  const truths = pairs.map(([a, b]) => metres[a][b]);
  const close = quotes.filter(
    (distance, index) => Math.abs(distance - truths[index]) <= 0.05 * truths[index],
  );
  return `${percent(sum(quotes) / sum(truths))} of the matrix's in all; ${percent(close.length / pairs.length)} of orders within 5%`;
}

async function round({ admin, firm }, { points, seconds }) {
  const site = { ...firm.place, name: 'Depot', warehouse: true, location: points[0], id: undefined };
  const depot = await admin.post('/places', { place: site });
  const places = new Map();
  for (const place of range(1, points.length - 1))
    places.set(
      (await firm.order({ place_id: depot.id, location: points[place], service_seconds: 30 })).id,
      place,
    );
  const { runs, unplanned } = await admin.post(`/warehouses/${depot.id}/manual_flush`, { num_of_runs: 1 });
  const way = [0, ...runs[0].order_ids.map((id) => places.get(id)), 0];
  const driving = sum(way.slice(1).map((to, index) => seconds[way[index]][to]));
  return `${percent(driving / BEST_ROUND_SECONDS - 1)} over the optimum, ${unplanned.length} left out`;
}

/** Ten idle drivers and one order, again and again in new places. The latest pickups are all over town. */
async function nearest({ app, admin, firm }, { points, seconds }, random) {
  const ids = await addDrivers(app, firm, points.slice(0, 10));
  const results = [];
  for (const driver_selection_strategy of ['v2_ranking', 'v1_ranking']) {
    await firm.settings({ driver_selection_strategy });
    let right = 0;
    for (const _ of range(1, 300)) {
      const [pickup, drop, ...at] = points
        .map((_point, place) => [random(), place])
        .sort(([a], [b]) => a - b)
        .slice(0, 12)
        .map(([, place]) => place);
      for (const [index, id] of ids.entries())
        await app.db
          .updateTable('driver_states')
          .set({ location: points[at[index]], recorded_at: app.clock() })
          .where('user_id', '=', id)
          .execute();
      const order = await firm.order(tripOf(points[pickup], points[drop]));
      const [choice] = await decideInThread(await loadRound(reading(app, null)));
      right +=
        seconds[at[ids.indexOf(choice.drivers[0].id)]][pickup] ===
        Math.min(...at.map((place) => seconds[place][pickup]));
      await admin.put(`/orders/${order.id}/cancel`, {});
    }
    results.push(`${percent(right / 300)} by ${driver_selection_strategy}`);
  }
  return results.join('; ');
}

export function judged(folder, random) {
  const matrix = JSON.parse(readFileSync(join(folder, 'newport/road-matrix-200.json')));
  matrix.points = matrix.points.map(([lat, lng]) => ({ lat, lng }));
  return inNewport(folder, async (server) => ({
    'billed distance': await billed(server, matrix, random),
    'a round of 199 stops': await round(server, matrix),
    'the nearest of ten drivers': await nearest(server, matrix, random),
  }));
}

async function importAndPlan(town, all, random) {
  const lines = range(1, 10_000).map((row) => {
    const { address_line_1, postal_code } = typeCarelessly(pick(all, random), town, random);
    return `B${row},Customer ${row},c${row}@example.com,"${address_line_1}",${postal_code ?? ''}`;
  });
  const use = async ({ admin, firm, pid }) => {
    await giveMap(admin, firm.city, town.file);
    const file = ['Ref,Name,Email,Address,Postcode', ...lines].join('\n');
    const [importing, { created }] = await timed(() =>
      admin.post(`/orders/import?place_id=${firm.place.id}`, file),
    );
    const countOf = async (filter) =>
      (await admin.send('GET', `/orders?range=[0,0]&filter=${JSON.stringify(filter)}`)).headers
        .get('content-range')
        .split('/')[1];
    const located = await admin.list('orders', { located: true });
    const order_ids = located.map(({ id }) => id);
    const estimated = located.filter(({ distance_estimated }) => distance_estimated).length;
    const [planning, { runs, unplanned }] = await timed(() =>
      admin.post(`/warehouses/${firm.place.id}/manual_flush`, { order_ids }),
    );
    return {
      'importing 10,000 typed addresses': `${importing} s; ${created} made, ${await countOf({ located: false })} with no pin; ${estimated} of the first ${located.length} on the estimate`,
      [`planning and storing ${order_ids.length} stops`]: `${planning} s; ${runs.length} routes, ${unplanned.length} left out; ${childMegabytes(pid)} MB in the router`,
    };
  };
  return serveTown(town, use, { warehouse: true });
}

/** No leg from a driver is known beforehand. */
function matching(folder, all, pickupCount, random) {
  const anywhere = () => pick(all, random).location;
  return inNewport(folder, async ({ app, firm }) => {
    const pickups = range(1, pickupCount).map(anywhere);
    await Promise.all(
      range(0, 9).map(async (lane) => {
        for (const index of range(100 * lane, 100 * lane + 99))
          await firm.order(tripOf(pickups[index % pickupCount], anywhere()));
      }),
    );
    await addDrivers(app, firm, range(1, 500).map(anywhere));
    const [seconds] = await timed(() => dispatchDueOrders(app));
    const offered = await app.db.selectFrom('invitations').select('order_id').distinct().execute();
    return `${seconds} s; offers stored for ${offered.length} orders`;
  });
}

export async function bulk(folder, random) {
  const [town] = townsIn(folder);
  const all = await mappedAddresses(town.file);
  return {
    ...(await importAndPlan(town, all, random)),
    'matching 1,000 orders at 150 pickups to 500 drivers': await matching(folder, all, 150, random),
    'the same at 1,000 pickups': await matching(folder, all, 1000, random),
  };
}
