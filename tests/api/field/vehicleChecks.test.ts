import { expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { allRows } from '../../support/allRows.ts';
import { MOBILE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { fleetOf, sendCheck, sendCheckPicture } from '../../support/vehicles.ts';

const server = useServer();
const { addVehicle, addDocument, addShift } = fleetOf(server);

const vehicleOf = async (driver) => (await driver.get(`${MOBILE}/day`)).vehicle;
const read = ({ id }) => server.admin.get(`/vehicles/${id}`);
const checksOf = async ({ id }) =>
  (await server.admin.list('vehicle_checks', { vehicle_id: id })).sort((a, b) => a.id - b.id);
const UNSAFE = { faults: ['brakes'], unsafe: true };

async function driverWithVan(more) {
  const firm = await server.firm();
  const driver = await firm.driver(more);
  return { firm, driver, van: await addVehicle({ user_id: driver.id }) };
}

test('a driver is shown the vehicle of the shift that is about to start, and checks no other', async () => {
  const firm = await server.firm();
  const [driver, van, other] = [await firm.driver(), await addVehicle(), await addVehicle()];
  await addShift(driver, 24, { vehicle_id: other.id });
  expect(await vehicleOf(driver)).toBeNull();
  await addShift(driver, 1, { vehicle_id: van.id });
  expect(await vehicleOf(driver)).toMatchObject({ plate: van.plate, checked_at: null });
  expect((await sendCheck(driver, other, UNSAFE)).status).toBe(404);
  await sendCheck(driver, van, { odometer: 3_000_000_000 });
  expect(await vehicleOf(driver)).toMatchObject({ checked_at: server.now(), odometer: 3_000_000_000 });
});

test('a lower reading is marked and stands, and one that arrives late takes its place by time', async () => {
  const { driver, van } = await driverWithVan();
  for (const odometer of [9000, 5000]) await sendCheck(driver, van, { odometer });
  await sendCheck(driver, van, { odometer: 4000, occurred_at: addMinutes(server.now(), -600) });
  expect((await checksOf(van)).map(({ odometer_fell }) => odometer_fell)).toEqual([false, true, false]);
  expect((await read(van)).odometer).toBe(5000);
});

test('a fault tells managers, and an unsafe one grounds the van and names the work that counts on it', async () => {
  const { firm, driver, van } = await driverWithVan();
  const [colleague, controller] = [await firm.driver(), await firm.staff('controller')];
  const { run_id } = await firm.orderAt('pickup_done', driver);
  await addShift(colleague, 48, { vehicle_id: van.id });
  const told = async (reader) =>
    (await reader.list('notifications', { vehicle_id: van.id })).sort((a, b) => a.id - b.id);

  await sendCheck(driver, van, { faults: ['body'] });
  expect([(await read(van)).off_road, await told(controller)]).toEqual([false, []]);
  const check = { ...UNSAFE, client_id: 'once', note: 'Pedal sinks' };
  await sendCheck(driver, van, check);
  expect(await read(van)).toMatchObject({
    off_road: true,
    off_road_reason: 'Brakes, steering – Pedal sinks',
  });
  const [{ message }] = await told(controller);
  expect(message).toMatch(
    new RegExp(
      `${van.plate}: Brakes.*Routes: .*${run_id} .*Shifts: Thu 14 Jan 10:00 .*${colleague.last_name}`,
    ),
  );

  await server.admin.put(`/vehicles/${van.id}`, { vehicle: { off_road: false } });
  expect((await sendCheck(driver, van, check)).status).toBe(200);
  expect(await read(van)).toMatchObject({ off_road: false, off_road_reason: null });
  expect((await told(server.admin)).map(({ kind }) => kind)).toEqual(['vehicle_fault', 'vehicle_unsafe']);
});

test('a check that waited for a signal counts though the van has gone to another', async () => {
  const { firm, driver, van } = await driverWithVan();
  await vehicleOf(driver);
  await server.admin.put(`/vehicles/${van.id}`, { vehicle: { user_id: (await firm.driver()).id } });
  await sendCheck(driver, van, UNSAFE);
  expect((await read(van)).off_road).toBe(true);
});

test('erasing a driver takes their home, documents, notes and pictures, and leaves what they found', async () => {
  const { driver, van } = await driverWithVan({ first_name: 'Quilla', mobile: '+447700900777' });
  const keyed = (key) => ({ 'idempotency-key': key });
  const user = { home_location: { lat: 51.123456, lng: -3 }, ends_at_home: true };
  await server.admin.put(`/users/${driver.id}`, { user }, keyed('home'));
  const document = { user_id: driver.id, kind: 'licence', reference: 'LIC-SECRET', expires_on: '2027-01-20' };
  await server.admin.post('/documents', { document }, keyed('licence'));
  await server.admin.delete(
    `/documents/${(await addDocument({ user_id: driver.id, reference: 'OLD-SECRET' })).id}`,
  );
  await sendCheck(driver, van, { client_id: 'mine', odometer: 7000, note: 'NOTE-SECRET' });
  await sendCheckPicture(driver, 'mine');
  await server.pass();

  const exported = await server.admin.post('/personal_data/export', { contact: driver.email });
  expect(JSON.stringify(exported)).toMatch(/51.123456.*LIC-SECRET.*NOTE-SECRET/);
  await server.admin.post('/personal_data/erase', { contact: driver.email });
  expect(JSON.stringify(await allRows(server.app.db)).match(/.{80}(51\.123456|-SECRET|Quilla)/gi)).toBeNull();
  expect(await checksOf(van)).toMatchObject([{ odometer: 7000, picture_ids: [] }]);
  expect((await read(van)).user_id).toBeNull();
});

test('a picture is stored once, for its own driver’s check, and expires with the proofs', async () => {
  const { firm, driver, van } = await driverWithVan();
  await sendCheck(driver, van, { client_id: 'shot' });
  const replies = [
    await sendCheckPicture(driver, 'shot'),
    await sendCheckPicture(driver, 'shot'),
    await sendCheckPicture(driver, 'shot', 5),
    await sendCheckPicture(driver, 'shot', 2, 'not a picture'),
    await sendCheckPicture(await firm.driver(), 'shot', 2),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 422, 422, 404]);
  const [{ id, picture_ids }] = await checksOf(van);
  expect(picture_ids).toHaveLength(1);
  const picture = () => server.admin.send('GET', `/vehicle_checks/${id}/pictures/${picture_ids[0]}`);
  expect((await picture()).headers.get('content-type')).toBe('image/png');

  await server.admin.put('/object_settings/global.0.proof_retention_days', { object_setting: { value: 1 } });
  await server.pass(2 * 86_400);
  expect((await picture()).status).toBe(404);
  expect(await checksOf(van)).toHaveLength(1);
});
