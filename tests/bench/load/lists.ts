import { percentile } from '../support/bigCity.ts';
import { onStage } from './stage.ts';

const ORDERS_A_DAY = 2000;
const COMPANIES = 20;
const LIVE = 300;

/** Order `n` was due `n` turns before now, so that a longer history has the same days, and older ones too. */
const DUE = `(now() - n * interval '1 day' / ${ORDERS_A_DAY})`;
const NUMBER = `upper(substr(md5(n::text), 1, 3) || '-' || substr(md5(n::text), 4, 9))`;
const SURNAME = `(array['jones', 'smith', 'okafor', 'rossi'])[n % 400 + 1]`;
const WORD = `translate(substr(md5((n % 20011)::text), 1, 7), '0123456789', 'ghilmnorst')`;
const SEARCH_TEXT = `lower(concat_ws(' ', ${NUMBER}, 'cara', coalesce(${SURNAME}, ${WORD}), n % 200, 'park road',
  ${WORD} || n % 97 || '@example.com', '+447' || lpad((n * 7919::bigint % 1000000000)::text, 9, '0'), 'np20 2pw'))`;

/** Copies of one delivered order, with its jobs, parcel, money lines and events. */
async function addHistory(pool, model, companyIds, from, to) {
  async function copy(table, key, changes) {
    const { fields } = await pool.query(`select * from ${table} limit 0`);
    const columns = fields.map(({ name }) => name).filter((name) => name !== 'id' || changes.id);
    await pool.query(`set session_replication_role = replica;
      insert into ${table} (${columns.map((name) => `"${name}"`)})
      select ${columns.map((name) => changes[name] ?? `model."${name}"`)}
      from generate_series(${to}, ${from}, -1) as n, ${table} as model where model.${key} = ${model.id} order by n desc;
      reset session_replication_role`);
  }
  const id = '2000000 - n';
  await copy('orders', 'id', {
    ...{ id, number: NUMBER, external_id: 'n::text', search_text: SEARCH_TEXT },
    ...{ deadline_at: DUE, job_at: DUE, day: `${DUE}::date`, run_id: 'null' },
    company_id: `(array[${companyIds}])[n % ${COMPANIES} + 1]`,
  });
  for (const table of ['jobs', 'parcels', 'money_lines', 'order_events'])
    await copy(table, 'order_id', { order_id: id });
  await pool.query('vacuum analyze');
  await pool.query('checkpoint');
}

function requestsOf(companyId, number) {
  const list = (filter, way = 'DESC') =>
    `/orders?${new URLSearchParams({ filter: JSON.stringify(filter), sort: `["deadline_at","${way}"]`, range: '[0,24]' })}`;
  const order = `/orders/${2_000_000 - 5000}`;
  return {
    'Live orders': [list({ live: true, status_neq: 'queued' }, 'ASC')],
    'Historic orders': [list({ live: false })],
    'Those of one day': [
      list({ live: false, day: new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10) }),
    ],
    'Those of one company in 20': [list({ live: false, company_id: companyId })],
    'Search in them by number': [list({ live: false, q: number })],
    'Search in them by a common name': [list({ live: false, q: 'jones' })],
    'The search box, by number': [`/search?q=${number}`],
    'The search box, by a common name': ['/search?q=jones'],
    'An order’s page': [order, `${order}/parts`, `${order}/events`, `${order}/driver`],
  };
}

async function medianTimes({ admin, send }, requests) {
  const times = Object.fromEntries(Object.keys(requests).map((name) => [name, []]));
  for (let round = 0; round < 60; round++) {
    for (const [name, paths] of Object.entries(requests)) {
      const began = performance.now();
      for (const path of paths) await send(admin.token, 'GET', `/api/v2${path}`);
      if (round >= 20) times[name].push(performance.now() - began);
    }
  }
  return Object.values(times).map((each) => percentile(each, 0.5));
}

export const lists = (small = 100_000, large = 1_000_000) =>
  onStage('postgres', async (stage) => {
    const { pool, admin, firm } = stage;
    const model = await firm.orderAt('delivery_done', await firm.driver());
    for (let count = 0; count < LIVE; count++) await firm.order({ assign_policy: 'manual' });
    const companyIds = [];
    while (companyIds.length < COMPANIES) {
      const company = { name: `Shop ${companyIds.length}`, city_id: firm.city.id, postal_code: 'NP20 1FX' };
      companyIds.push((await admin.post('/companies', { company })).id);
    }
    await addHistory(pool, model, companyIds, 1, small);
    const requests = requestsOf(
      companyIds[0],
      (await admin.get(`/orders/${2_000_000 - 5000}`)).number.slice(0, 7),
    );
    const before = await medianTimes(stage, requests);
    await addHistory(pool, model, companyIds, small + 1, large);
    const after = await medianTimes(stage, requests);
    for (const [at, name] of Object.keys(requests).entries()) {
      const [a, b] = [before[at], after[at]];
      console.log(
        `${name}: ${a.toFixed(1)} ms at ${small}, ${b.toFixed(1)} ms at ${large}, ${(b / a).toFixed(2)} times`,
      );
    }
  });
