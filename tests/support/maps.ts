import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, vi } from 'vitest';
import { keeperOf } from '../../server/modules/geo/maps/MapKeeper.ts';
import { CENTRE } from './firm.ts';
import { houseAt, riverby } from './osm.ts';

export const RIVERBY = riverby().bytes({ date: '2026-12-01T00:00:00Z' });
export const AS_FILE = { 'content-type': 'application/octet-stream' };

export const sendMap = (client, city, file = RIVERBY) =>
  client.send('PUT', `/cities/${city.id}/map`, file, AS_FILE);

/** The city's map once it is no longer building. A server whose duties are stepped by hand is stepped meanwhile. */
export function settledMap({ admin, app }, city) {
  return vi.waitFor(
    async () => {
      if (app) await keeperOf(app).keepUp();
      const map = await admin.get(`/cities/${city.id}/map`);
      expect(map.state).not.toBe('building');
      return map;
    },
    { timeout: 60_000, interval: 50 },
  );
}

export async function addMap(server, city, file) {
  await sendMap(server.admin, city, file);
  return settledMap(server, city);
}

/** A firm in Riverby, whose site is in the middle of the west bank, until the test ends. */
export async function firmWithMap(server, { place, ...fields } = {}) {
  const firm = await server.firm({ ...fields, place: { location: houseAt('Mill Lane', 100), ...place } });
  onTestFinished(() => server.admin.delete(`/cities/${firm.city.id}/map`));
  expect(await addMap(server, firm.city)).toMatchObject({ state: 'ready' });
  return firm;
}

const around = (degrees, { lat, lng } = CENTRE) => ({
  type: 'MultiPolygon',
  coordinates: [
    [
      [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
        [-1, -1],
      ].map(([x, y]) => [lng + x * degrees, lat + y * degrees]),
    ],
  ],
});

/** A stand-in for Geofabrik. Set `file`, `md5` or `status` to change what it gives, or `before` to hold a download half way. */
export async function startMapServer() {
  const mirror = { requests: [], file: RIVERBY, md5: null, status: 200, before: null, url: '' };
  const regions = [
    ['land', 'The Whole Land', around(5), 2 ** 31],
    ['land/rivershire', 'Rivershire', around(0.2)],
    ['land/west', 'The West', around(1), 2 ** 27],
    ['land/hillshire', 'Hillshire', around(0.2, { lat: 53, lng: -1 })],
  ];
  const server = createServer(async ({ method, url }, response) => {
    mirror.requests.push(`${method} ${url}`);
    if (mirror.status !== 200) return response.writeHead(mirror.status).end();
    if (url === '/index-v1.json') {
      const features = regions.map(([id, name, geometry]) => ({
        type: 'Feature',
        properties: { id, name, urls: { pbf: `${mirror.url}/${id}-latest.osm.pbf` } },
        geometry,
      }));
      return response.end(
        JSON.stringify({ type: 'FeatureCollection', features: [...features, { properties: {} }] }),
      );
    }
    if (url.includes('-latest'))
      return response.writeHead(302, { location: url.replace('latest', '261230') }).end();
    const { file } = mirror;
    if (url.endsWith('.md5'))
      return response.end(`${mirror.md5 ?? createHash('md5').update(file).digest('hex')}  map.osm.pbf\n`);
    const [, , , bytes = file.length] = regions.find(([id]) => url.startsWith(`/${id}-`));
    response.writeHead(200, { 'content-length': bytes }).write(file.subarray(0, 1000));
    if (method === 'GET') await mirror.before?.(response);
    response.end(file.subarray(1000));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  mirror.url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => server.close().closeAllConnections());
  return mirror;
}
