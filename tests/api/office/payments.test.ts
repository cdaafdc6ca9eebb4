import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { billingFirm, DAY_SECONDS } from '../../support/billing.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const reverse = ({ id }) => server.admin.delete(`/payments/${id}`);
const entriesOf = (firm) => server.admin.get(`/companies/${firm.company.id}/account/entries`);
const sum = (amounts) => amounts.reduce((total, each) => total + each, 0);

test('an invoice is paid in part and then over, and the rest comes off the next', async () => {
  const firm = await billingFirm(server);
  const [first, second] = [await firm.invoice(), await firm.invoice()];
  expect(await firm.pay(second, 250, { method: 'cash', paid_on: '2027-01-10' })).toMatchObject({
    ...{ kind: 'payment', company_id: firm.company.id, currency: 'GBP' },
    ...{ statement_numbers: second.number, unallocated: 0, recorder_name: 'Ada Admin' },
  });
  expect(await firm.pay(second, 450)).toMatchObject({
    unallocated: 100,
    paid_on: '2027-01-12',
    method: 'bank',
  });
  expect(await firm.balances(first, second)).toEqual([600, 0]);
  expect(await firm.account()).toMatchObject({ credit: 100, balance: 500 });
  expect(await firm.invoice()).toMatchObject({ due: 600, credit_used: 100, balance: 500 });
});

test('one payment goes across invoices: as told, or else the oldest first', async () => {
  const firm = await billingFirm(server);
  const all = [await firm.invoice(), await firm.invoice(), await firm.invoice()];
  const [a, b, c] = all.map(({ id }) => ({ statement_id: id }));
  await expect(firm.pay(null, 100, { allocations: [{ ...a, amount: 101 }] })).rejects.toThrow(
    'more than the payment',
  );
  await expect(firm.pay(null, 900, { allocations: [{ ...a, amount: 601 }] })).rejects.toThrow(
    'Only 6.00 GBP is owed',
  );
  await expect(firm.pay(null, 900, { allocations: [a, a] })).rejects.toThrow('twice');
  const stranger = await (await billingFirm(server)).invoice();
  await expect(firm.pay(null, 900, { allocations: [a, { statement_id: stranger.id }] })).rejects.toThrow(
    'payment_mixes_accounts',
  );

  await firm.pay(null, 500, { allocations: [b, { ...c, amount: 200 }] });
  expect(await firm.balances(...all)).toEqual([600, 300, 400]);
  await firm.pay(null, 700, { company_id: firm.company.id });
  expect(await firm.balances(...all)).toEqual([0, 200, 400]);
  await firm.pay(null, 250, { company_id: firm.company.id, allocations: [] });
  expect((await server.admin.post(`/statements/${all[2].id}/use_credit`)).balance).toBe(150);
  await expect(server.admin.post(`/statements/${all[2].id}/use_credit`)).rejects.toThrow('no_credit_to_use');
});

test('a mistake is reversed, once, and stays in the account; only its words can be edited', async () => {
  const firm = await billingFirm(server);
  const first = await firm.invoice();
  const mistake = await firm.pay(first, 900);
  const second = await firm.invoice();
  const path = `/payments/${mistake.id}`;
  await expect(server.admin.put(path, { payment: { amount: 90 } })).rejects.toThrow('Reverse the payment');
  expect((await server.admin.put(path, { payment: { amount: 900, note: 'Typo' } })).note).toBe('Typo');

  await Promise.all([reverse(mistake), reverse(mistake)]);
  expect(await firm.balances(first, second)).toEqual([600, 600]);
  expect(await server.admin.list('payments', { company_id: firm.company.id })).toMatchObject([
    { amount: 900, reversed_at: server.now() },
  ]);
  expect((await entriesOf(firm)).filter(({ payment_id }) => payment_id).map(({ amount }) => amount)).toEqual([
    900, -900,
  ]);
});

test('a refund takes credit first, and then opens the payment’s invoice again', async () => {
  const firm = await billingFirm(server);
  const invoice = await firm.invoice();
  const paid = await firm.pay(invoice, 600);
  const refund = (amount, more = { payment_id: paid.id }) =>
    firm.pay(null, amount, { kind: 'refund', ...more });
  await firm.credit(invoice, { net: 100 });
  await expect(refund(121, { company_id: firm.company.id })).rejects.toThrow('Only 1.20 GBP');
  const given = await refund(200);
  expect(await firm.account()).toMatchObject({ credit: 0, balance: 80 });
  await expect(refund(401)).rejects.toThrow('Only 4.00 GBP is left');
  await expect(reverse(paid)).rejects.toThrow('payment_refunded');
  await reverse(given);
  expect([await firm.balances(invoice), (await firm.account()).credit]).toEqual([[0], 120]);
});

