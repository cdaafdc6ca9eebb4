import { describe, expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { addDays, localDay } from '../../../domain/time/localTime.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';
import { fleetOf } from '../../support/vehicles.ts';

const server = useServer();
const { addVehicle, addDocument, addShift, today } = fleetOf(server);

const tryVehicle = (vehicle) => server.admin.send('POST', '/vehicles', { vehicle });
const change = ({ id }, vehicle) => server.admin.put(`/vehicles/${id}`, { vehicle });
const assign = (order, driver, more) =>
  server.admin.send('PUT', `/orders/${order.id}`, { order: { user_id: driver.id }, ...more });
const OFF_ROAD = { off_road: true, off_road_reason: 'Clutch' };

async function obstaclesOf(firm, driver, more) {
  const order = await firm.order({ assign_policy: 'manual', ...more });
  const options = await server.admin.get(`/orders/${order.id}/drivers`);
  return options.find(({ id }) => id === driver.id).obstacles;
}

describe('a vehicle', () => {
  test('needs only a plate, which no other in use has, however it is typed', async () => {
    const first = await addVehicle({ plate: 'CX21 ABC' });
    expect(first).toMatchObject({ transport_type: 'van', off_road: false });
    for (const plate of ['cx21abc', ' CX-21 ABC '])
      expect((await tryVehicle({ plate })).body.errors).toEqual({ plate: 'Already in use' });
    await server.admin.delete(`/vehicles/${first.id}`);
    expect((await tryVehicle({ plate: 'cx21abc' })).status).toBe(201);
  });

  test('is the usual one of one driver, in whose city it is', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const { plate, city_id } = await addVehicle({ user_id: driver.id });
    expect(city_id).toBe(firm.city.id);
    expect((await tryVehicle({ plate: 'Second', user_id: driver.id })).body.errors.user_id).toContain(plate);
  });

  test('gives its type to its shifts and their repeats, and is on one at a time', async () => {
    const firm = await server.firm();
    const [ann, bob, van] = [await firm.driver(), await firm.driver(), await addVehicle()];
    await addShift(ann, 1, {
      vehicle_id: van.id,
      transport_type: 'foot',
      break_minutes: 45,
      repeat_weeks: 1,
    });
    await change(van, { transport_type: 'car' });
    const carried = { vehicle_id: van.id, transport_type: 'car', break_minutes: 45 };
    expect(await server.admin.list('shifts', { user_id: ann.id })).toMatchObject([carried, carried]);
    await expect(addShift(bob, 7 * 24 + 2, { vehicle_id: van.id })).rejects.toThrow(van.plate);
    await addShift(bob, 9, { vehicle_id: van.id });
    expect((await server.admin.send('DELETE', `/vehicles/${van.id}`)).body.code).toBe('vehicle_on_shifts');
  });

  test('is deleted only once its shifts have moved, its usual driver’s too, and comes back with its documents', async () => {
    const firm = await server.firm();
    const [ann, bob] = [await firm.driver(), await firm.driver()];
    const [old, spare] = [await addVehicle({ user_id: ann.id }), await addVehicle()];
    await addDocument({ vehicle_id: old.id }, 100);
    await addShift(ann, -20, { vehicle_id: old.id });
    await addShift(ann, 1, { repeat_weeks: 2 });
    const taken = await addShift(bob, 7 * 24 + 1, { vehicle_id: spare.id });
    const move = async (body) =>
      (await server.admin.post(`/vehicles/${old.id}/move_shifts`, body)).results.map(({ ok }) => ok);
    const remove = async () => (await server.admin.send('DELETE', `/vehicles/${old.id}`)).status;

    expect(await move({})).toEqual([false, false, false]);
    expect(await move({ vehicle_id: spare.id, to: addDays(today(), 7) })).toEqual([true, false]);
    expect(await remove()).toBe(409);
    await server.admin.delete(`/shifts/${taken.id}`);
    expect(await move({ vehicle_id: spare.id })).toEqual([true, true]);
    expect(await remove()).toBe(200);
    const plates = (await server.admin.list('shifts', { user_id: ann.id })).map((each) => each.vehicle_plate);
    expect(plates.sort()).toEqual([old.plate, spare.plate, spare.plate, spare.plate].sort());

    await change(spare, { user_id: ann.id });
    expect(await server.admin.put(`/vehicles/${old.id}/restore`)).toMatchObject({ user_id: null });
    expect(await server.admin.list('documents', { vehicle_id: old.id })).toHaveLength(1);
  });

  test('marks on the rota the shifts that its documents will not last for', async () => {
    const driver = await (await server.firm()).driver();
    const van = await addVehicle({ user_id: driver.id });
    await addDocument({ vehicle_id: van.id }, 1);
    for (const days of [1, 2]) await addShift(driver, days * 24);
    const obstacles = async () =>
      (await server.admin.list('shifts', { driven_vehicle_id: van.id }))
        .sort((a, b) => a.id - b.id)
        .map(({ obstacle }) => obstacle);
    expect(await obstacles()).toEqual([null, 'documents']);
    await change(van, OFF_ROAD);
    expect(await obstacles()).toEqual(['off_road', 'off_road']);
  });

  test('is left off a copied shift when another has it then', async () => {
    const firm = await server.firm();
    const [ann, bob, van] = [await firm.driver(), await firm.driver(), await addVehicle()];
    const { starts_at } = await addShift(ann, 1, { vehicle_id: van.id });
    await addShift(bob, 7 * 24 + 1, { vehicle_id: van.id });
    const from = localDay(starts_at, 'Europe/London');
    expect(
      await server.admin.post('/shifts/any/copy_week', { city_id: firm.city.id, from, to: addDays(from, 7) }),
    ).toEqual({ created: 1, skipped: 0, without_vehicle: 1 });
  });
});

