// npm run bench -- margins [DAYS]: the margin of a month of 30,000 orders, with a month of history and with DAYS. On PostgreSQL.
import { loadavg } from 'node:os';
import { sql } from 'kysely';
import { addDays } from '../../domain/time/localTime.ts';
import { percentile } from './support/bigCity.ts';
import { extendHistory, seedDay, seedNetwork } from './support/history.ts';
import { withMeasuredServer } from './support/withMeasuredServer.ts';

const ORDERS_A_DAY = 1000;
const TARGET = { milliseconds: 1500, megabytes: 100 };

/** The most work: every driver is paid by the hour, and has a van with costs. */
const COSTS = `
  insert into pay_plans (user_id, pay_basis, pay_rate, failed_attempt_percent) select id, 'hour', 1200, 100 from users where user_type = 'driver';
  insert into vehicles (created_at, updated_at, plate, plate_key, transport_type, user_id, fixed_cost, cost_per_km, cost_per_hour)
    select now(), now(), id, id, 'van', id, 3500, 18, 100 from users where user_type = 'driver';
  insert into vehicle_drivers (vehicle_id, user_id) select id, user_id from vehicles`;

export default function bench([days = 400]) {
  return withMeasuredServer(async ({ server, app, admin }) => {
    const { city } = await seedNetwork(server, admin);
    await sql.raw(COSTS).execute(app.db);
    const to = addDays(app.clock().slice(0, 10), -1);
    async function time(path, length, rounds) {
      const query = new URLSearchParams({ city_id: city.id, from: addDays(to, 1 - length), to });
      const [before, times] = [await server.ask(), []];
      while (times.length < rounds) {
        const started = performance.now();
        const { total } = await admin.get(`/reports/${path}?${query}`);
        times.push(performance.now() - started);
        if (total.revenue !== 600 * ORDERS_A_DAY * length || !total.vehicle_cost)
          throw new Error(`Wrong sums: ${JSON.stringify(total)}`);
      }
      const added_mb = Math.round(((await server.ask()).peak - before.now) / 1e6);
      return {
        path,
        days: length,
        ms: Math.round(percentile(times, 0.5)),
        added_mb,
        load: Number(loadavg()[0].toFixed(1)),
      };
    }
    let history = await seedDay(app, to, ORDERS_A_DAY);
    const rows = [];
    for (const stored of new Set([30, Number(days)])) {
      history = await extendHistory(app, history, stored, {
        only: ['orders', 'jobs', 'runs', 'clock_periods', 'money_lines', 'stops'],
      });
      for (const path of ['margins', 'margins/orders']) {
        rows.push({ stored, ...(await time(path, 30, 5)) });
        if (stored > 30) rows.push({ stored, ...(await time(path, stored, 1)) });
      }
      console.table(rows.filter((row) => row.stored === stored));
    }
    if (
      rows.some((row) => (row.days === 30 && row.ms > TARGET.milliseconds) || row.added_mb > TARGET.megabytes)
    )
      throw new Error(`The target is ${TARGET.milliseconds} ms for a month, and ${TARGET.megabytes} MB.`);
  });
}