test('a write-off is no more than the balance, and is reversed before late money or a credit is taken', async () => {
  const firm = await billingFirm(server);
  const invoice = await firm.invoice();
  await expect(firm.pay(invoice, 601, { kind: 'write_off' })).rejects.toThrow('Only 6.00 GBP is left');
  const lost = await firm.pay(invoice, 600, { kind: 'write_off' });
  expect([lost.method, await firm.balances(invoice)]).toEqual([null, [0]]);
  await expect(firm.pay(invoice, 600)).rejects.toThrow('written_off');
  await expect(firm.credit(invoice)).rejects.toThrow('written_off');
  await reverse(lost);
  await firm.pay(invoice, 600);
  expect(await firm.account()).toMatchObject({ balance: 0, credit: 0 });
});

describe('cash collected for a merchant', () => {
  const payOut = (firm, amount) => firm.pay(null, amount, { kind: 'payout', company_id: firm.company.id });

  test('comes off their invoice, and what is over is paid out', async () => {
    const firm = await billingFirm(server);
    await firm.deliver({ cash: 2000 });
    expect(await firm.account()).toMatchObject({ cash_owed: 2000, unbilled: 500 });
    const invoice = await firm.issue();
    expect(invoice).toMatchObject({ total: 600, due: -1400, state: 'in_credit' });
    await expect(firm.pay(invoice, 1400)).rejects.toThrow('statement_in_favour');
    const credit = await firm.credit(invoice, { net: 100 });
    expect(await firm.balances(invoice, credit)).toEqual([-1400, -120]);
    await firm.pay(credit, 120, { kind: 'refund' });
    await expect(payOut(firm, 1401)).rejects.toThrow('Only 14.00 GBP');
    await payOut(firm, 1400);
    expect(await firm.account()).toMatchObject({ cash_owed: 0, balance: 0, unbilled: 0 });
  });

  test('that was paid out before the invoice does not come off it too', async () => {
    const firm = await billingFirm(server);
    await firm.deliver({ cash: 2000 });
    await payOut(firm, 1900);
    expect(await firm.account()).toMatchObject({ balance: 0, cash_owed: 100 });
    expect((await entriesOf(firm))[0].balance).toBe(0);
    expect(await firm.issue()).toMatchObject({ cash: 2000, cash_held: 1900, due: 500 });
    expect(await firm.account()).toMatchObject({ cash_owed: 0, balance: 500, credit: 0 });
  });

  const correct = (order, amount) =>
    server.admin.post(`/orders/${order.id}/cash_corrections`, {
      cash_correction: { amount, reason: 'Typo' },
    });

  test.each(['set_off', 'pay_out'])(
    'that was paid out and then corrected is asked back (%s)',
    async (cash_settlement) => {
      const firm = await billingFirm(server);
      await firm.edit({ cash_settlement });
      const order = await firm.deliver({ cash: 5000 });
      await payOut(firm, 5000);
      await correct(order, 500);
      expect(await firm.issue()).toMatchObject({ total: 600, due: 5100, balance: 5100 });
      expect(await firm.account()).toMatchObject({ cash_owed: 0, balance: 5100 });
    },
  );

  test('that is held and then corrected comes out of what is held', async () => {
    const firm = await billingFirm(server);
    await firm.edit({ cash_settlement: 'pay_out' });
    const order = await firm.deliver({ cash: 5000 });
    await firm.issue();
    await correct(order, 500);
    expect(await firm.invoice()).toMatchObject({ balance: 600 });
    expect((await firm.account()).cash_owed).toBe(500);
  });

  test('is held apart for one who is paid it separately, until it is paid out or set against an invoice', async () => {
    const firm = await billingFirm(server);
    await firm.edit({ cash_settlement: 'pay_out' });
    await firm.deliver({ cash: 2000 });
    const first = await firm.issue();
    expect([first.due, (await firm.invoice()).balance]).toEqual([600, 600]);
    await server.admin.post(`/statements/${first.id}/use_credit`);
    await payOut(firm, 1400);
    expect(await firm.account()).toMatchObject({ cash_owed: 0, balance: 600 });
    const [held] = await server.admin.list('payments', { company_id: firm.company.id, kind: 'cash_held' });
    await expect(reverse(held)).rejects.toThrow('cash_not_reversed');
  });
});

test('a company that was archived can still pay, and a driver is paid their payslip', async () => {
  const firm = await billingFirm(server);
  const invoice = await firm.invoice();
  const payslip = await firm.issue({ party: 'driver', party_id: firm.driver.id, tax_percent: 0 });
  const early = await firm.pay(invoice, 100);
  await server.admin.delete(`/companies/${firm.company.id}`);
  await firm.pay(null, 500, { company_id: firm.company.id });
  await firm.pay(payslip, 300);
  expect(await firm.balances(invoice, payslip)).toEqual([0, 0]);
  expect((await server.admin.get(`/payments/${early.id}`)).company_id).toBe(firm.company.id);
});

