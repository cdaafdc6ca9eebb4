import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ADMIN_EMAIL, CENTRE, createFirm, signIn } from '../../support/firm.ts';
import { useMailbox } from '../../support/mailbox.ts';
import { startProcess } from '../../support/serverProcess.ts';
import { emptyStore, removeStore } from '../../support/stores.ts';
import { whenDone } from '../../support/whenDone.ts';

const COMPANIES = 30;

test('a run that a crash cuts short is taken up again, and issues and sends each invoice once', {
  timeout: 180_000,
}, async () => {
  const store = await emptyStore();
  let server = await startProcess(store);
  whenDone(() => server.kill().then(() => removeStore(store)));
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  const { received } = await useMailbox(admin);
  const firm = await createFirm(() => server.url, admin);
  const { order } = firm.orderBody({
    place_id: undefined,
    assign_policy: 'manual',
    pickup: { address_line_1: '2 Side Street', location: CENTRE },
  });
  const orders = [];
  for (let number = 0; number < COMPANIES; number++) {
    const fields = {
      name: `Shop ${number}`,
      city_id: firm.city.id,
      postal_code: 'NP20 1FX',
      delivery_fee: 500,
    };
    const company = await admin.post('/companies', {
      company: { ...fields, billing_email: `shop${number}@example.com` },
    });
    orders.push(await admin.post('/orders', { company_id: company.id, order }));
  }
  await admin.put('/orders/any/batch_complete', { orders: orders.map(({ id }) => id) });

  const terms = { party: 'company', city_id: firm.city.id, from: orders[0].day, to: orders.at(-1).day };
  const cutOff = admin.post('/statements/any/run', terms).catch(() => {});
  while ((await admin.get('/statements')).length < 3) await sleep(5);
  await server.kill();
  await cutOff;
  server = await startProcess(store);

  const isOver = async () => {
    const [run] = await admin.get(`/billing_runs?city_id=${firm.city.id}`);
    return Boolean(run.finished_at) && run.mails_waiting === 0;
  };
  await expect.poll(isOver, { timeout: 120_000, interval: 300 }).toBe(true);
  const invoices = await admin.get('/statements');
  expect(invoices.map(({ number }) => Number(number.slice(2))).reverse()).toEqual(
    orders.map((_, index) => index + 1),
  );
  expect(new Set(invoices.map(({ company_id }) => company_id)).size).toBe(COMPANIES);
  const addresses = received.map(({ to }) => to[0]);
  expect(new Set(addresses).size).toBe(addresses.length);
  // One that was being handed to the mail server at that moment is shown as unsure, whether it arrived or not.
  const sent = invoices.filter(({ mail_state }) => mail_state === 'sent');
  expect(sent.length).toBeGreaterThanOrEqual(COMPANIES - 3);
  expect(addresses).toEqual(
    expect.arrayContaining(sent.map(({ name }) => `${name.replace('Shop ', 'shop')}@example.com`)),
  );
});
