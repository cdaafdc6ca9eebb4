import { expect, test } from 'vitest';
import { billingFirm, PDF_TO_TEXT, pagesOf } from '../../support/billing.ts';
import { MOBILE } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const IBAN = 'GB82 WEST 1234 5698 7654 32';

const edit = ({ id }, user) => server.admin.send('PUT', `/users/${id}`, { user });
const download = (path, { token } = server.admin) =>
  fetch(`${server.url}${path}`, { headers: { authorization: `Bearer ${token}` } });

/** For one drop, which pays 300. */
async function payslipOf(firm, driver) {
  await firm.orderAt('delivery_done', driver);
  return firm.issue({ party: 'driver', party_id: driver.id, tax_percent: 0 });
}

async function listOf(...drivers) {
  const [list = { drivers: [] }] = await server.admin.get('/payment_lists');
  return { ...list, drivers: list.drivers.filter(({ user_id }) => drivers.some(({ id }) => id === user_id)) };
}

test('the bank’s file holds what is owed, with noughts whole and no formula, and leaves out who has no account', async () => {
  const firm = await billingFirm(server);
  const [british, european, lacking] = [firm.driver, await firm.newDriver(), await firm.newDriver()];
  await edit(british, {
    first_name: '=Ann',
    last_name: 'Lee;=1',
    bank_account: '0012 3456',
    bank_code: '04-00-04',
  });
  await edit(european, { first_name: 'Bo', last_name: 'O’Neil', bank_account: IBAN.toLowerCase() });
  const slips = [];
  for (const driver of [british, british, european, lacking]) slips.push(await payslipOf(firm, driver));
  await firm.pay(slips[2], 100);

  const { version, drivers } = await listOf(lacking);
  expect(drivers).toMatchObject([{ has_account: false, amount: 300 }]);
  const path = `/api/v2/payment_lists/export?currency=GBP&version=${version}`;
  expect(
    Buffer.from(await (await download(path)).arrayBuffer())
      .toString()
      .split('\r\n'),
  ).toEqual([
    'Name,IBAN or account number,BIC or sort code,Amount,Currency,Reference',
    `Ann Lee =1,00123456,040004,6.00,GBP,${slips[0].number} ${slips[1].number}`,
    `Bo O’Neil,GB82WEST12345698765432,,2.00,GBP,${slips[2].number}`,
    '',
  ]);
  await edit(british, { bank_account: '99999999' });
  expect((await download(path)).status).toBe(409);
});

test('marks just the list that was seen, once, and nothing if it has changed', async () => {
  const firm = await billingFirm(server);
  const [one, other] = [firm.driver, await firm.newDriver()];
  const slips = [await payslipOf(firm, one), await payslipOf(firm, one), await payslipOf(firm, other)];
  const seen = async () => ({
    payslips: (await listOf(one, other)).drivers.flatMap(({ payslips }) => payslips),
  });
  const mark = (body) => server.admin.send('POST', '/payment_lists/paid', body);

  const stale = await seen();
  await firm.pay(slips[2], 100);
  expect((await mark(stale)).body.code).toBe('payslip_changed');
  expect(await firm.balances(...slips)).toEqual([300, 300, 200]);

  const list = await seen();
  slips.push(await payslipOf(firm, one));
  const replies = await Promise.all([mark(list), mark(list)]);
  expect(replies.map(({ body }) => body.recorded).toSorted()).toEqual([0, 2]);
  expect(await firm.balances(...slips)).toEqual([0, 0, 0, 300]);
  expect((await mark({ payslips: [{ statement_id: (await firm.invoice()).id, amount: 1 }] })).status).toBe(
    422,
  );
});

test.each([
  [{ bank_account: IBAN.replace('98', '89') }, 'bank_account', 'check digits'],
  [{ bank_account: 'DE89 3704' }, 'bank_account', 'check digits'],
  [{ bank_account: '1234567', bank_code: '04-00-04' }, 'bank_account', '8 digits'],
  [{ bank_account: '=1+1' }, 'bank_account', 'only letters'],
  [{ bank_account: IBAN, bank_code: 'WESTGB2' }, 'bank_code', '8 or 11'],
])('refuses the slip in %j', async (details, field, why) => {
  const { body } = await edit(await (await server.firm()).driver(), details);
  expect(body.errors).toEqual({ [field]: expect.stringContaining(why) });
});

