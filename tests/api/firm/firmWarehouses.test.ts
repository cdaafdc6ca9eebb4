import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { connectStore } from '../../../server/db/connectStore.ts';
import { migrate } from '../../../server/db/migrate.ts';
import { idsOf } from '../../support/client.ts';
import { north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { emptyStore } from '../../support/stores.ts';

const server = useServer();
const DOOR = { name: 'Depot', address_line_1: '1 Dock Way', postal_code: 'NP20 2NP', location: north(-900) };
const addDepot = (more) => server.admin.post('/places', { place: { ...DOOR, warehouse: true, ...more } });
const faultsOf = async (method, path, body) =>
  Object.keys((await server.admin.send(method, path, body)).body.errors ?? {});
const addRival = ({ city }) =>
  server.admin.post('/companies', {
    company: { name: 'Florist', city_id: city.id, postal_code: 'NP20 1FX' },
  });

test('a warehouse with no company is the firm’s, in the nearest city or the one named', async () => {
  expect(
    (await server.admin.send('POST', '/places', { place: { ...DOOR, warehouse: true } })).body.code,
  ).toBe('no_city');
  const [far, near] = [await server.firm({ city: { location: north(90_000) } }), await server.firm()];
  const firms = { shared: true, company_id: null, company_name: null };
  expect(await addDepot()).toMatchObject({ ...firms, city_id: near.city.id });
  expect(await addDepot({ city_id: far.city.id })).toMatchObject({ ...firms, city_id: far.city.id });
  expect(await addDepot({ company_id: far.company.id, shared: true })).toMatchObject({
    ...firms,
    city_id: far.city.id,
  });
  expect(await faultsOf('POST', '/places', { place: { ...DOOR, shared: true } })).toEqual(['company_id']);
});

test('it changes hands only to a company that is named, and outlives every company', async () => {
  const { company } = await server.firm();
  const { id } = await addDepot({ company_id: company.id });
  const path = `/places/${id}`;
  expect(await server.admin.put(path, { place: { shared: true } })).toMatchObject({ company_id: null });
  for (const place of [{ shared: false }, { warehouse: false }])
    expect(await faultsOf('PUT', path, { place })).toEqual(['company_id']);
  const given = await server.admin.put(path, { place: { shared: false, company_id: company.id } });
  expect(given).toMatchObject({ shared: false, company_id: company.id });
  await server.admin.put(path, { place: { company_id: null } });
  await server.admin.delete(`/companies/${company.id}`);
  expect(await server.admin.get(path)).toMatchObject({ shared: true, archived_at: null });
});

test('an order or a file for it is the one company’s that its sender could mean, and otherwise must say', async () => {
  const [firm, elsewhere] = [await server.firm(), await server.firm()];
  const depot = await addDepot({ city_id: firm.city.id });
  const { order } = firm.orderBody({ place_id: depot.id });
  expect(await server.admin.post('/orders', { order })).toMatchObject({
    company_id: firm.company.id,
    status: 'queued',
  });

  const rival = await addRival(firm);
  expect(await faultsOf('POST', '/orders', { order })).toEqual(['company_id']);
  expect(await faultsOf('POST', '/orders', { order, company_id: elsewhere.company.id })).toEqual([
    'place_id',
  ]);
  const clerk = await firm.staff('dispatcher', {}, rival);
  expect(await clerk.post('/orders', { order })).toMatchObject({ company_id: rival.id });

  const file = new FormData();
  file.set(
    'file',
    new File(['Name,Phone,Address,Postcode\nAnn Lee,07700 900111,4 Mill Lane,NP20 1AA'], 'day.csv'),
  );
  const path = `/orders/import?place_id=${depot.id}`;
  expect(await faultsOf('POST', path, file)).toEqual(['company_id']);
  expect(await clerk.post(path, file)).toMatchObject({ created: 1 });
  expect(await server.admin.list('orders', { company_id: rival.id })).toHaveLength(2);

  const moved = await server.admin.send('PUT', `/places/${depot.id}`, {
    place: { city_id: elsewhere.city.id },
  });
  expect(moved.body.code).toBe('warehouse_in_use');
});

const SENDERS = {
  order: (firm, place_id) => firm.order({ place_id }),
  'standing order': ({ company }, place_id) =>
    server.admin.post('/standing_orders', {
      standing_order: {
        ...{ ...DOOR, company_id: company.id, place_id, phone: '07700 900111' },
        ...{ weekdays: ['mon'], job_time: '09:00', paused: true },
      },
    }),
  shop: ({ company }, place_id) =>
    server.admin.post(`/companies/${company.id}/shops`, { shop: { kind: 'woocommerce', place_id } }),
};

test.each(Object.keys(SENDERS))('a company’s %s keeps it from a rival, and follows a merge', async (kind) => {
  const firm = await server.firm();
  const rival = await addRival(firm);
  const city_id = firm.city.id;
  const [depot, annex, rivals] = [
    await addDepot({ city_id }),
    await addDepot({ city_id }),
    await addDepot({ company_id: rival.id }),
  ];
  const sender = await SENDERS[kind](firm, depot.id);
  const give = ({ id }, to) =>
    server.admin.send('PUT', `/places/${id}`, { place: { shared: false, company_id: to.id } });
  const merge = ({ id }) =>
    server.admin.send('POST', '/warehouses/merge', {
      original_warehouse_id: depot.id,
      target_warehouse_id: id,
      delete_original: true,
    });
  for (const { body } of [await give(depot, rival), await merge(rivals)])
    expect(body.code).toBe('used_by_other_company');
  expect((await server.admin.send('DELETE', `/places/${depot.id}`)).status).toBe(409);

  expect((await merge(annex)).status).toBe(200);
  expect((await server.admin.get(`/${kind.replace(' ', '_')}s/${sender.id}`)).place_id).toBe(annex.id);
  expect((await give(annex, firm.company)).body.company_id).toBe(firm.company.id);
});

test('a merchant meets no other’s name on it, and sees none of its empty routes', async () => {
  const firm = await server.firm();
  const depot = await addDepot({ company_id: firm.company.id, shared: true });
  await server.admin.post('/runs', { place_id: depot.id });
  const clerk = await firm.staff('dispatcher', {}, await addRival(firm));
  const choices = await clerk.list('choices/places');
  expect(idsOf(choices)).toEqual([depot.id]);
  expect(JSON.stringify(choices)).not.toContain(firm.company.name);
  expect(await (await firm.staff('observer')).list('runs')).toEqual([]);
});

test('warehouses in and beyond a manager’s area change nothing of which companies are theirs', async () => {
  const firm = await server.firm();
  const siteless = await addRival(firm);
  const { lat, lng } = firm.place.location;
  const coordinates = [
    [-1, -1],
    [-1, 1],
    [1, 1],
    [1, -1],
  ].map(([up, across]) => ({ lat: lat + up / 50, lng: lng + across / 50 }));
  const area = await server.admin.post('/service_areas', {
    service_area: { name: 'Centre', city_id: firm.city.id, coordinates },
  });
  for (const location of [north(100), north(9000)]) await addDepot({ city_id: firm.city.id, location });
  const manager = await firm.staff('manager', { service_area_ids: [area.id] });
  expect(idsOf(await manager.list('companies')).sort()).toEqual([firm.company.id, siteless.id].sort());
  expect(await manager.put(`/companies/${firm.company.id}`, { company: { contact: 'Jo' } })).toMatchObject({
    contact: 'Jo',
  });
});

test('an upgrade gives the firm each shared warehouse, and leaves every other place with its company', async () => {
  const { db, close } = await connectStore(await emptyStore('embedded'));
  await sql`drop schema public, reports, scheduler cascade; create schema public`.execute(db);
  await migrate(db, '324_recipients');
  await sql`set session_replication_role = replica;
    insert into places (name, warehouse, shared, company_id, city_id, address_line_1, postal_code, location, created_at, updated_at, search_text)
    select '', warehouse, shared, 1, 1, '', '', '{}', now(), now(), ''
    from unnest(array[true, false]) as warehouse, unnest(array[true, false]) as shared order by 2, 3`.execute(
    db,
  );
  await migrate(db);
  const places = await db.selectFrom('places').select(['shared', 'company_id']).orderBy('id').execute();
  await close();
  const own = { shared: false, company_id: 1 };
  expect(places).toEqual([own, own, own, { shared: true, company_id: null }]);
});
