import { describe, expect, test } from 'vitest';
import { CENTRE, MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const read = (order) => server.admin.get(`/orders/${order.id}`);
const warningsOf = async (driver) =>
  (await server.admin.list('warnings', { user_id: driver.id })).map(({ kind }) => kind);

async function markerOf(driver) {
  const { data } = await server.admin.post('/graphql', {
    query: '{ live_drivers { id location { lat lng } } }',
  });
  return data.live_drivers.find(({ id }) => id === driver.id).location;
}

/** The drop-off is 1,000 m north of the site, where the driver is. */
async function onTheWay(settings = {}, status = 'delivery_started') {
  const firm = await server.firm();
  await firm.settings(settings);
  const driver = await firm.driver();
  const order = await firm.orderAt(status, driver);
  const after = async (seconds, metres) => {
    await server.pass(seconds);
    await driver.moveTo(north(metres));
    return (await read(order)).status;
  };
  return { driver, order, after };
}

test('an ETA follows the driver, as often as the setting says', async () => {
  const { order, after } = await onTheWay({ eta_refresh_minutes: 5 });
  await server.pass();
  await after(60, -2000);
  await server.pass(60);
  expect((await read(order)).eta_at).toBe(order.eta_at);
  await server.pass(180);
  expect(Date.parse((await read(order)).eta_at) - Date.parse(order.eta_at)).toBeGreaterThan(600_000);
});

describe('automatic arrival', () => {
  test('comes within the radius, at a drop-off and at a pickup', async () => {
    const { after } = await onTheWay();
    expect([await after(60, 900), await after(10, 940)]).toEqual(['delivery_started', 'delivery_arrived']);
    expect(await (await onTheWay({}, 'pickup_started')).after(10, 50)).toBe('pickup_arrived');
  });

  test('waits for the threshold, which driving past does not meet', async () => {
    const { after } = await onTheWay({ auto_geo_event_minutes: 1 });
    const statuses = [
      await after(60, 990),
      await after(30, 1200),
      await after(30, 990),
      await after(60, 1000),
    ];
    expect(statuses).toEqual([
      'delivery_started',
      'delivery_started',
      'delivery_started',
      'delivery_arrived',
    ]);
  });

  test('does not overrule a driver who is not there yet, until they have been further off', async () => {
    const { driver, order, after } = await onTheWay();
    await after(60, 940);
    await driver.report(order, { event_type: 'undo_arrival' });
    const statuses = [await after(20, 950), await after(20, 1200), await after(20, 990)];
    expect(statuses).toEqual(['delivery_started', 'delivery_started', 'delivery_arrived']);
  });

  test('is off with a radius of 0', async () => {
    const toDrop = await onTheWay({ auto_delivery_arrived_radius: 0 });
    const toPickup = await onTheWay({ auto_pickup_arrived_radius: 0 }, 'pickup_started');
    expect([await toDrop.after(60, 1000), await toPickup.after(10, 0)]).toEqual([
      'delivery_started',
      'pickup_started',
    ]);
  });
});

describe('the geofence', () => {
  test.each([
    ['disabled', []],
    ['warning', ['outside_geofence']],
  ])('%s lets a far step through', async (geofence, warnings) => {
    const { driver, order } = await onTheWay({ geofence });
    expect((await driver.carry(order)).status).toBe('delivery_done');
    expect(await warningsOf(driver)).toEqual(warnings);
  });

  test('mandatory refuses a step from afar or from nowhere, and takes the position sent with it', async () => {
    const { driver, order } = await onTheWay({ geofence: 'mandatory', geofence_radius: 200 });
    const arrive = (more) => driver.report(order, { order_status: 'delivery_arrived', ...more });
    expect((await arrive()).body.message).toBe('You are 1000 m from the stop. Come within 200 m first');
    await server.pass(600);
    expect((await arrive()).body.code).toBe('geofence_no_position');
    expect((await arrive({ location: north(820) })).status).toBe(200);
  });
});

describe('doubtful positions', () => {
  test('a jump is ignored with one warning, and believed once it has lasted', async () => {
    const { driver, after } = await onTheWay({ mocked_position_seconds: 120 });
    await after(1, 50_000);
    await after(90, 50_000);
    expect(await markerOf(driver)).toEqual(CENTRE);
    await after(31, 50_000);
    expect([await markerOf(driver), await warningsOf(driver)]).toEqual([north(50_000), ['impossible_jump']]);
  });

  test('a short hop, or a long way in a long time, is no jump', async () => {
    const { driver, after } = await onTheWay();
    await after(0, -450);
    await after(3600, -100_000);
    expect([await markerOf(driver), await warningsOf(driver)]).toEqual([north(-100_000), []]);
  });

  test('a mocked one neither moves the marker nor arrives', async () => {
    const { driver, order } = await onTheWay();
    await server.pass(300);
    await driver.post(`${MOBILE}/positions`, { positions: [{ ...north(1000), mocked: true }] });
    expect([await markerOf(driver), await warningsOf(driver), (await read(order)).status]).toEqual([
      CENTRE,
      ['mocked_position'],
      'delivery_started',
    ]);
  });
});
