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
export async function standIn(state, answer) {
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
  return standIn({}, ({ path, query, headers }) => {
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
    if (/^(node|undici)/.test(headers['user-agent'])) return reply(403, '<h1>Access blocked</h1>');
    if (query.viewbox && !/^(-?[\d.]+,){3}-?[\d.]+$/.test(query.viewbox))
      return reply(400, { error: { code: 400, message: 'Bounding box parameter needs 4 numbers' } });
    return found.map(({ number, street, postcode, lat, lng }) => ({
      ...{ lat: `${lat}`, lon: `${lng}`, name: number ? '' : street, place_rank: number ? 30 : 26 },
      address: query.addressdetails === '1' ? { house_number: number, road: street, postcode } : undefined,
    }));
  });
}

const picked = (record, names) => Object.fromEntries(names.map((name) => [name, record[name] ?? null]));
const BAMBOO_CONTACT = ['workEmail', 'homeEmail', 'mobilePhone', 'workPhone', 'location'];

/** An employee has all their fields together. The company chooses `directoryFields`, and the key may not see `restricted`. */
export function useBamboo(employees) {
  const directoryFields = ['workEmail', 'mobilePhone', 'location'];
  const state = { employees, key: 'bamboo-key', hasDirectory: true, directoryFields, restricted: [] };

  function directory() {
    if (!state.hasDirectory) return reply(403);
    if (state.employees.length === 0) return reply(404);
    return {
      fields: state.directoryFields.map((id) => ({ id, type: 'text', name: id })),
      employees: state.employees.map((each) => picked(each, ['id', ...state.directoryFields])),
    };
  }

  function one(id, { fields = '' }) {
    const [employee, names] = [state.employees.find((each) => each.id === id), fields.split(',')];
    if (!employee) return reply(404);
    return names.every((name) => BAMBOO_CONTACT.includes(name))
      ? picked(employee, ['id', ...names])
      : reply(406);
  }

  function list({ 'page[after]': after = 0, 'page[limit]': limit = 50 }) {
    if (limit > 100) return reply(400);
    const [total, end] = [state.employees.length, Number(after) + Number(limit)];
    const data = state.employees.slice(Number(after), end).map((each) => ({
      ...picked(each, ['firstName', 'lastName', 'jobTitleName']),
      ...{ employeeId: each.id, status: each.status ?? 'Active', _restrictedFields: state.restricted },
      ...picked({}, state.restricted),
    }));
    return { data, meta: { total, page: { nextCursor: end < total ? `${end}` : null } } };
  }

  return standIn(state, ({ path, query, headers }) => {
    if (headers.authorization !== `Basic ${btoa(`${state.key}:x`)}`)
      return reply(401, '', { 'x-bamboohr-error-message': 'Invalid API key' });
    if (headers.accept !== 'application/json') return '<directory/>';
    if (path === '/api/v1/employees') return list(query);
    if (path === '/api/v1/employees/directory') return directory();
    return one(path.replace('/api/v1/employees/', ''), query);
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
      if (![Employee, OperationalUnit, StartTime, EndTime].every(Number.isInteger) || EndTime <= StartTime)
        return reply(400, { error: { code: 400, message: 'A mandatory field is missing or wrong' } });
      state.Timesheet.push({ Id: state.Timesheet.length + 1, Employee, OperationalUnit, StartTime, EndTime });
      return state.losesReplies ? reply(504) : state.Timesheet.at(-1);
    }
    const [, object] = /^\/api\/v1\/resource\/(Employee|Roster|Timesheet)\/QUERY$/.exec(path) ?? [];
    if (!object) return reply(404, { error: { code: 404, message: 'No such resource' } });
    const isAsked = ([name]) => !name.endsWith('Object') || sent.join?.includes(name);
    return state[object]
      .filter((row) =>
        Object.values(sent.search).every(({ field, type, data }) => COMPARE[type](row[field], data)),
      )
      .sort((a, b) => (sent.sort?.Id === 'asc' ? a.Id - b.Id : b.Id - a.Id))
      .slice(0, Math.min(500, sent.max ?? 500))
      .map((row) => Object.fromEntries(Object.entries(row).filter(isAsked)));
  });
}

export async function useSentry() {
  const sentry = await standIn({}, ({ path, query, body }) => {
    if (path !== '/api/7/envelope/' || query.sentry_key !== 'sentrykey')
      return reply(403, { detail: 'bad project or key' });
    const [{ event_id }, item, event] = body.split('\n').map((line) => JSON.parse(line));
    const isWhole = /^[\da-f]{32}$/.test(event_id) && item?.type === 'event' && event;
    return isWhole ? { id: event_id } : reply(400, { detail: 'invalid event envelope' });
  });
  const events = () => sentry.heard.map(({ body }) => JSON.parse(body.split('\n')[2]));
  return Object.assign(sentry, { dsn: `${sentry.url.replace('//', '//sentrykey@')}/7`, events });
}

/** `sessions` has each start that it took, by its token. With `isSampled`, it records none of them. */
export function useOpenReplay() {
  const state = { sessions: new Map(), isSampled: false };
  const refusal = (status, error) => reply(status, { error });

  function start(isRecording, asked) {
    if (isRecording && !(Number.parseInt(asked.trackerVersion, 10) >= 6))
      return refusal(426, 'please upgrade the tracker version');
    if (asked.projectKey !== 'project') return refusal(404, "project doesn't exist or is not active");
    if (isRecording && state.isSampled) return refusal(403, 'capture rate miss, rate: 10');
    const token = `token-${state.sessions.size}`;
    state.sessions.set(token, { ...asked, isExpired: false, batches: [] });
    if (!isRecording) return { token };
    const ids = { userUUID: 'u', sessionID: '1', projectID: '1' };
    return { token, ...ids, delay: 0, startTimestamp: Date.now(), protocolVersion: 2 };
  }

  return standIn(state, ({ path, headers, body }) => {
    const [, kind, action] = /\/v1\/(web|sdk)\/(start|i|tags)$/.exec(path) ?? [];
    if (!kind) return reply(404);
    if (action === 'start')
      return headers['content-type'].startsWith('application/json')
        ? start(kind === 'web', JSON.parse(body))
        : reply(415, 'unsupported content-type');
    const session = state.sessions.get(headers.authorization?.replace('Bearer ', ''));
    if (!session || session.isExpired) return refusal(401, session ? 'token expired' : 'wrong token format');
    session.batches.push(body);
    return {};
  });
}
