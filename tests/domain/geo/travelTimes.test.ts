import { describe, expect, test } from 'vitest';
import { range } from '../../../domain/collections/lists.ts';
import { resolveSettings } from '../../../domain/settings/index.ts';
import { estimateMatrix } from '../../../server/modules/geo/travel/estimateMatrix.ts';
import { outsideRoads } from '../../../server/modules/geo/travel/outsideRouters.ts';
import { UNREACHABLE } from '../../../server/planning/routes/problem.ts';
import { CENTRE, north } from '../../support/firm.ts';
import { ISLAND, OFF_MAP, roadBetween, startRouter } from '../../support/routers.ts';

const defaults = resolveSettings([]);
const town = (count) =>
  range(1, count).map((n) => ({ lat: (51_500 + n) / 1000, lng: (-3000 + (n % 7)) / 1000 }));
const cells = (points, value) => points.flatMap((a) => points.map((b) => value(a, b)));

test('there is no outside router by default, and the estimate allows for the bends of roads', async () => {
  expect(outsideRoads(defaults, 'car')).toBeNull();
  const { durations, distances } = await estimateMatrix([CENTRE, north(3200)], 32);
  expect([[...durations], [...distances]]).toEqual([
    [0, 540, 540, 0],
    [0, 4800, 4800, 0],
  ]);
});

test.each([
  ['bicycle', 'router_bicycle_url'],
  ['foot', 'router_foot_url'],
])('a %s is never timed by the OSRM server for cars, only by that at %s', async (mode, code) => {
  const { url } = await startRouter('osrm');
  const settings = { ...defaults, travel_source: 'osrm', router_url: url };
  expect(outsideRoads(settings, mode)).toBeNull();
  expect(await outsideRoads({ ...settings, [code]: url }, mode).road(...town(2))).toMatchObject(
    roadBetween(...town(2)),
  );
});

describe.each(['osrm', 'valhalla'])('%s', (travel_source) => {
  async function start() {
    const router = await startRouter(travel_source);
    return {
      router,
      times: outsideRoads({ ...defaults, travel_source, router_url: `${router.url}/` }, 'car'),
    };
  }

  test('a large matrix comes in blocks, and only new points are asked for again', async () => {
    const { router, times } = await start();
    const expectRight = async (points) => {
      const { durations, distances } = await times.matrix(points);
      expect([...durations]).toEqual(cells(points, (a, b) => roadBetween(a, b).seconds));
      expect([...distances]).toEqual(cells(points, (a, b) => roadBetween(a, b).metres));
    };
    await expectRight([...town(120), ...town(3)]);
    router.requests = 0;
    await expectRight(town(110).reverse());
    expect(router.requests).toBe(0);
    await expectRight(town(121).slice(80));
    expect(router.requests).toBe(2);
  });

  test('a point that is cut off or off the map is unreachable, never free, and spoils nothing else', async () => {
    const { router, times } = await start();
    const points = [...town(30), OFF_MAP, ISLAND];
    const isLost = (point) => point === OFF_MAP || point === ISLAND;
    expect([...(await times.matrix(points)).durations]).toEqual(
      cells(points, (a, b) =>
        a !== b && (isLost(a) || isLost(b)) ? UNREACHABLE : roadBetween(a, b).seconds,
      ),
    );
    expect(router.requests).toBeLessThan(50);
    expect([await times.road(CENTRE, OFF_MAP), await times.road(CENTRE, ISLAND)]).toEqual([null, null]);
    expect(await times.shape([CENTRE, ISLAND])).toEqual({ points: [CENTRE, ISLAND], estimated: true });
  });

  test('legs that are learnt are known at once, and are not asked for again', async () => {
    const { router, times } = await start();
    const points = town(30);
    const rows = points.map((from) => ({ from, to: [...points, OFF_MAP] }));
    await times.learn(rows, 30_000);
    for (const { from, to } of rows)
      expect(to.map((each) => times.knownLeg(from, each))).toEqual([
        ...points.map((each) => roadBetween(from, each)),
        null,
      ]);
    router.requests = 0;
    await times.learn(rows, 30_000);
    expect(router.requests).toBe(0);
  });

  test('a leg and its shape take one request', async () => {
    const { router, times } = await start();
    const [a, b] = town(2);
    expect(await times.road(a, b)).toMatchObject(roadBetween(a, b));
    const shape = await times.shape([a, b]);
    expect(shape.estimated).toBe(false);
    expect(shape.points).toContainEqual({ lat: a.lat, lng: b.lng });
    expect(router.requests).toBe(1);
  });

  test.each(
    [
      [500, 'oops'],
      [200, '<html>'],
      [200, { code: 'Ok', durations: [[1]] }],
      [400, { code: 'TooBig' }],
      null,
    ].map((reply) => [reply]),
  )('a router that answers %j is a named error', async (reply) => {
    const { router, times } = await start();
    router.reply = reply;
    if (!reply) router.stop();
    await expect(times.matrix(town(3))).rejects.toMatchObject({ status: 503, code: 'router_down' });
    await expect(times.road(...town(2))).rejects.toMatchObject({ code: 'router_down' });
  });

  test('fetching a matrix can be cancelled', async () => {
    const { router, times } = await start();
    const cancel = new AbortController();
    router.before = () => cancel.abort();
    await expect(times.matrix(town(300), { signal: cancel.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
    expect(router.requests).toBeLessThan(5);
  });
});

test.each(['radius', 'route'])(
  'an address that Valhalla’s table misses is found by its %s',
  async (foundBy) => {
    const router = await startRouter('valhalla');
    const points = town(20);
    router.misses = { point: points[7], foundBy };
    const times = outsideRoads({ ...defaults, travel_source: 'valhalla', router_url: router.url }, 'car');
    expect([...(await times.matrix(points)).durations]).toEqual(
      cells(points, (a, b) => roadBetween(a, b).seconds),
    );
  },
);
