import { createECDH, randomBytes } from 'node:crypto';
import { URI } from 'otpauth';
import { MOBILE, PASSWORD } from '../../support/firm.ts';
import { PNG } from '../../support/pictures.ts';
import { writeToDriver, writeToOffice } from '../../support/talk.ts';
import { sendCheck, sendCheckPicture } from '../../support/vehicles.ts';

async function addTwoStepManager(firm) {
  const manager = await firm.staff('manager');
  const { url } = await manager.post('/me/two_step', { current_password: PASSWORD });
  await manager.put('/me/two_step', { code: URI.parse(url).generate() });
  return { email: manager.email, url };
}

/** No order is offered to this driver, so nothing is ever pushed. */
async function addRosteredDriver(firm) {
  const driver = await firm.driver({ at: null, mobile: '+447700900300' });
  const keys = {
    p256dh: createECDH('prime256v1').generateKeys('base64url'),
    auth: randomBytes(16).toString('base64url'),
  };
  await driver.put(`${MOBILE}/push_subscription`, { endpoint: 'https://push.invalid/phone', keys });
  return { ...driver, clockedInAt: Date.now() };
}

async function addCheckedVan({ admin }, driver) {
  const vehicle = { plate: 'CX21 ABC', user_id: driver.id, capacity: 800_000, cost_per_km: 18.641 };
  const van = await admin.post('/vehicles', { vehicle });
  await admin.post('/documents', {
    document: { vehicle_id: van.id, kind: 'insurance', expires_on: '2100-01-01' },
  });
  await driver.get(`${MOBILE}/day`);
  await sendCheck(driver, van, { client_id: 'first', faults: ['body'], odometer: 80_000_000 });
  await sendCheckPicture(driver, 'first');
}

export async function addPeople(firm) {
  const { admin } = firm;
  const rostered = await addRosteredDriver(firm);
  const [first, second] = [await firm.driver({ pay_basis: 'drop', pay_rate: 350 }), await firm.driver()];
  const pay_plan = { starts_on: '2100-01-01', pay_basis: 'hour', pay_rate: 1200 };
  await admin.post(`/users/${rostered.id}/pay_plans`, { pay_plan });
  await addCheckedVan(firm, rostered);
  await writeToOffice(first, { text: 'The gate is locked', file: PNG });
  await writeToDriver(admin, first, { text: 'Ring the bell' });
  const clerk = await firm.staff('dispatcher');
  await admin.post(`/users/${clerk.id}/password_link`);
  await admin.post('/warnings', { warning: { user_id: second.id, message: 'Left the cool bag behind' } });
  const secrets = {
    two_step: await addTwoStepManager(firm),
    push_key: await rostered.get(`${MOBILE}/push_key`),
  };
  return { first, second, rostered, clerk, secrets };
}
