import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { waybill } from '../../support/cli.ts';
import { RIVERBY } from '../../support/maps.ts';
import { at } from '../../support/osm.ts';
import { startRouter } from '../../support/routers.ts';

const durations = [
  [0, 100, 900, null],
  [900, 0, 100, null],
  [100, 900, 0, null],
  [null, null, null, 0],
];
const problem = {
  vehicles: [{ id: 7, start_index: 0, capacity: [4], costs: { fixed: 5 }, time_window: [1000, 9000] }],
  jobs: [
    { id: 1, location_index: 1, delivery: [2], service: 10 },
    { id: 2, location_index: 3 },
  ],
  shipments: [{ amount: [3], pickup: { id: 1, location_index: 1 }, delivery: { id: 1, location_index: 2 } }],
  matrices: { car: { durations } },
};

async function plan(input, flags = [], env = {}) {
  const text = typeof input === 'string' ? input : JSON.stringify(input);
  const { code, stdout, stderr } = await waybill(
    ['plan', '-', '--iterations', '200', '--threads', '1', ...flags],
    {
      env,
      input: text,
    },
  );
  return { code, stderr, reply: JSON.parse(stdout) };
}

test("plans VROOM's JSON, on an open route and an asymmetric matrix", async () => {
  const { code, reply } = await plan(problem);
  expect(code).toBe(0);
  expect(reply).toMatchObject({
    code: 0,
    summary: { cost: 205, routes: 1, unassigned: 1, duration: 200 },
    unassigned: [{ id: 2, type: 'job', reason: 'unreachable' }],
    routes: [{ vehicle: 7, cost: 205 }],
  });
  expect(reply.routes[0].steps.map(({ type, arrival, load }) => [type, arrival, ...load])).toEqual([
    ['start', 1000, 2],
    ['job', 1100, 0],
    ['pickup', 1110, 3],
    ['delivery', 1210, 0],
  ]);
});

const twoPlaces = [
  [0, 100],
  [100, 0],
];

test('reloads, waits for goods and sets up, with the older amount and matrix', async () => {
  const job = { location_index: 1, amount: [2], setup: 30, service: 5 };
  const { reply } = await plan({
    vehicles: [{ id: 1, start_index: 0, end_index: 0, capacity: [4], max_reloads: 1000 }],
    jobs: [
      { id: 1, ...job, time_windows: [[0, 200]] },
      { id: 2, ...job, time_windows: [[0, 200]] },
      { id: 3, ...job, available_at: 1000 },
    ],
    matrix: twoPlaces,
    options: { g: false },
  });
  expect(reply.summary).toMatchObject({ cost: 400, setup: 60, service: 15, delivery: [6] });
  expect(
    reply.routes[0].steps.map((step) => [
      step.type,
      step.location_index,
      step.arrival,
      step.setup,
      ...step.load,
    ]),
  ).toEqual([
    ['start', 0, 0, 0, 4],
    ['job', 1, 100, 30, 2],
    ['job', 1, 135, 0, 0],
    ['reload', 0, 240, 0, 2],
    ['job', 1, 1100, 30, 0],
    ['end', 0, 1235, 0, 0],
  ]);
});

test("a shipment's priority counts for its pickup and for its delivery", async () => {
  const at = (time) => ({ id: 1, location_index: 1, service: 50, time_windows: [[time, time]] });
  const { reply } = await plan({
    vehicles: [{ id: 1, start_index: 0 }],
    jobs: [{ ...at(100), priority: 15 }],
    shipments: [{ pickup: at(100), delivery: at(150), priority: 10 }],
    matrix: twoPlaces,
  });
  expect(reply).toMatchObject({ summary: { priority: 20 }, unassigned: [{ type: 'job' }] });
});

test('coordinates alone are planned on the estimate, which it says', async () => {
  const { reply, stderr } = await plan({
    vehicles: [{ id: 1, start: [-3, 51.5] }],
    jobs: [{ id: 1, location: [-3, 51.51] }],
  });
  expect(reply.summary).toMatchObject({ distance: 1668, duration: 188 });
  expect(stderr).toContain('estimates');
});

