// A long history on PostgreSQL, by bulk SQL: one day is written out and counted by the real rollup, and copied back in time.
import { sql } from 'kysely';
import { newFacts } from '../../../domain/money/ledger/facts.ts';
import { addDays } from '../../../domain/time/localTime.ts';
import { listTables } from '../../../server/db/backup/catalogue.ts';
import { withoutTimeouts } from '../../../server/db/timeouts.ts';
import { rollUp } from '../../../server/modules/office/reports/rollUp.ts';
import { createFirm, north } from '../../support/firm.ts';

const IDS = {
  orders: { id: 'orders', run_id: 'runs' },
  jobs: { id: 'jobs', order_id: 'orders' },
  runs: { id: 'runs' },
  clock_periods: { id: 'clock_periods' },
  order_facts: { order_id: 'orders' },
  route_facts: { run_id: 'runs' },
  rollups: {},
};
/** No dashboard or export reads these, and they are most of the rows. */
const DETAIL_IDS = {
  order_events: { id: 'order_events', order_id: 'orders' },
  money_lines: { id: 'money_lines', order_id: 'orders', job_id: 'jobs' },
  stops: { id: 'stops', order_id: 'orders', job_id: 'jobs', run_id: 'runs' },
  invitations: { id: 'invitations', order_id: 'orders' },
};

const TERMS = { own: [], delivery_fee: 600, extra_drop_fee: 0, minimum_price: 0, surcharges: [] };
const DELIVERED = { ...newFacts(TERMS, 350), ending: { kind: 'delivered' } };

/** One city with `companies` companies of three sites each, and `drivers` drivers who cannot sign in. */
export async function seedNetwork(server, admin, { companies = 20, drivers = 100 } = {}) {
  const firm = await createFirm(() => server.url, admin);
  const city_id = firm.city.id;
  for (let number = 2; number <= companies; number++) {
    const company = await admin.post('/companies', {
      company: { name: `Merchant ${number}`, city_id, postal_code: 'NP20 1FX' },
    });
    for (const site of [1, 2, 3]) {
      const where = {
        address_line_1: `${site} Market Street`,
        postal_code: 'NP20 1FX',
        location: north(100 * number),
      };
      await admin.post('/places', {
        place: { company_id: company.id, name: `Site ${number}.${site}`, ...where },
      });
    }
  }
  for (let number = 1; number <= drivers; number++) {
    const names = {
      first_name: 'Past',
      last_name: `Driver ${number}`,
      email: `past${number}@example.com`,
      mobile: '+447700900123',
    };
    const secret = { password: 'not for signing in', password_confirmation: 'not for signing in' };
    await admin.post('/users', { user: { user_type: 'driver', city_id, ...names, ...secret } });
  }
  return firm;
}

