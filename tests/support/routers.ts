import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import codec from '@googlemaps/polyline-codec';
import { onTestFinished } from 'vitest';
import { metresBetween } from '../../domain/geo/points.ts';

export const OFF_MAP = { lat: 10, lng: 10 };
export const ISLAND = { lat: 51.4, lng: -3.1 };

const isOffMap = (point) => point.lat < 50;
const isCutOff = (a, b) => (a.lat === ISLAND.lat) !== (b.lat === ISLAND.lat);

/** The stand-ins' world: roads are twice the straight line, at 5 m/s northward and 10 m/s otherwise. */
export function roadBetween(a, b) {
  const metres = Math.round(2 * metresBetween(a, b));
  return { metres, seconds: Math.round(metres / (b.lat > a.lat ? 5 : 10)) };
}

const lineBetween = (a, b) => codec.encode([a, { lat: a.lat, lng: b.lng }, b], 6);

const OSRM_OPTIONS = {
  route: ['generate_hints', 'radiuses', 'overview', 'geometries', 'steps', 'alternatives'],
  table: ['generate_hints', 'radiuses', 'sources', 'destinations', 'annotations'],
};

/** OSRM snaps a point to a road however far off, gives null for no route, and takes 100 × 100 cells. */
function osrm(url) {
  if (!url.pathname.includes('/v1/')) return [400, { code: 'InvalidUrl' }];
  const [, service, , , coordinates] = url.pathname.split('/');
  if (!OSRM_OPTIONS[service]) return [400, { code: 'InvalidService' }];
  if ([...url.searchParams.keys()].some((name) => !OSRM_OPTIONS[service].includes(name)))
    return [400, { code: 'InvalidQuery' }];
  const points = coordinates
    .split(';')
    .map((pair) => ({ lng: Number(pair.split(',')[0]), lat: Number(pair.split(',')[1]) }));
  const waypoints = (list) => list.map((point) => ({ distance: isOffMap(point) ? 4e6 : 3 }));
  if (service === 'route') {
    if (isCutOff(...points)) return [400, { code: 'NoRoute' }];
    const { seconds: duration, metres: distance } = roadBetween(...points);
    const geometry = url.searchParams.get('geometries') === 'polyline6' ? lineBetween(...points) : null;
    return [200, { code: 'Ok', waypoints: waypoints(points), routes: [{ duration, distance, geometry }] }];
  }
  const [sources, targets] = ['sources', 'destinations'].map((name) =>
    url.searchParams
      .get(name)
      .split(';')
      .map((index) => points[index]),
  );
  if (sources.length * targets.length > 100 ** 2) return [400, { code: 'TooBig' }];
  const grid = (what) =>
    sources.map((a) => targets.map((b) => (isCutOff(a, b) ? null : roadBetween(a, b)[what])));
  const distances = url.searchParams.get('annotations')?.includes('distance') ? grid('metres') : undefined;
  return [
    200,
    {
      code: 'Ok',
      durations: grid('seconds'),
      distances,
      sources: waypoints(sources),
      destinations: waypoints(targets),
    },
  ];
}

/** Valhalla refuses a whole request for one point off its map, speaks in kilometres, and takes 2,500 cells. */
function valhalla(url, body, misses) {
  const [sources, targets, ends] = [body.sources, body.targets, body.locations].map((list = []) =>
    list.map(({ lat, lon }) => ({ lat, lng: lon })),
  );
  if ([...sources, ...targets, ...ends].some(isOffMap))
    return [400, { error: 'No suitable edges near location' }];
  if (url.pathname === '/route') {
    if (isCutOff(...ends)) return [400, { error: 'No path could be found for input' }];
    const { seconds, metres } = roadBetween(...ends);
    return [
      200,
      {
        trip: { summary: { time: seconds, length: metres / 1000 }, legs: [{ shape: lineBetween(...ends) }] },
      },
    ];
  }
  if (sources.length * targets.length > 2500) return [400, { error: 'Exceeded max locations' }];
  const loosely = [...body.sources, ...body.targets].some(({ radius }) => radius);
  const isMissed = (point) => point.lat === misses?.point.lat && !(misses.foundBy === 'radius' && loosely);
  const cell = (a, b) =>
    isCutOff(a, b) || isMissed(a) || isMissed(b)
      ? { time: null, distance: null }
      : { time: roadBetween(a, b).seconds, distance: roadBetween(a, b).metres / 1000 };
  return [200, { sources_to_targets: sources.map((a) => targets.map((b) => cell(a, b))) }];
}

/** A stand-in router for one test. Set `reply` to make it misbehave, `before` to hold its answers back, or `misses` to leave a point out of Valhalla's tables. */
export async function startRouter(kind) {
  const router = { requests: 0, reply: null, before: null, url: '', stop: null };
  const server = createServer(async (request, response) => {
    router.requests++;
    const body = JSON.parse((await text(request)) || '{}');
    await router.before?.();
    const [status, answer] =
      router.reply ?? { osrm, valhalla }[kind](new URL(request.url, router.url), body, router.misses);
    response.writeHead(status).end(typeof answer === 'string' ? answer : JSON.stringify(answer));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  router.url = `http://127.0.0.1:${server.address().port}`;
  router.stop = () => server.close().closeAllConnections();
  onTestFinished(router.stop);
  return router;
}
