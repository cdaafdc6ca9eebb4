import { expect, test } from 'vitest';
import { LARGEST_BANK_FILE } from '../../../domain/billing/bankFile.ts';
import { billingFirm } from '../../support/billing.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

const fileOf = (...rows) => ['Date,Name,Reference,Amount', ...rows].join('\n');
const send = (firm, file, query) =>
  server.admin.send(
    'POST',
    `/bank_files/preview?${new URLSearchParams({ city_id: firm.city.id, ...query })}`,
    file,
  );
const preview = async (firm, ...rows) => (await send(firm, fileOf(...rows))).body;

async function record(lines) {
  const chosen = lines.map(({ key, day, amount, currency, text, match: { company_id, statement_ids } }) => ({
    key,
    day,
    amount,
    currency,
    reference: text,
    company_id,
    statement_ids,
  }));
  return (await server.admin.post('/bank_files/payments', { lines: chosen })).results;
}

test('records a whole, a part and an over-payment, and leaves money going out aside', async () => {
  const firm = await billingFirm(server);
  await firm.edit({ billing_name: 'Orchard Foods Ltd' });
  const invoices = [await firm.invoice(), await firm.invoice(2), await firm.invoice()];
  const [a, b, c] = invoices.map(({ number }) => number);
  const file = await preview(
    firm,
    `13/01/2027,,${a},6.00`,
    `14/01/2027,ORCHARD FOODS,${b},5.00`,
    `15/01/2027,,${c},20.00`,
    `15/01/2027,,${a},-6.00`,
  );
  expect(file.left_aside).toBe(1);
  expect(file.lines.map(({ match }) => `${match.confidence} ${match.reasons}`)).toEqual([
    'sure number,exact',
    'sure number,part,name',
    'likely number,over',
  ]);
  expect(await firm.balances(...invoices)).toEqual([600, 1200, 600]);

  await record(file.lines);
  expect(await firm.balances(...invoices)).toEqual([0, 700, 0]);
  expect((await firm.account()).credit).toBe(1400);
  const payments = await server.admin.get(`/payments?filter={"company_id":${firm.company.id}}`);
  expect(payments).toContainEqual(
    expect.objectContaining({ amount: 500, method: 'bank', paid_on: '2027-01-14', reference: b }),
  );
});

test('records no line twice, keeps two that are alike, and matches a reversed one again', async () => {
  const firm = await billingFirm(server);
  const invoice = await firm.invoice(3);
  const row = `14/01/2027,,${invoice.number},4.00`;
  const { lines } = await preview(firm, row, row);
  const results = (await Promise.all([record(lines), record(lines)])).flat();
  expect([results.every(({ ok }) => ok), results.filter(({ is_new }) => is_new).length]).toEqual([true, 2]);
  expect(await firm.balances(invoice)).toEqual([1000]);

  const overlapping = await preview(firm, row.replace('14/', '15/'), row, row);
  expect(overlapping.lines.map(({ is_recorded, payment }) => [is_recorded, Boolean(payment)])).toEqual([
    [true, true],
    [true, true],
    [false, false],
  ]);

  await server.admin.delete(`/payments/${overlapping.lines[0].payment.id}`);
  const again = await preview(firm, row, row);
  expect(again.lines.map(({ is_recorded }) => is_recorded)).toEqual([false, true]);
  await record(again.lines.slice(0, 1));
  expect(await firm.balances(invoice)).toEqual([1000]);
});

test('points out a payment that was typed in, or read from a file that words it otherwise', async () => {
  const firm = await billingFirm(server);
  const invoice = await firm.invoice(2);
  const typed = await firm.pay(invoice, 600, { paid_on: '2027-01-20' });
  const { lines } = await preview(
    firm,
    `14/01/2027,,${invoice.number},6.00`,
    `19/01/2027,,${invoice.number},6.00`,
  );
  expect(lines.map(({ payment, match }) => [payment?.id, match.confidence])).toEqual([
    [undefined, 'sure'],
    [typed.id, 'guess'],
  ]);

  await record(lines.slice(0, 1));
  const [reworded] = (await preview(firm, `14/01/2027,,FPS ${invoice.number},6.00`)).lines;
  expect(reworded).toMatchObject({
    is_recorded: false,
    payment: { paid_on: '2027-01-14' },
    match: { confidence: 'guess' },
  });
});

test('refuses a line whose invoice was settled since it was read, and records the rest', async () => {
  const firm = await billingFirm(server);
  const [first, second] = [await firm.invoice(), await firm.invoice()];
  const { lines } = await preview(
    firm,
    `14/01/2027,,${first.number},6.00`,
    `14/01/2027,,${second.number},6.00`,
  );
  await firm.pay(first, 600);
  expect((await record(lines)).map(({ message }) => message)).toEqual([
    expect.stringContaining(`${first.number} has been settled`),
    null,
  ]);
  expect(await firm.account()).toMatchObject({ balance: 0, credit: 0 });
});

test('finds a statement from before invoices by its number alone', async () => {
  const firm = await billingFirm(server);
  const { id, number } = await firm.invoice(7);
  await server.app.db
    .updateTable('statements')
    .set({ kind: 'statement', balance: 0, due_on: null })
    .where('id', '=', id)
    .execute();
  expect((await preview(firm, '14/01/2027,,,42.00')).lines[0].match).toBeNull();
  const { lines } = await preview(firm, `14/01/2027,,${number},42.00`);
  expect(await record(lines)).toMatchObject([{ is_new: true }]);
  expect((await firm.account()).credit).toBe(0);
});

test('says what it cannot tell or read, and takes the answer', async () => {
  const firm = await billingFirm(server);
  const file = '14/01/2027,A,6.00,\n15/01/2027,B,,40.00\n32/01/2027,C,1.00,';
  expect((await send(firm, file)).body.question).toEqual({
    about: 'columns',
    message: expect.stringContaining('money paid in'),
  });
  expect((await send(firm, file, { columns: 'date,text,paid_in,paid_out' })).body).toMatchObject({
    question: null,
    lines: [{ amount: 600 }],
    errors: [{ row: 3, message: expect.stringContaining('32/01/2027: Must be a date') }],
  });
  expect((await send(firm, file, { columns: 'date,sum' })).status).toBe(422);
  expect(await send(firm, 'x'.repeat(LARGEST_BANK_FILE + 1))).toMatchObject({
    status: 413,
    body: { message: expect.stringContaining('2 MB') },
  });
});