test('bank details and tax numbers reach only the office, whose log has each change until they are erased', async () => {
  const firm = await billingFirm(server);
  const { driver } = firm;
  const secrets = /87654321|40-47-84|TAXSECRET/;
  await edit(driver, { bank_account: '87654321', bank_code: '40-47-84', tax_id: 'TAXSECRET' });
  const slip = await payslipOf(firm, driver);
  const colleague = await firm.newDriver();
  const order = await firm.orderAt('pickup_done', colleague);
  const history = () => server.admin.get(`/users/${driver.id}/history`);
  expect((await history())[0].changes.bank_account).toEqual({ before: null, after: '87654321' });

  const paths = server.http.accessRules.filter(
    ({ method, url, access }) => method === 'GET' && access !== 'public' && !/pulse|stream/.test(url),
  );
  const idIn = (url) =>
    /statements|payslips/.test(url) ? slip.id : /orders\/:/.test(url) ? order.id : driver.id;
  async function leaksTo(person) {
    const leaks = [];
    for (const { url } of paths) {
      const query = `city_id=${firm.city.id}&from=2027-01-01&to=2027-01-31`;
      if (secrets.test(await (await download(`${url.replace(/:\w+/g, idIn(url))}?${query}`, person)).text()))
        leaks.push(url);
    }
    return leaks;
  }
  for (const role of ['controller', 'dispatcher', 'observer'])
    expect(await leaksTo(await firm.staff(role)), role).toEqual([]);
  expect(await leaksTo(colleague)).toEqual([]);
  expect(await leaksTo(await firm.staff('manager'))).toEqual(
    expect.arrayContaining(['/api/v2/users/:id', '/api/v2/payment_lists']),
  );
  expect(await server.anonymous.get('/api/schema.graphql')).not.toMatch(/bank_|tax_id/);

  await server.admin.post('/personal_data/erase', { contact: driver.email });
  expect(JSON.stringify([await history(), await listOf(driver)])).not.toMatch(secrets);
});

test('a driver sees their own payslips, earlier releases’ too, and nobody else’s', async ({ skip }) => {
  skip(!PDF_TO_TEXT, 'pdftotext is not on PATH');
  const firm = await billingFirm(server);
  const [driver, other] = [firm.driver, await firm.newDriver()];
  const [old, paid, open] = [
    await payslipOf(firm, driver),
    await payslipOf(firm, driver),
    await payslipOf(firm, driver),
  ];
  await server.app.db
    .updateTable('statements')
    .set({ kind: 'statement', balance: 0, due_on: null })
    .where('id', '=', old.id)
    .execute();
  await firm.pay(paid, 300);
  expect((await driver.get(`${MOBILE}/payslips`)).map(({ id, due, state }) => [id, due, state])).toEqual([
    [open.id, 300, 'open'],
    [paid.id, 300, 'settled'],
    [old.id, 300, 'untracked'],
  ]);
  for (const { id, number } of [old, open]) {
    const { days, totals } = await driver.get(`${MOBILE}/payslips/${id}`);
    expect(days).toMatchObject([
      { amount: 300, lines: [{ amount: 300, label: expect.stringContaining('Delivery') }] },
    ]);
    expect(totals).toContainEqual({ label: 'Total', amount: 300, is_sum: true });
    expect(
      pagesOf(Buffer.from(await (await download(`${MOBILE}/payslips/${id}/pdf`, driver)).arrayBuffer()))[0],
    ).toContain(number);
  }

  expect(await other.get(`${MOBILE}/payslips`)).toEqual([]);
  for (const { id } of [open, await firm.invoice()])
    for (const end of ['', '/pdf'])
      expect((await download(`${MOBILE}/payslips/${id}${end}`, other)).status).toBe(404);
});
