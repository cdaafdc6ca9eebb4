import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { whenDone } from './whenDone.ts';

const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };

/**
 * A local server until the test ends. `answer` gives a body, or `reply(status, body, headers)`.
 * Replies pushed on `next` go out first, whatever is asked.
 */
async function standIn(state, answer) {
  const service = Object.assign(state, { heard: [], next: [] });
  const server = createServer(async (request, response) => {
    if (request.method === 'OPTIONS') return response.writeHead(204, CORS).end();
    const { pathname: path, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const bytes = await buffer(request);
    const body = String(request.headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes);
    const call = { path, query: Object.fromEntries(searchParams), headers: request.headers, body };
    service.heard.push(call);
    const given = service.next.shift() ?? answer(call);
    const { status, content, headers } = given?.status ? given : reply(200, given);
    response
      .writeHead(status, { ...CORS, ...headers })
      .end(typeof content === 'string' ? content : JSON.stringify(content));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  whenDone(() => server.close().closeAllConnections());
  return Object.assign(service, { url: `http://127.0.0.1:${server.address().port}` });
}

export const reply = (status, content = '', headers = {}) => ({ status, content, headers });

/** Sets the firm's settings until the test ends. */
export async function setForTest(server, values) {
  const put = (object_settings) =>
    server.admin.put('/object_settings?level=global&owner_id=0', { object_settings });
  await put(values);
  whenDone(() => put(Object.fromEntries(Object.keys(values).map((code) => [code, null]))));
}

/** Speaks both Photon and Nominatim. A place is `{ number, street, postcode, lat, lng }`; with no number it is a street. */
export function useGeocoder(places) {
  return standIn({}, ({ path, query }) => {
    const found = places.filter(({ street }) =>
      query.q.toLowerCase().includes(street.toLowerCase().slice(0, 6)),
    );
    if (path === '/api') {
      const unknown = Object.keys(query).find((name) => !['q', 'limit', 'lat', 'lon'].includes(name));
      if (unknown) return reply(400, { message: `Unknown query parameter '${unknown}'` });
      const features = found.map(({ number, street, postcode, lat, lng }) => ({
        geometry: { type: 'Point', coordinates: [lng, lat] },
        properties: {
          postcode,
          ...(number ? { type: 'house', housenumber: number, street } : { type: 'street', name: street }),
        },
      }));
      return { type: 'FeatureCollection', features };
    }
    if (path !== '/search' || query.format !== 'jsonv2')
      return reply(302, '', { location: '/ui/search.html' });
    return found.map(({ number, street, postcode, lat, lng }) => ({
      ...{ lat: `${lat}`, lon: `${lng}`, name: number ? '' : street, place_rank: number ? 30 : 26 },
      address: { house_number: number, road: street, postcode },
    }));
  });
}

/** An employee has the list's fields and the directory's together. */
export function useBamboo(employees) {
  const state = { employees, key: 'bamboo-key', hasDirectory: true };
  return standIn(state, ({ path, query, headers }) => {
    if (headers.authorization !== `Basic ${btoa(`${state.key}:x`)}`)
      return reply(401, '', { 'x-bamboohr-error-message': 'Invalid API key' });
    if (headers.accept !== 'application/json') return '<directory/>';
    const contactOf = ({ id, workEmail, mobilePhone, location }) => ({
      id,
      workEmail,
      mobilePhone,
      location,
    });
    if (path === '/api/v1/employees/directory') {
      if (!state.hasDirectory) return reply(403);
      return state.employees.length > 0
        ? { fields: [], employees: state.employees.map(contactOf) }
        : reply(404);
    }
    if (path !== '/api/v1/employees')
      return contactOf(state.employees.find(({ id }) => path.endsWith(`/${id}`)));
    const start = Number(query['page[after]'] ?? 0);
    const end = start + Math.min(100, Number(query['page[limit]'] ?? 50));
    const data = state.employees
      .slice(start, end)
      .map(({ id, firstName, lastName, jobTitleName, status = 'Active' }) => ({
        employeeId: id,
        firstName,
        lastName,
        jobTitleName,
        status,
      }));
    return {
      data,
      meta: {
        total: state.employees.length,
        page: { nextCursor: end < state.employees.length ? `${end}` : null },
      },
    };
  });
}

const COMPARE = { gt: (a, b) => a > b, ge: (a, b) => a >= b, lt: (a, b) => a < b };

export function useDeputy(rows) {
  const state = { Employee: [], Roster: [], Timesheet: [], ...rows, token: 'deputy-token' };
  return standIn(state, ({ path, headers, body }) => {
    if (headers.authorization !== `Bearer ${state.token}`)
      return reply(403, { error: { code: 403, message: `No access for ${headers.authorization}` } });
    if (path === '/api/v1/me') return { Name: 'Admin' };
    const sent = JSON.parse(body);
    if (path === '/api/v1/supervise/timesheet/update') {
      if (state.isPayrollClosed)
        return reply(400, { error: { code: 400, message: 'The pay period is closed' } });
      const {
        intEmployeeId: Employee,
        intOpunitId: OperationalUnit,
        intStartTimestamp: StartTime,
        intEndTimestamp: EndTime,
      } = sent;
      state.Timesheet.push({ Id: state.Timesheet.length + 1, Employee, OperationalUnit, StartTime, EndTime });
      return state.losesReplies ? reply(504) : state.Timesheet.at(-1);
    }
    return state[path.split('/')[4]]
      .filter((row) =>
        Object.values(sent.search).every(({ field, type, data }) => COMPARE[type](row[field], data)),
      )
      .sort((a, b) => a.Id - b.Id)
      .slice(0, 500);
  });
}

export async function useSentry() {
  const sentry = await standIn({}, ({ path, query }) =>
    path === '/api/7/envelope/' && query.sentry_key === 'sentrykey'
      ? { id: '1' }
      : reply(403, { detail: 'bad project or key' }),
  );
  const events = () => sentry.heard.map(({ body }) => JSON.parse(body.split('\n')[2]));
  return Object.assign(sentry, { dsn: `${sentry.url.replace('//', '//sentrykey@')}/7`, events });
}

export const useOpenReplay = () =>
  standIn({}, ({ path, body }) => {
    if (!path.endsWith('/start')) return {};
    if (JSON.parse(body).projectKey !== 'project') return reply(404, { error: 'project does not exist' });
    return {
      token: 'session-token',
      userUUID: 'u',
      sessionID: '1',
      projectID: '1',
      delay: 0,
      startTimestamp: Date.now(),
      protocolVersion: 2,
    };
  });
