import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LARGEST_MAP_BYTES } from '../../../domain/geo/maps.ts';
import { keeperOf } from '../../../server/modules/geo/maps/MapKeeper.ts';
import { north } from '../../support/firm.ts';
import {
  AS_FILE,
  addMap,
  firmWithMap,
  RIVERBY,
  sendMap,
  settledMap,
  startMapServer,
} from '../../support/maps.ts';
import { at, houseAt, OsmFile, riverby } from '../../support/osm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const typed = (address_line_1) => ({
  address_line_1,
  postal_code: null,
  location: null,
  assign_policy: 'manual',
});
const mapOf = ({ id }) => server.admin.get(`/cities/${id}/map`);
const cache = () => join(server.app.location.dataDir, 'maps');
const partsOf = ({ id }) =>
  server.app.db
    .selectFrom('map_parts')
    .innerJoin('maps', 'maps.id', 'map_id')
    .select('part')
    .where('city_id', '=', id)
    .execute();

async function newFirm() {
  const firm = await server.firm();
  onTestFinished(() => server.admin.delete(`/cities/${firm.city.id}/map`));
  return firm;
}

/** An upload of which only the start has been sent. */
function beginUpload(city, bytes = RIVERBY.length) {
  const headers = { ...AS_FILE, authorization: `Bearer ${server.admin.token}`, 'content-length': bytes };
  const upload = request(`${server.url}/api/v2/cities/${city.id}/map`, { method: 'PUT', headers }).on(
    'error',
    () => {},
  );
  upload.write(RIVERBY.subarray(0, 1000));
  onTestFinished(() => void upload.destroy());
  return upload;
}

async function replyTo(upload) {
  const [reply] = await once(upload, 'response');
  return { status: reply.statusCode, ...JSON.parse(Buffer.concat(await reply.toArray())) };
}

const untilStage = (city, stage) =>
  vi.waitFor(async () => expect((await mapOf(city)).stage).toBe(stage), 10_000);

test('an uploaded map is built in the background, and then places the orders that waited', async () => {
  const firm = await newFirm();
  expect(await mapOf(firm.city)).toMatchObject({ state: 'none', addresses: 0, error: null, in_use: null });
  const waiting = await firm.order(typed('12 Ferry Road'));
  await server.pass();
  expect(waiting.location).toBeNull();

  expect(await sendMap(server.admin, firm.city)).toMatchObject({ status: 202, body: { state: 'building' } });
  const map = await settledMap(server, firm.city);
  expect(map).toMatchObject({ state: 'ready', progress: 1, addresses: 1910, error: null, has_router: true });
  expect(map.in_use).toMatchObject({
    data_at: '2026-12-01T00:00:00.000Z',
    streets: 11,
    region: null,
    bytes: RIVERBY.length,
  });
  expect(map.in_use.coverage).toEqual({
    south: at(0, -1000).lat,
    north: at(0, 1000).lat,
    west: at(-1000, 0).lng,
    east: at(1000, 0).lng,
  });
  await vi.waitFor(async () => {
    await server.pass();
    expect(await server.admin.get(`/orders/${waiting.id}`)).toMatchObject({
      location: houseAt('Ferry Road', 12),
      distance_estimated: false,
    });
  });
});

test('it tells an import where the town begins in an address with no commas', async () => {
  const { place, company } = await firmWithMap(server);
  const file = Buffer.from('address,email\n12 Ferry Road Riverby,ann@example.com\n');
  await server.admin.post(`/orders/import?place_id=${place.id}`, file, { 'content-type': 'text/csv' });
  expect(await server.admin.list('orders', { company_id: company.id })).toMatchObject([
    { address_line_1: '12 Ferry Road', address_line_2: 'Riverby', located: true },
  ]);
});

test('a bad file gives its cause, and the map in use goes on working', async () => {
  const firm = await firmWithMap(server);
  const elsewhere = new OsmFile();
  elsewhere.way([north(9000), north(9100)], { highway: 'residential' });
  const flipped = Buffer.from(RIVERBY).fill(7, 3000, 3040);
  for (const [file, cause] of [
    [Buffer.alloc(0), /not an \.osm\.pbf/],
    [Buffer.from('<?xml version="1.0"?><osm/>'), /not an \.osm\.pbf/],
    [gzipSync(RIVERBY), /not an \.osm\.pbf/],
    [RIVERBY.subarray(0, RIVERBY.length - 50), /damaged or cut short, 9\d%/],
    [flipped, /damaged or cut short, \d%/],
    [riverby().bytes({ kinds: ['nodes'] }), /has no roads/],
    [riverby().bytes({ kinds: ['ways', 'nodes'] }), /usual order/],
    [riverby().bytes({ needs: ['HistoricalInformation'] }), /whole history/],
    [elsewhere.bytes(), /does not cover this city/],
  ]) {
    expect(await addMap(server, firm.city, file)).toMatchObject({
      state: 'failed',
      error: expect.stringMatching(cause),
      addresses: 1910,
    });
    expect(await partsOf(firm.city)).toHaveLength(1);
  }
  expect(await firm.order(typed('7 Kiln Drive'))).toMatchObject({
    location: houseAt('Kiln Drive', 7),
    distance_estimated: false,
  });
  const inGerman = await server.admin.get(`/cities/${firm.city.id}/map`, undefined, {
    'accept-language': 'de',
  });
  expect(inGerman.error).toMatch(/deckt diese Stadt nicht ab/);
  expect(await server.admin.post(`/cities/${firm.city.id}/map/cancel`)).toMatchObject({
    state: 'ready',
    error: null,
  });
});

