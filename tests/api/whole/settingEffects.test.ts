import { expect, test } from 'vitest';
import { METRES_PER_MILE } from '../../../domain/geo/points.ts';
import { addMinutes, addSeconds, secondsBetween } from '../../../domain/time/instants.ts';
import { ADMIN_EMAIL, north } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { useServer } from '../../support/server.ts';
import { setForTest } from '../../support/standIns.ts';

const server = useServer();
const read = (order) => server.admin.get(`/orders/${order.id}`);

async function firmWith(settings) {
  const firm = await server.firm();
  await firm.settings(settings);
  return firm;
}

test('a broadcast reaches as far as its radius, and lasts as long as the timeout', async () => {
  const firm = await firmWith({
    driver_selection_strategy: 'radius_broadcast',
    broadcast_radius: 500,
    invite_timeout: 90,
  });
  const [near, far] = [await firm.driver({ at: north(400) }), await firm.driver({ at: north(600) })];
  await firm.order();
  await server.pass();
  expect(await near.invitations()).toMatchObject([{ expires_at: addSeconds(server.now(), 90) }]);
  expect(await far.invitations()).toEqual([]);
});

test('an order for later is released the lead time before its pickup', async () => {
  const job_at = addMinutes(server.now(), 120);
  const order = await (await firmWith({ dispatch_lead_minutes: 50 })).order({ job_at });
  expect(order).toMatchObject({ status: 'open', dispatch_at: addMinutes(job_at, -50) });
});

test('the time spent at each kind of stop goes into the ETAs', async () => {
  async function etas(settings) {
    const firm = await firmWith(settings);
    const driver = await firm.driver();
    const first = await firm.orderAt('pickup_done', driver, { location: north(200) });
    const second = await firm.orderAt('order_arrived', driver, {
      pickup: { address_line_1: '2 Mill Lane', location: north(2000) },
      location: north(3000),
    });
    return {
      afterDrop: secondsBetween((await read(first)).eta_at, second.pickup_eta_at),
      afterPickup: secondsBetween(second.pickup_eta_at, second.eta_at),
    };
  }
  const usual = await etas({});
  expect(await etas({ pickup_service_seconds: 120 + 60, delivery_service_seconds: 120 + 300 })).toEqual({
    afterDrop: usual.afterDrop + 300,
    afterPickup: usual.afterPickup + 60,
  });
});

test('a driver is paid the fixed cost, and by the mile beyond what a drop includes', async () => {
  const firm = await firmWith({ drop_fixed_cost: 300, drop_max_distance: 1609, drop_distance_cost: 50 });
  const order = await firm.order({ assign_policy: 'manual', location: north(3 * METRES_PER_MILE) });
  expect(order.price_for_driver).toBe(475);
});

test('each proof setting rules its own proof at its own stop, and no other', async () => {
  const firm = await server.firm();
  const order = await firm.order({ assign_policy: 'manual', cash_due: 450 });
  const mandatory = async () =>
    (await server.admin.get(`/orders/${order.id}/job_constraints`)).flatMap(({ rules }, index) =>
      Object.keys(rules)
        .filter((kind) => rules[kind] === 'mandatory')
        .map((kind) => `proof_${index === 0 ? 'pickup' : 'delivery'}_${kind}`),
    );
  for (const code of [
    ...['proof_pickup_barcode', 'proof_pickup_picture', 'proof_pickup_signature', 'proof_pickup_text'],
    ...[
      'proof_delivery_barcode',
      'proof_delivery_picture',
      'proof_delivery_signature',
      'proof_delivery_text',
    ],
    ...['proof_pickup_collect_money', 'proof_delivery_collect_money', 'proof_delivery_pin'],
  ]) {
    await firm.settings({ [code]: 'mandatory' });
    expect(await mandatory()).toEqual([code]);
    await firm.settings({ [code]: null });
  }
});

test('every page is told the firm’s language, unit and map', async () => {
  const [url, attribution] = ['https://tiles.example.com/{z}/{x}/{y}.png', '© Our own'];
  await setForTest(server, {
    language: 'it',
    fe_distance_unit: 'meters',
    map_tile_url: url,
    map_attribution: attribution,
  });
  expect(await server.anonymous.get('/config')).toMatchObject({
    language: 'it',
    distance_unit: 'km',
    map: { url, attribution },
  });
});

test('mail goes from the set address in the firm’s language, and never in the clear unless that is allowed', async () => {
  const mailbox = await useMailbox(server.admin);
  await setForTest(server, { language: 'de', mail_from: 'desk@example.com' });
  await server.anonymous.post('/user_sessions/any/password_recovery', {
    password_recovery: { email: ADMIN_EMAIL },
  });
  await expect.poll(() => mailbox.received[0]?.text).toMatch(/From: Waybill <desk@example.com>.*Hallo Ada/s);

  for (const security of ['starttls', 'tls']) {
    await mailbox.set('smtp_security', security);
    await expect(server.admin.post('/mail/test'), security).rejects.toThrow(/TLS|SSL/);
  }
  expect(mailbox.received).toHaveLength(1);
});

test('positions go when the set period is over', async () => {
  await setForTest(server, { position_retention_days: 2 });
  const day = server.now().slice(0, 10);
  const driver = await (await server.firm()).driver();
  const keptAfter = async (hours) => {
    await server.pass(hours * 3600);
    return (await server.admin.get(`/users/${driver.id}/positions?day=${day}`)).length;
  };
  expect([await keptAfter(47), await keptAfter(2)]).toEqual([1, 0]);
});
