import { sql } from 'kysely';
import { addDays } from '../../../domain/time/localTime.ts';
import { extendHistory, seedDay } from '../support/history.ts';
import { operationsOf } from './everyRoute.ts';
import { call } from './measure.ts';

const [DAYS, ORDERS_A_DAY] = [100, 1000];
const to = addDays(new Date().toISOString().slice(0, 10), -4);
const periodOf = (days) => ({ from: addDays(to, 1 - days), to });

async function seed(db) {
  const app = { db, clock: () => new Date().toISOString(), publicUrl: '' };
  const history = await seedDay(app, to, ORDERS_A_DAY);
  // Of an order's details, a statement reads only the money.
  await sql`truncate first_day_order_events, first_day_stops, first_day_invitations`.execute(db);
  await extendHistory(app, history, DAYS, { withDetail: true });
}

/** These GETs are commands, or call another server. */
const NO_READS = /remote_|able_|reset_|superset|\/live$|osmand|search\/address/;
const LONG = /^\/api\/v2\/(orders|statements\/preview|users\/\{id\}\/(orders|jobs))(\/export)?$/;

async function everyRead(stage) {
  const routes = (await operationsOf(stage)).filter(
    ({ method, url }) => method === 'GET' && !NO_READS.test(url) && !LONG.test(url),
  );
  const queryFor = (days) =>
    new URLSearchParams({ ...periodOf(days), city_id: 1, day: to, per_page: 2e9, q: 'Mill Lane' });
  const reads = (some, days) =>
    some.map(({ path, as }) =>
      call('GET', `${path}?${queryFor(days)}`, undefined, { as, mayBeRefused: true }),
    );
  return {
    worst: reads(routes, 400),
    tenfold: reads(
      routes.filter(({ parameters = [] }) => parameters.some(({ name }) => name === 'from')),
      4000,
    ),
  };
}

const get = (path) => call('GET', path);
const terms = (days) => ({ party: 'company', party_id: 1, ...periodOf(days) });

export const HISTORY = {
  seed,
  cases: [
    { name: 'History of 100,000: every other read, over 400 days', prepare: everyRead },
    {
      name: 'History: 20 lists with no range at once; the slowest search',
      prepare: () => ({
        worst: [
          Array(20).fill(get('/orders')),
          get(`/orders?sort=["address_line_1","ASC"]&filter={"q":"${'e l n z o 1 2'}"}`),
        ],
      }),
    },
    {
      name: 'History: a page of 100,000 orders',
      prepare: () => ({ worst: [get('/orders?range=[0,999999999]')] }),
    },
    {
      name: 'History: an export of 100,000 orders',
      prepare: () => ({ worst: [get('/orders/export?format=xlsx')] }),
    },
    {
      name: 'History: a statement of 100,000 orders, issued and printed',
      prepare: () => ({
        worst: [
          call('POST', '/statements', { statement: terms(DAYS) }),

          get('/statements/1?format=pdf'),
        ],
        tenfold: [call('POST', '/statements', { statement: terms(10 * DAYS) })],
      }),
    },
  ],
};