test('a company that moves to another currency still shows its old debt', async () => {
  const firm = await billingFirm(server);
  await firm.invoice();
  await firm.edit({ city_id: (await server.firm({ city: { currency: 'EUR' } })).city.id, credit_limit: 800 });
  expect(await firm.account()).toMatchObject({
    currency: 'EUR',
    balance: 0,
    other_balances: [{ currency: 'GBP', balance: 600 }],
  });
  expect(await server.admin.get(`/companies/${firm.company.id}/account?currency=GBP`)).toMatchObject({
    balance: 600,
    credit_limit: null,
  });
});

test('a credit limit warns whoever books, stops nothing, and tells the office once', async () => {
  const firm = await billingFirm(server);
  const [manager, controller] = [await firm.staff('manager'), await firm.staff('controller')];
  const check = (client, price) => client.get(`/companies/${firm.company.id}/credit?price=${price}`);
  const told = async () => (await manager.list('notifications', { kind: 'over_credit_limit' })).length;
  await firm.edit({ credit_limit: 1200 });
  await firm.invoice();
  await firm.order();
  expect(await check(manager, 100)).toMatchObject({ is_over: false, used: 1200 });
  expect(await check(controller, 101)).toMatchObject({ is_over: true, used: null, limit: null });
  await server.pass();
  expect(await told()).toBe(0);
  await firm.order();
  await server.pass();
  await server.pass();
  expect(await told()).toBe(1);
});

test('whatever is done to an account, its balances, its entries and a running sum agree', {
  timeout: 120_000,
}, async () => {
  const step = fc.tuple(fc.nat(8), fc.nat(), fc.integer({ min: 1, max: 900 }));
  for (const [round, steps] of fc
    .sample(fc.array(step, { minLength: 30, maxLength: 30 }), { seed: 20, numRuns: 4, unbiased: true })
    .entries()) {
    const firm = await billingFirm(server);
    await firm.edit({ cash_settlement: round % 2 ? 'pay_out' : 'set_off' });
    const company_id = firm.company.id;
    const [invoices, payments] = [[await firm.invoice()], []];
    let owed = 600;
    const sign = ({ kind }) => (['refund', 'payout'].includes(kind) ? 1 : -1);
    async function pay(statement, amount, more) {
      payments.push(await firm.pay(statement, amount, more));
      owed += sign(payments.at(-1)) * amount;
    }
    for (const [what, which, amount] of steps) {
      const [invoice, payment] = [invoices[which % invoices.length], payments[which % payments.length]];
      const act = [
        async () => {
          await firm.deliver({ cash: which % 2 ? amount : 0 });
          invoices.push(await firm.issue());
          owed += invoices.at(-1).total - invoices.at(-1).cash;
        },
        () => pay(invoice, amount),
        () => pay(null, amount, { company_id }),
        () => pay(invoice, amount >> 2 || 1, { kind: 'write_off' }),
        () =>
          pay(null, amount >> 2 || 1, {
            kind: 'refund',
            company_id,
            payment_id: which % 3 ? payment?.id : undefined,
          }),
        () => pay(null, amount >> 2 || 1, { kind: 'payout', company_id }),
        async () => {
          const how = [{ net: amount >> 2 || 1 }, {}, { bill_again: true }][which % 3];
          const { total } = await firm.credit(invoice, how);
          owed += total;
        },
        async () => {
          if (!payment || payment.isReversed) return;
          await reverse(payment);
          payment.isReversed = true;
          owed -= sign(payment) * payment.amount;
        },
        () => server.admin.post(`/statements/${invoice.id}/use_credit`),
      ][what];
      await act().catch((error) => expect(error.message).toMatch(/\b(409|422)\b/));
      const statements = await server.admin.get(`/statements?party=company&party_id=${company_id}`);
      for (const { balance, due } of statements)
        expect(balance * due >= 0 && Math.abs(balance) <= Math.abs(due)).toBe(true);
      const payouts = await server.admin.list('payments', { company_id, kind: 'payout' });
      const shown = owed - sum(payouts.map(({ unallocated }) => unallocated));
      expect([
        (await firm.account()).balance,
        sum((await entriesOf(firm)).map((entry) => entry.amount)),
      ]).toEqual([shown, shown]);
    }
  }
});

test('debt ages by the days since it fell due, in its city', async () => {
  const firm = await billingFirm(server);
  for (const [jobs, payment_terms_days] of [
    [1, 91],
    [2, 90],
    [3, 61],
    [4, 60],
    [1, 1],
    [2, 0],
  ]) {
    await firm.edit({ payment_terms_days });
    await firm.invoice(jobs);
  }
  await server.pass(91 * DAY_SECONDS);
  const query = `?city_id=${firm.city.id}`;
  expect(await server.admin.get(`/aged_debt${query}`)).toMatchObject([
    { aged: [600, 3000, 2400, 600, 1200], overdue: 7200, balance: 7800 },
  ]);
  expect(await server.admin.get(`/aged_debt/export${query}`)).toContain(
    `${firm.company.name},6,30,24,6,12,0,78,GBP`,
  );
  expect(
    await server.admin.get(`/statements?party=company&party_id=${firm.company.id}&state=overdue`),
  ).toHaveLength(5);
});