test('a new map takes the old one’s place only when it is ready, and a cancelled one never does', async () => {
  const firm = await firmWithMap(server);
  const grown = riverby();
  grown.house(at(1100, 0), 'New Row', '1');
  const isFound = async () => (await firm.order(typed('1 New Row'))).location !== null;

  await sendMap(server.admin, firm.city, grown.bytes());
  expect(await mapOf(firm.city)).toMatchObject({ state: 'building', addresses: 1910 });
  expect(await server.admin.post(`/cities/${firm.city.id}/map/cancel`)).toMatchObject({
    state: 'ready',
    addresses: 1910,
  });
  expect(await isFound()).toBe(false);

  await sendMap(server.admin, firm.city, RIVERBY);
  expect(await addMap(server, firm.city, grown.bytes({ isRaw: true }))).toMatchObject({
    state: 'ready',
    addresses: 1911,
  });
  expect(await isFound()).toBe(true);
  await server.pass();
  expect([readdirSync(cache()).length, (await partsOf(firm.city)).length]).toEqual([1, 1]);

  expect(await server.admin.delete(`/cities/${firm.city.id}/map`)).toMatchObject({ state: 'none' });
  expect(await isFound()).toBe(false);
  expect([readdirSync(cache()), await partsOf(firm.city)]).toEqual([[], []]);
});

describe('an upload under way', () => {
  test('can be cancelled', async () => {
    const { city } = await newFirm();
    const reply = replyTo(beginUpload(city));
    await untilStage(city, 'uploading');
    expect(await server.admin.post(`/cities/${city.id}/map/cancel`)).toMatchObject({ state: 'none' });
    expect(await reply).toMatchObject({ status: 409, code: 'map_cancelled' });
  });

  test('says so if its connection is lost', async () => {
    const { city } = await newFirm();
    const upload = beginUpload(city);
    await untilStage(city, 'uploading');
    upload.destroy();
    expect(await settledMap(server, city)).toMatchObject({
      state: 'failed',
      error: expect.stringMatching(/connection was lost/),
    });
  });

  test('says so if its server died', async () => {
    const { city } = await newFirm();
    const row = {
      city_id: city.id,
      centre: city.location,
      country: 'GB',
      state: 'arriving',
      created_at: server.now(),
    };
    await server.app.db
      .insertInto('maps')
      .values({ ...row, heard_at: '2020-01-01T00:00:00Z' })
      .execute();
    expect(await settledMap(server, city)).toMatchObject({
      state: 'failed',
      error: expect.stringMatching(/was restarted/),
    });
  });

  test('is refused at once above the limit, and leaves the map as it was', async () => {
    const { city } = await newFirm();
    const reply = await replyTo(beginUpload(city, LARGEST_MAP_BYTES + 1));
    expect(reply).toMatchObject({
      status: 413,
      message: expect.stringMatching(/up to 600 MB.*smaller region/),
    });
    expect((await mapOf(city)).state).toBe('none');
  });
});

