import { sql } from 'kysely';
import { transact } from '../../../server/modules/platform/work/work.ts';
import { CENTRE } from '../../support/firm.ts';

const spot = (n) => ({
  lat: CENTRE.lat + Math.sin(n * 12.9898) * 0.03,
  lng: CENTRE.lng + Math.sin(n * 78.233) * 0.05,
});
const numbers = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);

/** Copies a row once for each `n`, with these columns changed. The API would take minutes over as many. */
async function copy(db, table, where, [from, to], changes) {
  const { rows } = await sql
    .raw(`select column_name as name from information_schema.columns
    where table_schema = current_schema() and table_name = '${table}'
      and is_generated = 'NEVER' and (column_name <> 'id' or ${'id' in changes})`)
    .execute(db);
  await sql
    .raw(`insert into ${table} (${rows.map(({ name }) => `"${name}"`)})
    select ${rows.map(({ name }) => changes[name] ?? `"${name}"`)}
    from ${table}, generate_series(${from}, ${to - 1}) as n where ${where}`)
    .execute(db);
}

const SPOT = `jsonb_build_object('lat', ${CENTRE.lat} + sin(n * 12.9898) * 0.03, 'lng', ${CENTRE.lng} + sin(n * 78.233) * 0.05)`;
const FIRST_ID = 1000;

export async function busyFirm(app, admin, firm, driverCount) {
  const { db } = app;
  const [driver, order] = [await firm.driver(), await firm.order({ assign_policy: 'manual' })];
  const fleet = [FIRST_ID, FIRST_ID + driverCount - 1];
  await copy(db, 'users', `id = ${driver.id}`, fleet, {
    id: 'n',
    email: `n || email`,
    last_name: `'Rider ' || n`,
  });
  await copy(db, 'driver_states', `user_id = ${driver.id}`, fleet, { user_id: 'n', location: SPOT });
  const driverIds = [...numbers(...fleet), driver.id];
  let next = FIRST_ID;

  return {
    spareDriver: driver,
    /** Grows to `count` live orders, and gives three each to more of the drivers until `busy` of them work. */
    async grow(count, [from, busy]) {
      const range = [next, FIRST_ID + count - 1];
      next = range[1];
      await copy(db, 'orders', `id = ${order.id}`, range, {
        id: 'n',
        number: `'B-' || n`,
        external_id: `'B-' || n`,
        tracking_key: `n || tracking_key`,
      });
      await copy(db, 'jobs', `order_id = ${order.id}`, range, {
        order_id: 'n',
        location: `case kind when 'pickup' then location else ${SPOT} end`,
      });
      await copy(db, 'parcels', `order_id = ${order.id}`, range, { order_id: 'n' });
      await sql`analyze`.execute(db);
      for (const n of numbers(from, busy)) {
        const orders = numbers(3 * n, 3 * n + 3).map((each) => ({ id: FIRST_ID + each, user_id: null }));
        await admin.post('/board/assign', { orders, driver_id: driverIds[n] });
      }
      await sql`analyze`.execute(db);
    },
    /** Each driver reports every five seconds, a tenth of them at a time. Returns a function that stops them. */
    drive() {
      let isDriving = true;
      const driving = (async () => {
        for (let turn = 0; isDriving; turn++) {
          const pause = new Promise((resume) => setTimeout(resume, 500));
          await transact(app, null, async (work) => {
            for (const id of driverIds.filter((each) => each % 10 === turn % 10)) {
              const fix = {
                location: { ...spot(id), lat: spot(id).lat + Math.sin(turn / 200 + id) * 0.005 },
                recorded_at: work.now,
              };
              work.announce('positions', { id, ...fix });
            }
          });
          await pause;
        }
      })();
      return () => {
        isDriving = false;
        return driving;
      };
    },
  };
}