test.each([
  ['vehicles[0].steps: is not supported', { ...problem, vehicles: [{ id: 1, start_index: 0, steps: [] }] }],
  [
    'jobs[0].setup_per_type: is not supported',
    { ...problem, jobs: [{ id: 1, location_index: 1, setup_per_type: {} }] },
  ],
  ['options.c: is not supported', { ...problem, options: { c: true } }],
  ['matrix: cannot be used with matrices', { ...problem, matrix: durations }],
  [
    'jobs[0].amount: cannot be used',
    { ...problem, jobs: [{ id: 1, location_index: 1, amount: [1], pickup: [1] }] },
  ],
  [
    'vehicles[0].max_reloads: needs a start',
    { ...problem, vehicles: [{ id: 1, end_index: 0, max_reloads: 1 }] },
  ],
  ['jobs[0].location_index: 4 is outside', { ...problem, jobs: [{ id: 1, location_index: 4 }] }],
  ['jobs[0].delivery: has length 2', { ...problem, jobs: [{ id: 1, location_index: 1, delivery: [1, 1] }] }],
  [
    'matrices.car.durations: must have 5 rows',
    { ...problem, matrices: { car: { durations: [...durations, []] } } },
  ],
  ['Too many stops: 10003', { ...problem, jobs: Array(10_001).fill({}) }],
  ['not JSON', '{"jobs": ['],
])('refuses with "%s"', async (cause, input) => {
  const { code, reply, stderr } = await plan(input);
  expect([code, reply.code]).toEqual([2, 2]);
  expect(reply.error).toContain(cause);
  expect(stderr).toBe(`error: ${reply.error}\n`);
});

describe('by road', () => {
  const [west, east, far] = [at(-200, -1000), at(200, -1000), at(0, 9000)].map(({ lat, lng }) => [lng, lat]);
  const crossing = (profile, more = []) => ({
    vehicles: [{ id: 1, start: west, profile }],
    jobs: [{ id: 1, location: east }, ...more],
  });
  const metresOf = ({ reply }) => Math.round(reply.summary.distance / 100) * 100;

  function mapFile(content) {
    const folder = mkdtempSync(join(tmpdir(), 'waybill-plan-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'town.osm.pbf'), content);
    return { folder, flags: ['--map', join(folder, 'town.osm.pbf')] };
  }

  test('--map gives each profile its own ways, and leaves nothing behind', async () => {
    const { folder, flags } = mapFile(RIVERBY);
    const byVan = await plan(crossing('van', [{ id: 2, location: far }]), flags, { TMPDIR: folder });
    expect([metresOf(byVan), byVan.stderr, byVan.reply.unassigned]).toMatchObject([
      4400,
      '',
      [{ id: 2, reason: 'unreachable' }],
    ]);
    expect(metresOf(await plan(crossing('foot'), flags))).toBe(400);
    expect(readdirSync(folder)).toEqual(['town.osm.pbf']);
  });

  test.each(['valhalla', 'osrm'])('--router takes %s', async (kind) => {
    expect(metresOf(await plan(crossing('van'), ['--router', (await startRouter(kind)).url]))).toBe(800);
  });

  test('a bad map, a problem with its own matrices, and a dead router each get one clear line', async () => {
    const { flags } = mapFile(RIVERBY.subarray(0, 5000));
    expect(await plan(crossing('van'), flags)).toMatchObject({
      code: 2,
      reply: { error: expect.stringMatching(/town.osm.pbf: .*cut short/) },
    });
    const inParis = {
      vehicles: [{ id: 1, start: [2.35, 48.85] }],
      jobs: [{ id: 1, location: [2.36, 48.86] }],
    };
    expect((await plan(inParis, mapFile(RIVERBY).flags)).reply.error).toMatch(/does not cover latitude 48.8/);
    expect(await plan(problem, flags)).toMatchObject({
      code: 2,
      reply: { error: 'matrices: cannot be used with --map' },
    });
    const router = await startRouter('osrm');
    router.stop();
    const { code, stderr } = await waybill(['plan', '-', '--router', router.url], {
      input: JSON.stringify(crossing('van')),
    });
    expect([code, stderr]).toEqual([1, 'error: The road router gave no usable answer (ECONNREFUSED)\n']);
  });
});