describe('downloads', () => {
  async function withMirror() {
    const mirror = await startMapServer();
    const save = (map_server_url) =>
      server.admin.put('/object_settings', { object_settings: { map_server_url } });
    await save(mirror.url);
    onTestFinished(() => save(null));
    const firm = await newFirm();
    const download = (region) =>
      server.admin.send('POST', `/cities/${firm.city.id}/map/download`, { region });
    return { mirror, city: firm.city, download };
  }

  test('nothing is fetched until an admin asks, and the smallest region comes first', async () => {
    const { mirror, city, download } = await withMirror();
    await mapOf(city);
    await server.pass();
    expect(mirror.requests).toEqual([]);
    expect(await server.admin.post(`/cities/${city.id}/map/regions`)).toEqual([
      { id: 'land/rivershire', name: 'Rivershire', bytes: RIVERBY.length, is_too_large: false },
      { id: 'land/west', name: 'The West', bytes: 2 ** 27, is_too_large: false },
      { id: 'land', name: 'The Whole Land', bytes: 2 ** 31, is_too_large: true },
    ]);
    const naming = { status: 413, message: expect.stringMatching(/600 MB.*Rivershire, The West\.$/) };
    expect((await download('land')).body.message).toEqual(naming.message);
    expect(await replyTo(beginUpload(city, 2 ** 30))).toMatchObject(naming);
    expect((await download('land/hillshire')).status).toBe(422);
    expect(mirror.requests.filter((each) => /GET.*pbf/.test(each))).toEqual([]);

    expect((await download('land/rivershire')).status).toBe(202);
    expect((await settledMap(server, city)).in_use.region).toEqual({
      id: 'land/rivershire',
      name: 'Rivershire',
    });
    expect(mirror.requests.filter((each) => each.includes('index'))).toHaveLength(1);
  });

  test('each failure names its cause, and is not tried again', async () => {
    const { mirror, city, download } = await withMirror();
    mirror.status = 503;
    expect((await download('land/rivershire')).body.message).toMatch(
      /map server gave no usable answer \(HTTP 503/,
    );
    mirror.status = 200;
    await server.admin.post(`/cities/${city.id}/map/regions`);
    for (const [fault, cause] of [
      [{ md5: '0'.repeat(32) }, /checksum/],
      [
        { md5: null, before: (response) => new Promise(() => setTimeout(() => response.destroy(), 100)) },
        /no usable answer/,
      ],
      [{ status: 429 }, /HTTP 429/],
    ]) {
      Object.assign(mirror, fault, { requests: [] });
      await download('land/rivershire');
      expect(await settledMap(server, city)).toMatchObject({
        state: 'failed',
        error: expect.stringMatching(cause),
      });
      expect(mirror.requests.filter((each) => each.includes('latest'))).toHaveLength(1);
      expect(await partsOf(city)).toEqual([]);
    }
  });

  test('cancelling one hangs up on the map server', async () => {
    const { mirror, city, download } = await withMirror();
    const closed = new Promise((resolve) => {
      mirror.before = (response) => once(response, 'close').then(resolve);
    });
    await download('land/rivershire');
    await untilStage(city, 'downloading');
    await vi.waitFor(() => expect(mirror.requests.at(-1)).toMatch(/md5/));
    await server.admin.post(`/cities/${city.id}/map/cancel`);
    await closed;
    expect((await mapOf(city)).state).toBe('none');
  });
});

test('a cache that is deleted under a running server is built again, and no price is left on the estimate', async () => {
  const firm = await newFirm();
  await addMap(server, firm.city);
  rmSync(join(server.app.location.dataDir, 'maps'), { recursive: true });
  const order = await firm.order({ location: houseAt('Ferry Road', 100), assign_policy: 'manual' });
  expect(order.distance_estimated).toBe(true);
  await vi.waitFor(async () => {
    await server.pass();
    expect((await server.admin.get(`/orders/${order.id}`)).distance_estimated).toBe(false);
  }, 60_000);
});

test('a manager sees the map, and only an admin changes it', async () => {
  const firm = await newFirm();
  const [manager, controller] = [await firm.staff('manager'), await firm.staff('controller')];
  const path = `/cities/${firm.city.id}/map`;
  expect([(await manager.send('GET', path)).status, (await controller.send('GET', path)).status]).toEqual([
    200, 403,
  ]);
  expect((await sendMap(manager, firm.city)).status).toBe(403);
  for (const [method, more] of [
    ['DELETE', ''],
    ['POST', '/cancel'],
    ['POST', '/regions'],
  ])
    expect((await manager.send(method, path + more)).status).toBe(403);
  expect((await sendMap(server.admin, { id: 999_999 })).status).toBe(404);
});

describe('after a restart', () => {
  const isPlacedByRoad = async (firm) =>
    expect(await firm.order(typed('12 Ferry Road'))).toMatchObject({
      location: houseAt('Ferry Road', 12),
      distance_estimated: false,
    });

  test('a build that was half way is taken up again, and a built map is there from the first request', async () => {
    const firm = await newFirm();
    await sendMap(server.admin, firm.city);
    await server.restart();
    expect(await settledMap(server, firm.city)).toMatchObject({ state: 'ready' });
    await server.restart();
    await isPlacedByRoad(firm);
  });

  test.each([
    ['lost', () => rmSync(cache(), { recursive: true })],
    [
      'damaged',
      () => readdirSync(cache()).map((name) => writeFileSync(join(cache(), name, 'index'), 'junk')),
    ],
  ])('a cache that was %s is made again, and orders priced meanwhile are set right', async (_, spoil) => {
    const firm = await firmWithMap(server);
    await keeperOf(server.app).keepUp();
    spoil();
    await server.restart();
    expect(await mapOf(firm.city)).toMatchObject({ state: 'building', addresses: 1910 });
    const meanwhile = await firm.order({ location: houseAt('Ferry Road', 100), assign_policy: 'manual' });
    expect(meanwhile.distance_estimated).toBe(true);
    await settledMap(server, firm.city);
    await isPlacedByRoad(firm);
    await server.pass();
    expect((await server.admin.get(`/orders/${meanwhile.id}`)).distance).toBeGreaterThan(2300);
  });

  test('an upload that it cut off says so', async () => {
    const { city } = await newFirm();
    beginUpload(city);
    await untilStage(city, 'uploading');
    await server.restart();
    expect(await mapOf(city)).toMatchObject({
      state: 'failed',
      error: expect.stringMatching(/was restarted/),
    });
  });
});
