import { beforeAll, describe, expect, test } from 'vitest';
import { scopesFor } from '../../../domain/access/apiKeys.ts';
import { can } from '../../../domain/access/policy.ts';
import { schema } from '../../../server/graphql/schema.ts';
import { rollUp } from '../../../server/modules/office/reports/rollUp.ts';
import { allRows } from '../../support/allRows.ts';
import { CENTRE, north } from '../../support/firm.ts';
import { describeRoute } from '../../support/scope/requests.ts';
import { addTerritory, addTrade, MARK, tracesIn, withForeignIds } from '../../support/scope/territory.ts';
import { useServer } from '../../support/server.ts';

// One city. The other side has an area and a merchant of its own, and its part of a chain that trades in every area.
const server = useServer();
const NO_SUCH_ID = 2_000_000_000;
/** Nothing is sent to it, as no duty runs. */
const HOOK = 'http://127.0.0.1:9/';
let firm;
let foreign;
let foreignPartOfChain;
let chain;
let document;
let sides = 0;

beforeAll(async () => {
  if (!server.admin) return;
  firm = await server.firm({ company: { name: 'Chain' }, place: { location: north(-50_000) } });
  chain = firm.company;
  await withForeignIds(server.app.db, async () => {
    foreign = await addTerritory(server, firm, MARK, CENTRE, HOOK);
    const trade = { name: `${MARK}chain`, centre: CENTRE, company: chain, driver: foreign.people.driver };
    foreignPartOfChain = await addTrade(server, firm, trade);
    const { id, ...city } = firm.city;
    foreign.ids.cities = (await server.admin.post('/cities', { city: { ...city, name: MARK } })).id;
    const holiday = { name: MARK, day: '2027-06-01', city_id: foreign.ids.cities };
    foreign.ids.holidays = (await server.admin.post('/holidays', { holiday })).id;
    const hours = { city_id: foreign.ids.cities, weekdays: ['mon'] };
    const opening_time = { ...hours, opens: '08:00', closes: '18:00' };
    foreign.ids.opening_times = (await server.admin.post('/opening_times', { opening_time })).id;
    const delivery_slot = { ...hours, starts: '09:00', ends: '12:00', capacity: 5 };
    foreign.ids.delivery_slots = (await server.admin.post('/delivery_slots', { delivery_slot })).id;
    const booking_page = { city_id: foreign.ids.cities, terms: MARK };
    foreign.ids.booking_pages = (await server.admin.post('/booking_pages', { booking_page })).id;
    delete foreignPartOfChain.cities;
    await rollUp(server.app);
  });
  document = await server.admin.get('/api/openapi.json');
}, 120_000);

async function newSide() {
  const centre = north(++sides * 6000);
  const side = await addTerritory(server, firm, `Own${sides}`, centre, HOOK);
  await server.admin.post('/places', { place: { ...firm.place, location: centre } });
  return side;
}

const foreignRows = async () =>
  Object.entries(await allRows(server.app.db)).flatMap(([table, rows]) =>
    rows.map((row) => `${table} ${JSON.stringify(row)}`).filter((row) => tracesIn(row).length > 0),
  );

const routesFor = (role) =>
  server.http.accessRules
    .filter(({ method, access }) => method !== 'HEAD' && access !== 'public')
    .filter(({ method, url, access }) =>
      role === 'key' ? scopesFor(method, url).length > 0 : can(role, access.subject, access.action),
    )
    .map((rule) => describeRoute(rule, document));

/** Gives `send`, which notes in `faults` whatever a reply gives away. */
function watching(caller, faults) {
  return async function send({ method, address, body }) {
    const reply = await caller.send(method, address, body);
    const asked = `${method} ${address} ${JSON.stringify(body) ?? ''}`;
    const traces = tracesIn(JSON.stringify(reply.body), decodeURIComponent(asked));
    if (traces.length > 0) faults.push(`${asked} shows ${traces[0]}`);
    if (reply.status >= 500) faults.push(`${asked} fails`);
    return { ...reply, asked };
  };
}

/** Another's record is answered as one that does not exist, which in a path is 404. */
async function tryForeignIds(route, side, send, faults) {
  for (const slot of route.slots.filter(({ kinds }) => kinds.length > 0)) {
    const missing = await send(route.request(side, slot, slot.kinds[0] === 'barcode' ? 'none' : NO_SUCH_ID));
    const answerOf = ({ status, body }) =>
      JSON.stringify([status, body.code, body.errors, body.results?.[0]?.message]);
    const field = slot.path.findLast((part) => part !== 0);
    const blamed = Object.keys(missing.body.errors ?? {});
    if (blamed.length > 0 && !blamed.some((name) => name.includes(field) || name === slot.path.at(-3)))
      faults.push(`${missing.asked} never gets to its ${field}: ${answerOf(missing)}`);

    for (const id of slot.kinds.flatMap((kind) =>
      [foreign.ids[kind], foreignPartOfChain[kind] ?? []].flat(),
    )) {
      const reply = await send(route.request(side, slot, id));
      if (answerOf(reply) !== answerOf(missing) || (slot.path[0] === 'path' && reply.status !== 404))
        faults.push(`${reply.asked} answers ${answerOf(reply)}, and for a missing one ${answerOf(missing)}`);
    }
  }
}

