import { describe, expect, test } from 'vitest';
import { LARGEST_LOGO } from '../../../domain/firm/network.ts';
import { idsOf } from '../../support/client.ts';
import { CENTRE, north } from '../../support/firm.ts';
import { PNG, square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const addArea = (city, centre = CENTRE) =>
  server.admin.post('/service_areas', {
    service_area: { name: 'Middle', city_id: city.id, coordinates: square(centre) },
  });

describe('a company’s logo', () => {
  async function upload({ id }, content, type = 'image/png') {
    const headers = { authorization: `Token token=${server.admin.token}`, 'content-type': type };
    const response = await fetch(`${server.url}/api/v2/companies/${id}/logo`, {
      method: 'PUT',
      headers,
      body: content,
    });
    return { status: response.status, body: await response.json() };
  }

  test('is public once uploaded, with the type of its content, and gone once removed', async () => {
    const { company } = await server.firm();
    expect(company.logo_url).toBeNull();
    const { logo_url } = (await upload(company, PNG, 'text/html')).body;
    const served = await fetch(server.url + logo_url);
    expect(served.headers.get('content-type')).toBe('image/png');
    expect(Buffer.from(await served.arrayBuffer())).toEqual(PNG);

    const large = await upload(company, Buffer.concat([PNG, Buffer.alloc(3 * 1024 * 1024)]));
    expect(large.status).toBe(200);
    expect(large.body.logo_url).not.toBe(logo_url);
    expect((await server.admin.delete(`/companies/${company.id}/logo`)).logo_url).toBeNull();
    expect((await fetch(server.url + logo_url)).status).toBe(404);
  });

  const wide = Buffer.from(PNG);
  wide.writeUInt32BE(50_000, 16);
  test.each([
    ['text', '<script>alert(1)</script>'],
    ['SVG', '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'],
    ['an empty file', ''],
    ['a cut-off header', PNG.subarray(0, 10)],
    ['a picture too wide to show', wide],
  ])('is not replaced by %s', async (_kind, content) => {
    const { company } = await server.firm();
    const { logo_url } = (await upload(company, PNG)).body;
    const { status, body } = await upload(company, content);
    expect([status, Object.keys(body.errors)]).toEqual([422, ['logo']]);
    expect((await fetch(server.url + logo_url)).status).toBe(200);
  });

  test('has a limit of size', async () => {
    const { company } = await server.firm();
    const headers = { authorization: `Token token=${server.admin.token}`, 'content-type': 'image/png' };
    const reply = await server.http.inject({
      method: 'PUT',
      url: `/api/v2/companies/${company.id}/logo`,
      headers,
      payload: Buffer.concat([PNG, Buffer.alloc(LARGEST_LOGO)]),
    });
    expect(reply.statusCode).toBe(413);
  });
});

test('a company’s waypoints are made, attached, changed and detached', async () => {
  const { admin } = server;
  const { city, company } = await server.firm();
  const path = `/companies/${company.id}/way_points`;
  const made = await admin.post(path, { way_point: { name: 'Square', location: CENTRE } });
  expect(made.city_id).toBe(city.id);
  const other = await admin.post('/way_points', { way_point: { name: 'Docks', location: north(500) } });
  await admin.put(`${path}/${other.id}`);
  expect((await admin.put(`${path}/${other.id}`, { way_point: { name: 'Quay' } })).name).toBe('Quay');
  expect((await admin.get(`/companies/${company.id}`)).way_point_ids).toEqual([made.id, other.id]);

  await admin.delete(`${path}/${made.id}`);
  expect(idsOf(await admin.get(path))).toEqual([other.id]);
  expect((await admin.get(`/way_points/${made.id}`)).name).toBe('Square');
  expect((await admin.send('DELETE', `${path}/${made.id}`)).status).toBe(404);
});

describe('order resolutions', () => {
  const add = (fields) =>
    server.admin.post('/order_resolutions', {
      order_resolution: { reason: 'Why', type: 'cancel', ...fields },
    });
  const read = ({ id }) => server.admin.send('GET', `/order_resolutions/${id}`);

  test('are made, changed and deleted through their company, which reaches no others', async () => {
    const { admin } = server;
    const { company } = await server.firm();
    const path = `/companies/${company.id}/order_resolutions`;
    const own = await admin.post(path, { order_resolution: { reason: 'Sold out', type: 'CANCEL' } });
    expect(own).toMatchObject({ type: 'cancel', company_ids: [company.id] });
    await admin.put(`${path}/${own.id}`, { order_resolution: { reason: 'Out of stock' } });
    const common = await add();
    expect(await admin.get(path)).toMatchObject([{ reason: 'Out of stock' }]);
    expect(
      (await admin.send('PUT', `${path}/${common.id}`, { order_resolution: { reason: 'Mine' } })).status,
    ).toBe(404);
    expect((await admin.send('DELETE', `${path}/${common.id}`)).status).toBe(404);
    await admin.delete(`${path}/${own.id}`);
    expect((await read(own)).status).toBe(404);
  });

  test('do not become everyone’s when their company goes', async () => {
    const [{ company }, other] = [await server.firm(), await server.firm()];
    const own = await add({ company_ids: [company.id] });
    const shared = await add({ company_ids: [company.id, other.company.id] });
    await server.admin.delete(`/companies/${company.id}`);
    expect((await read(own)).status).toBe(404);
    expect((await read(shared)).body.company_ids).toEqual([other.company.id]);
  });

  test('have one default for each type and owner', async () => {
    const { company } = await server.firm();
    const all = [
      await add({ default: true }),
      await add({ default: true, type: 'fail' }),
      await add({ default: true, company_ids: [company.id] }),
      await add({ default: true }),
    ];
    expect(await Promise.all(all.map(async (each) => (await read(each)).body.default))).toEqual([
      false,
      true,
      true,
      true,
    ]);
  });
});

test('a company lists the people who were given it', async () => {
  const firm = await server.firm();
  const observer = await firm.staff('observer');
  await (await server.firm()).staff('dispatcher');
  const path = `/companies/${firm.company.id}/users`;
  const holders = await server.admin.get(path);
  expect(holders).toMatchObject([{ email: observer.email, user_type: 'observer' }]);
  await server.admin.delete(`/user_permissions/${holders[0].permission_id}`);
  expect(await server.admin.get(path)).toEqual([]);
});

describe('a site', () => {
  test('has a QR code of its own while that is on, which outlasts being turned off', async () => {
    const { admin } = server;
    const [{ place }, other] = [await server.firm(), await server.firm()];
    const path = `/places/${place.id}`;
    expect((await admin.send('GET', `${path}/qr_code`)).status).toBe(409);
    const on = await admin.get(`${path}/enable_qr_codes`);
    expect(on.qr_codes).toBe(true);
    expect(await admin.get(`${path}/enable_qr_codes`)).toEqual(on);
    const code = await admin.get(`${path}/qr_code`);
    expect(code.svg).toMatch(/^<svg/);
    expect(JSON.stringify(on)).not.toContain(code.text.split(':')[2]);

    await admin.get(`/places/${other.place.id}/enable_qr_codes`);
    expect((await admin.get(`/places/${other.place.id}/qr_code`)).text).not.toBe(code.text);
    expect((await admin.get(`${path}/disable_qr_codes`)).qr_codes).toBe(false);
    await admin.get(`${path}/enable_qr_codes`);
    expect(await admin.get(`${path}/qr_code`)).toEqual(code);
  });

  test('holds new orders as pre-orders once it is a warehouse', async () => {
    const { place, order } = await server.firm({ place: { dispatcher_policy: 'SINGLE' } });
    expect(place.dispatcher_policy).toBe('single');
    expect((await order()).status).not.toBe('queued');
    await server.admin.put(`/places/${place.id}`, { place: { warehouse: true } });
    expect((await order()).status).toBe('queued');
  });

  test('lies in whichever area is drawn around it', async () => {
    const { city, place } = await server.firm();
    const areaOfSite = async () => (await server.admin.get(`/places/${place.id}`)).service_area_id;
    const area = await addArea(city);
    expect(await areaOfSite()).toBe(area.id);
    await server.admin.put(`/service_areas/${area.id}`, {
      service_area: { coordinates: square(north(9000)) },
    });
    expect(await areaOfSite()).toBeNull();
  });
});

test('an area’s admins see that area alone, and hold off its deletion', async () => {
  const { admin } = server;
  const [firm, elsewhere] = [await server.firm(), await server.firm()];
  const area = await addArea(firm.city);
  const manager = await firm.staff('manager');
  const driver = await firm.driver();
  const path = `/service_areas/${area.id}/admins`;
  expect((await admin.send('PUT', path, { user_ids: [manager.id, driver.id] })).status).toBe(422);
  expect(await admin.get(path)).toEqual([]);

  expect(idsOf(await admin.put(path, { user_ids: [manager.id] }))).toEqual([manager.id]);
  expect(idsOf(await manager.list('places'))).toEqual([firm.place.id]);
  for (const outside of [
    `/places/${elsewhere.place.id}/history`,
    `/places/${elsewhere.place.id}/enable_qr_codes`,
    `/companies/${elsewhere.company.id}/users`,
    `/cities/${elsewhere.city.id}/counters`,
  ])
    expect((await manager.send('GET', outside)).status).toBe(404);
  expect((await admin.send('DELETE', `/service_areas/${area.id}`)).status).toBe(409);
  expect((await admin.send('PUT', path, { user_ids: [] })).body).toMatchObject({
    code: 'last_area',
    message: expect.stringContaining(manager.last_name),
  });
  await admin.put(`/service_areas/${(await addArea(elsewhere.city)).id}/admins`, { user_ids: [manager.id] });
  await admin.put(path, { user_ids: [] });
  expect(idsOf(await manager.list('places'))).toEqual([elsewhere.place.id]);
  await admin.delete(`/service_areas/${area.id}`);
});

test('a city counts what is in it', async () => {
  const firm = await server.firm();
  await addArea(firm.city);
  await firm.driver();
  expect(await server.admin.get(`/cities/${firm.city.id}/counters`)).toEqual({
    service_areas: 1,
    way_points: 0,
    companies: 1,
    places: 1,
    users: 1,
    customers: 0,
  });
});