describe('a driver is judged by', () => {
  test('their shift’s vehicle, else their usual one unless it is lent, else their own details', async () => {
    const firm = await server.firm();
    const [ann, bob] = [await firm.driver({ transport_type: 'bicycle', capacity: 10 }), await firm.driver()];
    const fits = async (weight) => (await obstaclesOf(firm, ann, { weight })).length === 0;
    expect([await fits(10), await fits(11)]).toEqual([true, false]);
    const usual = await addVehicle({ user_id: ann.id, capacity: 100 });
    expect([await fits(100), await fits(101)]).toEqual([true, false]);
    await addShift(bob, 0, { vehicle_id: usual.id });
    expect(await fits(11)).toBe(false);
    await addShift(ann, 0, { vehicle_id: (await addVehicle({ capacity: 1000 })).id });
    expect([await fits(1000), await fits(1001)]).toEqual([true, false]);
  });

  test('volume and parcels, with what they carry', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    await addVehicle({ user_id: driver.id, volume_capacity: 1000, parcel_capacity: 3 });
    await firm.orderAt('order_arrived', driver, { parcels: [{ volume: 600 }] });
    const judge = (...parcels) => obstaclesOf(firm, driver, { parcels });
    expect(await judge({ volume: 400 }, {})).toEqual([]);
    expect(await judge({ volume: 401 })).toEqual(['capacity']);
    expect(await judge({}, {}, {})).toEqual(['capacity']);
  });

  test('the latest document of each kind, which is valid through its day', async () => {
    const firm = await server.firm();
    const driver = await firm.driver();
    const vehicle_id = (await addVehicle({ user_id: driver.id })).id;
    const { id } = await addDocument({ vehicle_id }, 0);
    expect(await obstaclesOf(firm, driver)).toEqual([]);
    await server.admin.put(`/documents/${id}`, { document: { expires_on: addDays(today(), -1) } });
    expect(await obstaclesOf(firm, driver)).toEqual(['documents']);
    await addDocument({ vehicle_id }, 300);
    await addDocument({ vehicle_id }, -400);
    expect(await obstaclesOf(firm, driver)).toEqual([]);
    await addDocument({ user_id: driver.id, kind: 'other', name: 'ADR' }, -1);
    await addDocument({ user_id: driver.id, kind: 'other', name: 'First aid' }, 100);
    expect(await obstaclesOf(firm, driver)).toEqual(['documents']);
    await addDocument({ user_id: driver.id, kind: 'other', name: 'adr', expires_on: today() });
    expect(await obstaclesOf(firm, driver)).toEqual([]);
  });
});

