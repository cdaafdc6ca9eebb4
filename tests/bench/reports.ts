// npm run bench -- reports [ORDERS]: a month's dashboard at a tenth of the orders and at all of them, then their export. On PostgreSQL.
import { loadavg } from 'node:os';
import { addDays } from '../../domain/time/localTime.ts';
import { percentile } from './support/bigCity.ts';
import { extendHistory, seedDay, seedNetwork } from './support/history.ts';
import { withMeasuredServer } from './support/withMeasuredServer.ts';

const TARGET = { milliseconds: 1000, growth: 1.5, megabytes: 100 };
const PARTS = ['overview', 'drivers', 'routes', 'today', 'summary'];
const ROUNDS = 9;

/** The median for each part, and for all of them one after another. */
async function timeDashboard(admin, filter) {
  const times = Object.fromEntries([...PARTS, 'all'].map((part) => [part, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const part of PARTS) {
      const started = performance.now();
      await admin.get(`/reports/${part}?${new URLSearchParams(filter)}`);
      times[part].push(performance.now() - started);
    }
    times.all.push(PARTS.reduce((sum, part) => sum + times[part][round], 0));
  }
  const medians = Object.entries(times).map(([part, each]) => [part, Math.round(percentile(each, 0.5))]);
  return { ...Object.fromEntries(medians), load: Number(loadavg()[0].toFixed(1)) };
}

async function timeExport({ url, ask }, admin, format) {
  const before = await ask();
  const started = performance.now();
  const response = await fetch(`${url}/api/v2/orders/export?format=${format}`, {
    headers: { authorization: `Token token=${admin.token}` },
  });
  let [bytes, lines] = [0, 0];
  for await (const chunk of response.body) {
    bytes += chunk.length;
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  }
  const { peak } = await ask();
  return {
    ...(format === 'csv' && { rows: lines - 1 }),
    file_mb: Math.round(bytes / 1e6),
    seconds: Math.round((performance.now() - started) / 1000),
    added_mb: Math.round((peak - before.now) / 1e6),
    load: Number(loadavg()[0].toFixed(1)),
  };
}

export default async function bench([size = 1_000_000]) {
  await withMeasuredServer(async ({ server, app, admin }) => {
    const { city } = await seedNetwork(server, admin);
    const day = addDays(app.clock().slice(0, 10), -1);
    const month = { city_id: city.id, from: addDays(day, -29), to: day };

    let history = await seedDay(app, day, Math.ceil(size / 300));
    console.log(`The rollup counted ${history.count} orders in ${history.rollupSeconds.toFixed(1)} s.`);
    const dashboards = {};
    for (const days of [30, 300]) {
      history = await extendHistory(app, history, days);
      dashboards[days * history.count] = await timeDashboard(admin, month);
      const { total } = await admin.get(`/reports/summary?${new URLSearchParams(month)}`);
      if (total.delivered !== 30 * history.count)
        throw new Error(`The month holds ${total.delivered} deliveries.`);
    }
    console.table(dashboards);
    const exports = [];
    for (const format of ['csv', 'xlsx']) {
      exports.push(await timeExport(server, admin, format));
      console.table({ [format]: exports.at(-1) });
    }

    const [small, large] = Object.values(dashboards);
    if (exports[0].rows !== 300 * history.count) throw new Error('The export lost rows.');
    if (large.all >= TARGET.milliseconds || large.all > TARGET.growth * small.all)
      throw new Error(
        `The target is ${TARGET.milliseconds} ms, and ${TARGET.growth} times the smaller store's time.`,
      );
    if (exports.some(({ added_mb }) => added_mb >= TARGET.megabytes))
      throw new Error(`The target is ${TARGET.megabytes} MB.`);
  });
}