async function readAll(routes, side, send) {
  const filters = [{ q: MARK.slice(0, 3) }, { id: Object.values(foreign.ids).filter(Number.isInteger) }];
  for (const route of routes.filter(({ method }) => method === 'GET')) {
    const request = route.request(side);
    await send(request);
    for (const filter of route.takesFilter ? filters : [])
      await send({
        ...request,
        address: `${request.address}&filter=${encodeURIComponent(JSON.stringify(filter))}`,
      });
  }
}

const SIGNS_OUT = /sessions|remote_wipe/;

describe.each(['manager', 'controller', 'dispatcher', 'observer', 'driver', 'key'])('a %s', (role) => {
  test('reads, changes and reaches nothing of another area or company, by any route', {
    timeout: 300_000,
  }, async () => {
    const side = await newSide();
    const routes = routesFor(role);
    const faults = [];
    const send = watching(side.people[role], faults);
    const before = await foreignRows();

    await readAll(routes, side, send);
    for (const route of routes) await tryForeignIds(route, side, send, faults);
    // Then all that they may make and do on their own side, and what that lets them see.
    const own = routes.filter(({ url }) => !SIGNS_OUT.test(url));
    for (const route of own.filter(({ method }) => /POST|PUT/.test(method))) await send(route.request(side));
    await readAll(own, side, send);
    for (const route of own.filter(({ method }) => method === 'DELETE')) await send(route.request(side));

    const after = await foreignRows();
    const differing = (rows, others) => rows.filter((row) => !others.includes(row));
    expect([...faults, ...differing(before, after), ...differing(after, before)]).toEqual([]);
    expect((await side.people[role].send('GET', '/me')).status).not.toBe(401);
  });
});

test('a manager of one area changes nothing that holds in other areas too', async () => {
  const side = await newSide();
  const card = await server.admin.post('/rate_cards', { rate_card: { name: 'Town', city_id: firm.city.id } });
  const holiday = await server.admin.post('/holidays', { holiday: { name: 'All', day: '2027-07-01' } });
  const shared = { companies: chain.id, cities: firm.city.id, rate_cards: card.id, holidays: holiday.id };
  const tried = [];
  for (const route of routesFor('manager').filter(
    ({ method, url }) => method !== 'GET' || /api_keys|webhooks/.test(url),
  )) {
    const [slot] = route.slots;
    if (slot?.path[0] !== 'path' || !shared[slot.kinds[0]]) continue;
    const { method, address, body } = route.request(side, slot, shared[slot.kinds[0]]);
    tried.push([method, address, (await side.people.manager.send(method, address, body)).status]);
  }
  for (const owner of [`company.${chain.id}`, `city.${firm.city.id}`]) {
    const change = [
      `/object_settings/${owner}.support_phone`,
      { object_setting: { value: '+441632960100' } },
    ];
    tried.push(['PUT', owner, (await side.people.manager.send('PUT', ...change)).status]);
  }
  expect(tried.length).toBeGreaterThan(20);
  expect(tried.filter(([, , status]) => status !== 404)).toEqual([]);
  expect((await side.people.manager.get(`/companies/${chain.id}`)).name).toBe('Chain');
});

test('no GraphQL field shows a role anything of another area or company', async () => {
  const side = await newSide();
  const inner = (type) => (type.ofType ? inner(type.ofType) : type);
  const everything = ({ type }) =>
    inner(type).getFields
      ? `{ ${Object.values(inner(type).getFields())
          .map((field) => `${field.name} ${everything(field)}`)
          .join(' ')} }`
      : '';
  const ARGUMENTS = { permissions: `(where: {user_id: ${foreign.ids.clerk}})` };
  const operation = (field) =>
    `{ ${field.name}${field.args.length > 0 ? ARGUMENTS[field.name] : ''} ${everything(field)} }`;

  const answers = [];
  const heard = [];
  for (const person of Object.values(side.people)) {
    for (const field of Object.values(schema.getQueryType().getFields()))
      answers.push(await person.post('/graphql', { query: operation(field) }));
    for (const field of Object.values(schema.getSubscriptionType().getFields()))
      heard.push((await server.subscribe(person.token, `subscription ${operation(field)}`)).messages);
  }
  server.tick(5);
  for (const { ids, people, centre } of [foreign, side]) {
    await server.admin.put(`/orders/${ids.orders}`, { order: { note: 'Changed' } });
    await people.driver.moveTo(north(20, centre));
  }
  // Their own side's news comes last.
  await expect.poll(() => JSON.stringify(heard)).toMatch(/Changed.*drivers_moved|drivers_moved.*Changed/);
  expect(JSON.stringify(answers)).not.toMatch(/Syntax Error|Unknown|required/);
  expect(tracesIn(JSON.stringify([answers, heard]))).toEqual([]);
});