test('a bulky order goes past a near, small vehicle to one that it fits', async () => {
  const firm = await server.firm();
  await firm.settings({ driver_assignment_strategy: 'direct' });
  const [near, far] = [await firm.driver(), await firm.driver({ at: north(3000) })];
  await addVehicle({ user_id: near.id, volume_capacity: 100 });
  const order = await firm.order({
    parcels: [{ volume: 101 }],
    deadline_at: addMinutes(server.app.clock(), 30),
  });
  await server.pass();
  expect((await server.admin.get(`/orders/${order.id}`)).user_id).toBe(far.id);
});

test.each([
  ['documents', (van) => addDocument({ vehicle_id: van.id }, -1)],
  ['off_road', (van) => change(van, OFF_ROAD)],
])('%s stops work by every way but force', async (rule, ground) => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const van = await addVehicle({ user_id: driver.id });
  await firm.order();
  await server.pass();
  const [offer] = await driver.invitations();
  const listed = await firm.order({ assign_policy: 'manual' });
  await server.admin.put(`/orders/${listed.id}/enable_marketplace`);
  const other = await firm.driver();
  const aboard = await firm.orderAt('pickup_done', other);
  const byHand = await firm.order({ assign_policy: 'manual' });
  const goingBack = await firm.orderAt('pickup_done', other);
  await server.admin.put(`/orders/${goingBack.id}/cancel`);
  const handBack = (force) =>
    server.admin.send('PUT', `/orders/${goingBack.id}/hand_over`, { user_id: driver.id, force });
  const run = await server.admin.post('/runs', { run: { place_id: firm.place.id } });
  const { place_id: _, ...drop } = firm.orderBody().order;
  await server.admin.post('/stops', { run_id: run.id, order: drop });
  await ground(van);

  const refusals = [
    await driver.send('POST', `${MOBILE}/invitations/${offer.id}/accept`),
    await driver.send('POST', `${MOBILE}/marketplace/${listed.id}/claim`),
    await assign(byHand, driver),
    await handBack(false),
    await server.admin.send('POST', `/runs/${run.id}/invite`, { user_id: driver.id }),
    await server.admin.send('PUT', `/orders/${aboard.id}/hand_over`, { user_id: driver.id }),
  ];
  expect(refusals.map(({ body }) => body.code)).toEqual(Array(6).fill('not_eligible'));
  expect(await driver.get(`${MOBILE}/marketplace`)).toEqual([]);
  await firm.order();
  await server.pass(60);
  expect(await driver.invitations()).toEqual([]);

  await assign(byHand, driver, { force: true });
  await handBack(true);
  for (const { id } of [byHand, goingBack])
    expect(JSON.stringify(await server.admin.get(`/orders/${id}/events`))).toContain(
      `"rules_passed":["${rule}"]`,
    );
});

test('starting or ending at home needs one', async () => {
  const driver = await (await server.firm()).driver();
  const save = (user) => server.admin.send('PUT', `/users/${driver.id}`, { user });
  expect(Object.keys((await save({ ends_at_home: true })).body.errors)).toEqual(['home_location']);
  expect((await save({ ends_at_home: true, home_location: north(50) })).status).toBe(200);
  expect((await save({ home_location: null })).status).toBe(422);
});
