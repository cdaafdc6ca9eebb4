import { cleanup, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { HttpResponse, http, ws } from 'msw';
import { setupServer } from 'msw/node';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { query } from '../../dataProviders/graphql.ts';
import { call } from '../../dataProviders/http.ts';
import { queryClient } from '../../dataProviders/queryClient.ts';
import { storedSession, storeSession } from '../../dataProviders/session.ts';
import { App } from '../../src/admin/App.tsx';
import { createI18nProvider } from '../../src/admin/i18nProvider.ts';

const EXPIRED = 'Session expired, please log in again';
const ACCOUNT = {
  id: 1,
  first_name: 'Ada',
  last_name: 'Admin',
  user_type: 'admin',
  user_role_cd: 1,
  permissions: [],
};
const SESSION = { ...ACCOUNT, app_token: 'old', app_refresh_token: 'spare' };
const CONFIG = {
  version: '1',
  language: 'en',
  distance_unit: 'miles',
  brand: { name: 'Waybill', colour: '#2b55d4', logo_url: null },
  map: { kind: 'tiles', url: '', attribution: '' },
};

const refused = () => HttpResponse.json({ code: 'unauthenticated', message: EXPIRED }, { status: 401 });
const server = setupServer(
  ws.link(/\/graphql$/).addEventListener('connection', () => {}),
  http.get('/api/v2/config', () => HttpResponse.json(CONFIG)),
  http.get('/api/v2/me', () => HttpResponse.json(ACCOUNT)),
  http.get('/api/v2/terms', () => HttpResponse.json({ text: 'Our terms' })),
  http.post('/api/v2/user_sessions/any/refresh', refused),
  http.post('/graphql', () => HttpResponse.json({ data: { live_orders: [] } })),
  http.get('/api/v2/board/orders', () => HttpResponse.json([])),
  http.get('/api/v2/*', () => HttpResponse.json([], { headers: { 'content-range': 'all */0' } })),
);

// jsdom lays nothing out, and so has no scrolling and no sizes.
globalThis.ResizeObserver = class {
  observe() {}
  disconnect() {}
};
Element.prototype.scrollIntoView = () => {};

beforeAll(() => server.listen({ onUnhandledRequest: 'error' }));
afterAll(() => server.close());
beforeEach(() => storeSession(SESSION));
afterEach(() => {
  cleanup();
  vi.useRealTimers();
  vi.restoreAllMocks();
  server.resetHandlers();
  queryClient.clear();
});

async function open(path) {
  history.replaceState(null, '', path);
  render(<App config={CONFIG} i18nProvider={await createI18nProvider('en')} />);
}
const find = (text) => screen.findByText(text, undefined, { timeout: 20_000 });

/** Runs the waits of the given lengths at once, and lists them. */
function skipWaits(matches) {
  const waits = [];
  const real = setTimeout;
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((run, wait, ...rest) => {
    if (!matches(wait)) return real(run, wait, ...rest);
    waits.push(wait);
    return real(run, 0, ...rest);
  });
  return waits;
}

/** Holds back the three-second wait, and gives the function that ends it. */
function holdNotice() {
  const held = [];
  const real = setTimeout;
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((run, wait, ...rest) =>
    wait === 3000 ? held.push(run) && real(() => {}) : real(run, wait, ...rest),
  );
  return () => held.pop()();
}

describe('a session that has ended', () => {
  const inGraphql = http.post('/graphql', () =>
    HttpResponse.json({ errors: [{ message: 'UnAuthenticated' }] }),
  );

  test.each([
    ['GraphQL says so, in any letter case', inGraphql],
    ['the current user cannot be fetched', http.get('/api/v2/me', refused)],
  ])('is cleared, announced, and left after three seconds when %s', async (_how, handler) => {
    server.use(handler);
    const passThreeSeconds = holdNotice();
    await open('/admin/terms');
    // The shell itself reads nothing by GraphQL.
    if (handler === inGraphql) {
      await screen.findByRole('heading', { level: 1 }, { timeout: 20_000 });
      await query('{ live_drivers { id } }').catch(() => {});
    }
    await find(EXPIRED);
    expect(storedSession()).toBeNull();
    expect(location.pathname).toBe('/admin/terms');
    await vi.waitFor(passThreeSeconds);
    await vi.waitFor(() => expect(location.pathname).toBe('/auth/login'), 20_000);
  });

  test.each(['/auth/login', '/auth/forgot', '/auth/new-password?token=abc'])(
    'raises no message on %s',
    async (path) => {
      server.use(inGraphql, http.get('/api/v2/me', refused));
      await open(path);
      await screen.findByRole('heading', { level: 1 }, { timeout: 20_000 });
      await expect(query('{ live_orders { id } }')).rejects.toThrow();
      await expect(call('GET /me')).rejects.toThrow();
      expect(storedSession()).toBeNull();
      expect(screen.queryByText(EXPIRED)).toBeNull();
      expect(location.pathname + location.search).toBe(path);
    },
  );

  test('is renewed unseen, and only once, while its refresh token holds', async () => {
    const refresh = vi.fn(() => HttpResponse.json({ ...SESSION, app_token: 'new' }));
    server.use(
      http.post('/api/v2/user_sessions/any/refresh', refresh),
      http.get('/api/v2/me', ({ request }) =>
        request.headers.get('authorization') === 'Token token=new' ? HttpResponse.json(ACCOUNT) : refused(),
      ),
    );
    expect(await Promise.all([call('GET /me'), call('GET /me')])).toEqual([ACCOUNT, ACCOUNT]);
    expect(refresh).toHaveBeenCalledOnce();
  });
});

test('a user whose role code has become 0 is sent to sign in', async () => {
  server.use(
    http.get('/api/v2/me', () => HttpResponse.json({ ...ACCOUNT, user_type: 'driver', user_role_cd: 0 })),
  );
  await open('/admin/terms');
  await vi.waitFor(() => expect(location.pathname).toBe('/auth/login'), 20_000);
});

test('a sign-in that fails says so, with its cause', async () => {
  storeSession(null);
  const refusal = { code: 'invalid_login', message: 'Invalid login or password' };
  server.use(http.post('/api/v2/user_sessions', () => HttpResponse.json(refusal, { status: 401 })));
  await open('/auth/login');
  await userEvent.type(await screen.findByLabelText(/^Email/, undefined, { timeout: 20_000 }), 'a@b.co');
  await userEvent.type(screen.getByLabelText(/^Password/), 'x{Enter}');
  expect((await find('Login Error')).parentElement.textContent).toContain(refusal.message);
});

test('a new city starts with the firm’s currency', async () => {
  server.use(
    http.get('/api/v2/object_settings', () => HttpResponse.json([{ code: 'currency', value: 'CHF' }])),
  );
  await open('/admin/cities/create');
  expect(await screen.findByDisplayValue(/CHF/, undefined, { timeout: 20_000 })).toBeTruthy();
});

test.each([
  ['/admin/runs?tab=drivers', /^No drivers assigned to this area/],
  ['/admin/map', /your browser is not compatible with this section/],
])('with no drivers and no canvas, %s says what is missing', async (path, message) => {
  vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockReturnValue(null);
  const backdrop = { companies: [], service_areas: [], way_points: [], rostered_driver_ids: [] };
  server.use(
    http.get('/api/v2/board/ground', () => HttpResponse.json(backdrop)),
    http.post('/graphql', () => HttpResponse.json({ data: { live_drivers: [] } })),
  );
  await open(path);
  expect(await find(message)).toBeTruthy();
});

test.each(['/nowhere', '/admin/nowhere'])('%s is not found', async (path) => {
  await open(path);
  expect((await find('Not found!')).tagName).toBe('H1');
});

test.each([
  ['customers', {}, 'Error deleting customer'],
  ['places', { warehouse: false }, 'Error deleting place'],
  ['places', { warehouse: true }, 'Error on delete warehouse'],
  ['order_resolutions', {}, 'Error deleting order resolution'],
])('deleting from %s %j asks first, and a failure is “%s” with its cause', async (name, fields, message) => {
  server.use(
    http.get(`/api/v2/${name}/7`, () =>
      HttpResponse.json({ id: 7, version: 1, archived_at: null, ...fields }),
    ),
    http.delete(`/api/v2/${name}/7`, () =>
      HttpResponse.json({ code: 'in_use', message: 'Still in use' }, { status: 409 }),
    ),
  );
  await open(`/admin/${name}/7?tab=history`);
  await userEvent.click(await find('Delete'));
  await find('Are you sure?');
  await find('You are going to delete this record');
  await userEvent.click(await find('Confirm'));
  expect(await find(`${message}: Still in use`)).toBeTruthy();
});

describe('retries', () => {
  const read = () => queryClient.fetchQuery({ queryKey: ['thing'], queryFn: () => call('GET /thing') });
  const failing = (status) =>
    vi.fn(() => (status ? HttpResponse.json({}, { status }) : HttpResponse.error()));

  test.each([503, 0])(
    'a REST read that fails with %i is tried five more times, three seconds apart',
    async (status) => {
      const answer = failing(status);
      server.use(http.get('/api/v2/thing', answer));
      const waits = skipWaits((wait) => wait === 3000);
      await expect(read()).rejects.toThrow();
      expect(answer).toHaveBeenCalledTimes(6);
      expect(waits).toHaveLength(5);
    },
  );

  test('a REST read gives its answer once the server is back', async () => {
    server.use(
      http.get('/api/v2/thing', failing(502), { once: true }),
      http.get('/api/v2/thing', () => HttpResponse.json({ id: 1 })),
    );
    skipWaits((wait) => wait === 3000);
    expect(await read()).toEqual({ id: 1 });
  });

  test('a refusal and a write are tried once', async () => {
    const [refusal, write] = [failing(404), failing(503)];
    server.use(http.get('/api/v2/thing', refusal), http.post('/api/v2/thing', write));
    await expect(read()).rejects.toThrow();
    const mutation = queryClient
      .getMutationCache()
      .build(queryClient, { mutationFn: () => call('POST /thing') });
    await expect(mutation.execute()).rejects.toThrow();
    expect([refusal.mock.calls.length, write.mock.calls.length]).toEqual([1, 1]);
  });

  test('a GraphQL query is tried five times with its token, from 300 ms apart, doubling, with jitter', async () => {
    const answer = failing(0);
    server.use(http.post('/graphql', answer));
    vi.spyOn(Math, 'random').mockReturnValue(0.25);
    const waits = skipWaits((wait) => wait % 150 === 0 && wait > 0 && wait <= 2400);
    await expect(query('{ live_orders { id } }')).rejects.toThrow();
    expect(answer.mock.calls.map(([{ request }]) => request.headers.get('authorization'))).toEqual(
      Array(5).fill('Bearer token=old'),
    );
    expect(waits).toEqual([150, 300, 600, 1200]);
  });
});
