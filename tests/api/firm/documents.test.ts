import { expect, test } from 'vitest';
import { addDays } from '../../../domain/time/localTime.ts';
import { CENTRE, MOBILE, north } from '../../support/firm.ts';
import { square } from '../../support/samples.ts';
import { useServer } from '../../support/server.ts';
import { fleetOf } from '../../support/vehicles.ts';

const server = useServer();
const { addVehicle, addDocument, today } = fleetOf(server);
const DAY = 86_400;

const warningsOf = async ({ id }, reader = server.admin) =>
  (await reader.list('notifications', { document_id: id })).sort((a, b) => a.id - b.id);
const kindsOf = async (document) => (await warningsOf(document)).map(({ kind }) => kind);

test('a document belongs to one vehicle or one driver', async () => {
  const firm = await server.firm();
  const [vehicle_id, user_id] = [(await addVehicle()).id, (await firm.driver()).id];
  for (const holder of [{}, { vehicle_id, user_id }, { user_id: server.admin.id }])
    await expect(addDocument(holder)).rejects.toThrow('422');
  await expect(addDocument({ vehicle_id, expires_on: '2027-02-30' })).rejects.toThrow('422');
});

test('only those who see its holder are warned, each in their language, and merchants see nothing', async () => {
  const firm = await server.firm();
  const areaAt = async (centre) => {
    const service_area = { name: 'Area', city_id: firm.city.id, coordinates: square(centre) };
    return { service_area_ids: [(await server.admin.post('/service_areas', { service_area })).id] };
  };
  const [here, there] = [await areaAt(CENTRE), await areaAt(north(9000))];
  const [own, other] = [
    await firm.staff('manager', { ...here, language: 'de' }),
    await firm.staff('manager', there),
  ];
  const driver = await firm.driver(here);
  const licence = await addDocument({ user_id: driver.id, kind: 'licence' }, 3);
  const [clerk, controller] = [await firm.staff('dispatcher'), await firm.staff('controller')];
  await server.pass();

  expect((await warningsOf(licence, own))[0].message).toMatch(
    new RegExp(`${driver.last_name}: Führerschein.* 15. Jan`),
  );
  for (const reader of [other, clerk, controller]) expect(await warningsOf(licence, reader)).toEqual([]);
  expect((await other.send('GET', `/documents/${licence.id}`)).status).toBe(404);
  for (const path of ['/vehicles', '/choices/vehicles', '/documents', '/vehicle_checks'])
    expect((await clerk.send('GET', path)).status).toBe(403);
});

test('it lapses at midnight in its own city', async () => {
  const firm = await server.firm({ city: { time_zone: 'Pacific/Kiritimati' } });
  const driver = await firm.driver();
  const { id } = await addDocument({ user_id: driver.id }, 0);
  expect((await server.admin.get(`/documents/${id}`)).state).toBe('lapsed');
  expect((await driver.get(`${MOBILE}/day`)).has_lapsed).toBe(true);
});

test('staff are warned once ahead and once when it lapses, until it is renewed', async () => {
  const van = await addVehicle({ city_id: (await server.firm()).city.id });
  const stateOfVan = async () => (await server.admin.get(`/vehicles/${van.id}`)).documents_state;
  const insurance = await addDocument({ vehicle_id: van.id }, 31);
  const inspection = await addDocument({ vehicle_id: van.id, kind: 'inspection' }, 31);
  await server.pass();
  expect([await kindsOf(insurance), await stateOfVan()]).toEqual([[], 'valid']);
  await server.pass(DAY);
  await server.pass(30 * DAY);
  expect([await kindsOf(insurance), await stateOfVan()]).toEqual([['document_expiring'], 'expiring']);

  await addDocument({ vehicle_id: van.id, kind: 'inspection' }, 365);
  await server.pass(DAY);
  await server.pass(DAY);
  expect(await warningsOf(inspection)).toMatchObject([{ kind: 'document_expiring', read: true }]);
  expect([await kindsOf(insurance), await stateOfVan()]).toEqual([
    ['document_expiring', 'document_lapsed'],
    'lapsed',
  ]);

  await server.admin.put(`/documents/${insurance.id}`, { document: { expires_on: addDays(today(), 50) } });
  expect((await warningsOf(insurance)).map(({ read }) => read)).toEqual([true, true]);
  await server.admin.put('/object_settings/global.0.document_warning_days', {
    object_setting: { value: 50 },
  });
  await server.pass();
  expect((await warningsOf(insurance)).at(-1)).toMatchObject({ kind: 'document_expiring', read: false });
});
