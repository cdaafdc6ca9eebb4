// What a firm looks at and has done for it all day, and the orders that must make none of it dearer.
import { DUTIES } from '../../server/start/duties.ts';
import { MOBILE, north } from './firm.ts';

const DAY = 86_400_000;
const POLICIES = ['auto', 'manual', 'queued'];

const list = (resource, filter, sort, last) =>
  `/${resource}?${new URLSearchParams({ filter: JSON.stringify(filter), sort: JSON.stringify(sort), range: `[0,${last}]` })}`;

/** By name, each screen as the calls that it opens with, and each duty. */
export function dailyWork({ app, admin, driver }) {
  const read = (client, paths) => async () => {
    for (const path of paths) await client.get(path);
  };
  const ended_at_gte = `${app.clock().slice(0, 10)}T00:00:00.000Z`;
  return {
    board: async () => {
      await read(admin, ['/board/orders', '/board/routes', '/board/ground'])();
      await admin.post('/graphql', { query: '{ live_drivers { id name } }' });
    },
    'map, with completed orders and trails': read(admin, ['/board/completed', '/board/trails']),
    'home page and menu': read(admin, [
      '/set_up',
      '/features_in_use',
      '/board/orders',
      list('orders', { today: true, status_neq: 'queued' }, ['deadline_at', 'ASC'], 24),
      list('orders', { status: 'delivery_done', ended_at_gte }, ['ended_at', 'DESC'], 0),
      list('tickets', { status: 'open' }, ['id', 'DESC'], 0),
    ]),
    'driver’s day': read(driver, [`${MOBILE}/day`, `${MOBILE}/pulse`]),
    ...Object.fromEntries(DUTIES.map(({ name, run }) => [`duty: ${name}`, () => run(app)])),
  };
}

export async function bookMany(admin, firm, count, fieldsOf) {
  const ids = [];
  for (let from = 0; from < count; from += 500) {
    const orders = Array.from(
      { length: Math.min(500, count - from) },
      (_, at) => firm.orderBody(fieldsOf(from + at)).order,
    );
    const { results } = await admin.post('/orders/any/batch_create', { company_id: firm.company.id, orders });
    const refused = results.find(({ ok }) => !ok);
    if (refused) throw new Error(refused.message);
    ids.push(...results.map(({ id }) => id));
  }
  return ids;
}

/** Over the 30 days from tomorrow, under each policy. One in 50 has an address that nobody knows. */
export const bookAhead = (admin, firm, now, count) =>
  bookMany(admin, firm, count, (n) => ({
    job_at: new Date(Date.parse(now) + (1 + (n % 30)) * DAY + 3 * 3_600_000).toISOString(),
    assign_policy: POLICIES[Math.floor(n / 30) % 3],
    ...(n % 50 === 0 && { location: null, address_line_1: `${n} Unknown Way`, postal_code: 'NP99 9ZZ' }),
  }));

/** `count` live orders. Each driver has three and is on the way with one, and a few more wait for a free driver. */
export async function workToday(admin, firm, count, driverCount) {
  const fieldsOf = (n) => ({
    assign_policy: n < count - 5 ? 'manual' : 'auto',
    location: north(200 + 10 * n),
  });
  const ids = await bookMany(admin, firm, count, fieldsOf);
  const drivers = [];
  while (drivers.length < driverCount) {
    const driver = await firm.driver();
    const orders = ids.splice(0, 3).map((id) => ({ id, user_id: null }));
    await admin.post('/board/assign', { orders, driver_id: driver.id });
    await driver.carry(orders[0], 'delivery_started');
    drivers.push(driver);
  }
  return drivers;
}

/** Lets the duties finish what booking has left for them. */
export async function catchUp(app) {
  const isBehind = async () =>
    (await app.db.selectFrom('report_queue').select('id').limit(1).executeTakeFirst()) ??
    (await app.db.selectFrom('pin_searches').selectAll().where('geocoder', 'is', null).executeTakeFirst());
  do for (const duty of DUTIES) await duty.run(app);
  while (await isBehind());
}

export function bookingOf(firm, drops, more) {
  const { place_id, ...drop } = firm.orderBody().order;
  const dropAt = (n) => ({
    ...drop,
    address_line_1: `${n} Park Road`,
    location: north(100 + ((n * 577) % 4000)),
  });
  return {
    company_id: firm.company.id,
    booking: { place_id, drops: Array.from({ length: drops }, (_, n) => dropAt(n + 1)), ...more },
  };
}
