import { beforeAll, describe, expect, test } from 'vitest';
import { can, ROLES } from '../../../domain/access/policy.ts';
import { schema } from '../../../server/graphql/schema.ts';
import { MOBILE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const people = {};
let firm;

beforeAll(async () => {
  if (!server.admin) return;
  firm = await server.firm();
  for (const role of ROLES) people[role] = await (role === 'driver' ? firm.driver() : firm.staff(role));
});

const NO_SUCH_ID = '2000000000';
const routes = () => server.http.accessRules.filter(({ method }) => method !== 'HEAD');
const tryRoute = (client, { method, url }) =>
  client.send(method, url.replace(/:\w+|\*/g, NO_SUCH_ID), method === 'GET' ? undefined : {});

describe('every route', () => {
  test('that needs no session is one of these', () => {
    const open = routes().filter(({ access, url }) => access === 'public' && url.startsWith('/api/'));
    const meant =
      /^\/api\/(v2\/(book$|book\/|booked\/|config|brand\/logo|terms|user_sessions|track\/|map|stripe\/webhook|shop_webhooks|companies\/:id\/logo)|mobile\/v1\/(sessions|osmand))/;
    expect(open.map(({ url }) => url).filter((url) => !meant.test(url))).toEqual([]);
  });

  test('otherwise refuses a caller with no session, and names a rule that some role passes', async () => {
    for (const route of routes().filter(({ access }) => access !== 'public')) {
      expect((await tryRoute(server.anonymous, route)).status, route.url).toBe(401);
      expect(
        ROLES.some((role) => can(role, route.access.subject, route.access.action)),
        route.url,
      ).toBe(true);
    }
  });

  test.each(ROLES)('answers a %s as the policy says, and never with 500', async (role) => {
    const guarded = routes().filter(
      ({ access, url }) => access !== 'public' && url !== '/api/v2/user_sessions/any',
    );
    expect(guarded.length).toBeGreaterThan(100);
    for (const route of guarded) {
      const { status } = await tryRoute(people[role], route);
      const isAllowed = can(role, route.access.subject, route.access.action);
      expect([status === 403, status >= 500], `${route.method} ${route.url}`).toEqual([!isAllowed, false]);
    }
  });

  test('with no rule, or no reply shape, stops the server from starting', async () => {
    const { buildHttp } = await import('../../../server/http/buildHttp.ts');
    const http = await buildHttp(server.app, import.meta.dirname);
    expect(() => http.get('/forgotten', () => 'open to all')).toThrow('has no access rule');
    expect(() => http.get('/vague', { config: { access: 'public' } }, () => ({}))).toThrow(
      'has no reply shape',
    );
    await http.close();
  });
});

describe('every GraphQL field', () => {
  const selection = (field) =>
    /^(String|Int|Boolean|JSON)$/.test(String(field.type).replace(/\W/g, '')) ? '' : '{ __typename }';
  const fieldsOf = (type) => Object.values(type.getFields());

  test.each(ROLES)('answers a %s as the policy says', async (role) => {
    const person = people[role];
    const isAllowed = ({ extensions: { access } }) => can(role, access.subject, access.action);
    for (const field of fieldsOf(schema.getQueryType())) {
      const args = field.name === 'permissions' ? `(where: {user_id: ${person.id}})` : '';
      const { errors } = await person.post('/graphql', {
        query: `{ ${field.name}${args} ${selection(field)} }`,
      });
      expect(errors?.[0].message, field.name).toBe(isAllowed(field) ? undefined : 'forbidden');
    }
    for (const field of fieldsOf(schema.getSubscriptionType())) {
      const heard = await server.subscribe(
        person.token,
        `subscription { ${field.name} ${selection(field)} }`,
      );
      await expect
        .poll(() => heard.errors.flat()[0]?.message, { message: field.name })
        .toBe(isAllowed(field) ? undefined : 'forbidden');
    }
  });

  test('needs a session, over HTTP and over a socket', async () => {
    expect(await server.anonymous.post('/graphql', { query: '{ __typename }' })).toEqual({
      errors: [{ message: 'unauthenticated' }],
    });
    expect((await server.subscribe('stale', 'subscription { tables_changed }')).closedWith).toBe(4403);
  });

  test('refuses an operation past its limits', async () => {
    const query = `{ ${Array.from({ length: 11 }, (_, index) => `a${index}: live_orders { id }`).join(' ')} }`;
    expect((await server.admin.post('/graphql', { query })).errors[0].message).toContain('aliases');
  });
});

describe('what each role may open', () => {
  const PATHS = [
    'orders',
    'runs',
    'notifications',
    'way_points',
    'cities',
    'companies',
    'places',
    'customers',
    'users',
    'shifts',
    'order_resolutions',
    'object_settings',
    'market_sectors',
  ];

  test.each([
    ['admin', PATHS],
    ['manager', PATHS.slice(0, -1)],
    ['controller', ['orders', 'runs', 'notifications', 'way_points']],
    ['observer', ['orders', 'runs']],
    ['dispatcher', ['orders', 'notifications']],
    ['driver', []],
  ])('%s', async (role, expected) => {
    const open = [];
    for (const path of PATHS)
      if ((await people[role].send('GET', `/${path}`)).status !== 403) open.push(path);
    expect(open).toEqual(expected);
  });

  test('a merchant’s roles hear only of their own orders, and never of a driver’s pay', async () => {
    const query = 'subscription { orders_changed { id price_for_driver } }';
    const heard = await server.subscribe(people.dispatcher.token, query);
    await (await server.firm()).order({ assign_policy: 'manual' });
    const own = await firm.order({ assign_policy: 'manual' });
    await expect
      .poll(() => heard.messages.flatMap((each) => each.orders_changed))
      .toEqual([{ id: own.id, price_for_driver: null }]);
    for (const role of ['observer', 'dispatcher'])
      expect((await people[role].get(`/orders/${own.id}`)).price_for_driver).toBeNull();
  });

  test('a driver reaches no order but their own', async () => {
    const order = await firm.orderAt('order_arrived', await firm.driver());
    expect((await people.driver.report(order, { order_status: 'pickup_started' })).status).toBe(404);
    expect(await people.driver.get(`${MOBILE}/orders`)).toEqual([]);
  });
});

test('OpenAPI describes every API route, with a page to read it, and the GraphQL schema is served', async () => {
  const { paths } = await server.anonymous.get('/api/openapi.json');
  for (const { method, url } of routes().filter(({ url }) => /^\/api\/(v2|mobile)/.test(url))) {
    expect(paths[url.replace(/:(\w+)/g, '{$1}')]?.[method.toLowerCase()], url).toBeDefined();
  }
  const { schema: body } = paths['/api/v2/companies'].post.requestBody.content['application/json'];
  expect(body.properties.company.required).toContain('name');
  expect(await server.anonymous.get('/api/docs')).toContain('Waybill API');
  expect(await server.anonymous.get('/api/schema.graphql')).toContain('orders_changed: [Order!]!');
});