/** Delivered orders, four to a route, each with its jobs, stops, log, offer and money lines. The store must hold no order yet. */
export async function seedDay(app, day, count) {
  const script = `
    select setseed(0.5);
    create temp table plan on commit drop as
      select n, 1 + (n - 1) / 4 as run, site.id as site, site.company_id, site.city_id,
        (select array_agg(id) from users where user_type = 'driver') as drivers,
        '${day}T07:00Z'::timestamptz + ((n - 1) / 4) * interval '52 hours' / ${count} as at, 20 + random() * 30 + (random() ^ 6) * 60 as minutes
      from generate_series(1, ${count}) as n
      join (select *, row_number() over () - 1 as place, count(*) over () as places from places) as site on site.place = abs(hashint4(n)) % places;
    alter table plan add driver int, add done timestamptz;
    update plan set driver = drivers[1 + run % cardinality(drivers)], done = at + minutes * interval '1 minute';
    insert into runs (day, id, kind, status, user_id, city_id, company_ids, stop_count, done_count, started_at, ended_at, created_at, updated_at)
      select min(at)::date, run, 'live', 'completed', min(driver), min(city_id), array_agg(company_id), 8, 8, min(at), max(done), min(at), max(done) from plan group by run;
    insert into clock_periods (user_id, started_at, ended_at) select driver, min(at), max(done) from plan group by driver;
    insert into orders (id, created_at, updated_at, number, external_id, reference, tracking_key, status, status_at, live, company_id, place_id, city_id,
        user_id, run_id, assign_policy, dispatcher_policy, located, job_at, day, deadline_at, ended_at, distance, price_for_company, price_for_driver, currency, money_facts)
      select n, at, done, 'H' || n, 'H' || n, 'PO-' || n, md5(n::text), 'delivery_done', done, false, company_id, site, city_id,
        driver, run, 'auto', 'multi', true, at, '${day}', at + interval '1 hour', done, minutes * 60, 600, 350, 'GBP',
        '${JSON.stringify(DELIVERED)}'::jsonb || jsonb_build_object('attempts', jsonb_build_array(jsonb_build_object(
          'driver_id', driver, 'day', '${day}', 'plan_pay', null, 'failed_attempt_percent', 100, 'outcome', 'delivered', 'has_arrived', true)))
      from plan;
    insert into jobs (id, order_id, kind, main, status, user_id, first_name, last_name, phone, address_line_1, postal_code, location, service_seconds, attempts, done_at)
      select 2 * n - 1 + leg, n, (array['pickup', 'delivery'])[leg + 1], true, 'done', driver, 'Zoë', 'Customer ' || n, '+447700900123', n || ' Mill Lane', 'NP20 1AA',
        jsonb_build_object('lat', 51.58 + random() / 50, 'lng', -3 + random() / 50), 120, 1, case leg when 0 then at + interval '12 minutes' else done end
      from plan, generate_series(0, 1) as leg;
    insert into stops (run_id, job_id, order_id, sequence, status, closed_at, planned_at)
      select run, id, n, id, 'done', done_at, case kind when 'delivery' then done_at - random() * interval '8 minutes' end from jobs join plan on n = order_id;
    insert into money_lines (order_id, job_id, kind, party, reason, amount, currency, created_at, user_id, day)
      select n, 2 * n, kind, party, 'delivery', amount, 'GBP', at, case kind when 'pay' then driver end, case kind when 'pay' then date '${day}' end from plan, (values ('charge', 'company', 600), ('pay', 'driver', 350)) as line (kind, party, amount);
    insert into invitations (user_id, order_id, status, created_at, expires_at) select driver, n, 'accepted', at, at + interval '45 seconds' from plan;
    insert into order_events (order_id, event_type, order_status, origin, occurred_at, received_at)
      select n, 'status_change', status, 'system', moment, moment from plan, lateral (values ('dispatching', at), ('assigned', at + interval '20 seconds'),
        ('order_arrived', at + interval '20 seconds'), ('pickup_started', at + interval '1 minute'), ('pickup_arrived', at + interval '8 minutes'),
        ('pickup_done', at + interval '12 minutes'), ('delivery_started', at + interval '13 minutes'), ('delivery_arrived', done - interval '2 minutes'),
        ('delivery_done', done)) as step (status, moment) order by n, moment;`;
  await app.db.transaction().execute((db) => sql.raw(script).execute(db));
  await sql`analyze`.execute(app.db);
  const started = performance.now();
  while (await app.db.selectFrom('report_queue').select('id').executeTakeFirst()) await rollUp(app);
  const rollupSeconds = (performance.now() - started) / 1000;

  const sizes = {};
  for (const table of Object.keys({ ...IDS, ...DETAIL_IDS })) {
    await sql.raw(`create table public.first_day_${table} as table ${table}`).execute(app.db);
    if ({ ...IDS, ...DETAIL_IDS }[table].id)
      sizes[table] = (await sql.raw(`select max(id) from ${table}`).execute(app.db)).rows[0].max;
  }
  return { day, count, sizes, rollupSeconds, days: 1 };
}

/** Adds earlier days until there are `days`. With `withDetail`, each order has its log, stops and money lines too. `only` names the tables to fill instead. */
export async function extendHistory(app, history, days, { withDetail = false, only } = {}) {
  const tables = await listTables(app.db);
  await app.db.transaction().execute(async (db) => {
    // Spares the checks of foreign keys, and the triggers that would have every copy counted again.
    await sql`set local session_replication_role = replica`.execute(db);
    for (const [table, ids] of Object.entries({ ...IDS, ...((withDetail || only) && DETAIL_IDS) })) {
      if (only && !only.includes(table)) continue;
      const { types } = tables.find(({ name }) => name === table);
      const copied = ([name, type]) => {
        if (ids[name]) return `${name} + back * ${history.sizes[ids[name]]}`;
        if (type === 'date') return `${name} - back`;
        if (type.startsWith('timestamp')) return `${name} - back * interval '1 day'`;
        return table === 'orders' && ['number', 'external_id'].includes(name)
          ? `'D' || back || ${name}`
          : `"${name}"`;
      };
      for (let back = history.days; back < days; back++) {
        await sql
          .raw(`insert into ${table} ("${Object.keys(types).join('","')}") select ${Object.entries(types).map(copied)}
            from first_day_${table}, (select ${back} as back) as shift`)
          .execute(db);
      }
    }
    for (const table of Object.keys(history.sizes))
      await sql
        .raw(`select setval(pg_get_serial_sequence('${table}', 'id'), ${history.sizes[table] * days})`)
        .execute(db);
  });
  await withoutTimeouts(app.db, (held) => sql`vacuum analyze`.execute(held));
  return { ...history, days, firstDay: addDays(history.day, 1 - days) };
}
