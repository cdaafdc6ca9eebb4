import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { fillHistory } from '../../../server/demo/history/fillHistory.ts';
import { startDemo } from '../../../server/demo/startDemo.ts';
import { PDF_TO_TEXT, pagesOf } from '../../support/billing.ts';
import { useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { signIn } from '../../support/firm.ts';
import { MAILPIT, useMailpit } from '../../support/mailpit.ts';
import { scratchFolder } from '../../support/stores.ts';
import { useStripe } from '../../support/stripe.ts';
import { whenDone } from '../../support/whenDone.ts';

const open = useBrowser();
const webRoot = fileURLToPath(new URL('../../../dist/web', import.meta.url));

const pounds = (pence) => (pence / 100).toLocaleString('en-GB', { style: 'currency', currency: 'GBP' });
const sum = (amounts) => amounts.reduce((total, each) => total + each, 0);

/** The demo with all of February behind it. `goTo` sets its clock, and gives a console that is signed in on that day. */
async function demoInMarch() {
  let offset = Date.parse('2027-03-01T09:00Z') - Date.now();
  const clock = () => new Date(Date.now() + offset).toISOString();
  const options = { dataDir: scratchFolder(), webRoot, host: '127.0.0.1', port: 0, clock };
  const demo = await startDemo(options, { drivers: 0, ordersPerHour: 0, speed: 1 });
  whenDone(demo.close);
  await fillHistory(demo.app, demo.town, 28, new AbortController().signal, async () => {});
  const server = { url: demo.url };
  async function goTo(time, path) {
    offset = Date.parse(time) - Date.now();
    server.admin = await signIn(() => demo.url, demo.logins[0].email, demo.logins[0].password);
    const page = await open(`${demo.url}/healthz`, { session: server.admin });
    await page.clock.setSystemTime(new Date(clock()));
    await page.goto(`${demo.url}/admin/${path}`);
    return page;
  }
  return { server, goTo };
}

/** By company: February's prices, a fifth more for tax, less the cash that drivers took for it. */
async function sumOnPaper(admin) {
  const orders = (await admin.list('orders')).filter(({ day }) => day.startsWith('2027-02'));
  expect(orders.length).toBeGreaterThan(400);
  return Object.fromEntries(
    [...new Set(orders.map(({ company_name }) => company_name))].map((name) => {
      const theirs = orders.filter(({ company_name }) => company_name === name);
      const net = sum(theirs.map(({ price_for_company }) => price_for_company));
      const cash = sum(theirs.map(({ status, cash_due }) => (status === 'delivery_done' && cash_due) || 0));
      return [name, net + Math.round(net / 5) - cash];
    }),
  );
}

test('a month of the demo is closed, emailed, paid by card and from a bank file, and credited', {
  timeout: 600_000,
}, async ({ skip }) => {
  skip(!MAILPIT || !PDF_TO_TEXT, 'Mailpit or pdftotext is not on PATH');
  const { server, goTo } = await demoInMarch();
  const page = await goTo('2027-03-01T09:00Z', '');
  const inbox = await useMailpit(server.admin);
  await useStripe(server);
  const owed = await sumOnPaper(server.admin);

  // Three clicks.
  await page.getByRole('link', { name: 'Billing' }).click();
  await page.getByRole('button', { name: /^Issue and email/ }).click();
  await page.getByRole('button', { name: 'Issue them' }).click();
  await expectPage(page.getByText('6 invoices issued · 6 emailed')).toBeVisible({ timeout: 60_000 });
  await expectPage(page.getByText(/^(\d+) payslips issued · \1 emailed/)).toBeVisible({ timeout: 60_000 });

  const invoices = await server.admin.get('/statements?party=company');
  expect(Object.fromEntries(invoices.map(({ name, due }) => [name, due]))).toEqual(owed);
  const mails = await inbox();
  const mailOf = ({ number }) => mails.filter(({ subject }) => subject.includes(number));
  for (const invoice of invoices) {
    const [{ files }, ...twice] = mailOf(invoice);
    expect([files.map(({ name }) => name), twice]).toEqual([[`${invoice.number}.pdf`], []]);
    expect(pagesOf(files[0].bytes)[0]).toMatch(
      new RegExp(`Demo Couriers Ltd.*Total ${pounds(invoice.total)}`, 's'),
    );
  }

  const [byCard, byBank, credited] = invoices.filter(({ due }) => due > 5000);
  const payer = await open(/http\S+\/pay\/\S+/.exec(mailOf(byCard)[0].text)[0]);
  await payer.getByRole('button', { name: `Pay ${pounds(byCard.due)} by card` }).click();
  await payer.getByRole('button', { name: 'Pay', exact: true }).click();
  await see(payer.getByText('Paid, thank you'));
  owed[byCard.name] = 0;

  const file = `Date,Description,Paid out,Paid in\n01/03/2027,RENT,900.00,\n01/03/2027,${byBank.name.toUpperCase()} ${byBank.number},,20.00\n`;
  await page.getByRole('tab', { name: 'Bank file' }).click();
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'bank.csv', mimeType: 'text/csv', buffer: Buffer.from(file) });
  await page.getByRole('button', { name: 'Record 1 ticked' }).click();
  await see(page.getByText('Payments recorded: 1').first());
  owed[byBank.name] -= 2000;

  await page.getByRole('tab', { name: 'Invoices' }).click();
  await page.getByRole('link', { name: credited.number }).click();
  await page.getByRole('button', { name: 'Credit note' }).click();
  await page.getByLabel('Amount before tax').fill('25');
  await page.getByLabel('Reason').fill('Late on the 14th');
  await page.getByRole('button', { name: 'Issue credit note' }).click();
  await see(page.getByRole('heading', { name: 'Credit note CN-000001' }));
  owed[credited.name] -= 3000;
  await page.close();

  // They fell due on 8 and 15 March.
  const later = await goTo('2027-04-05T09:00Z', 'statements?tab=debt');
  const debts = Object.entries(owed).filter(([, pence]) => pence !== 0);
  const rowOf = (name, late, credit) =>
    [
      name,
      '–',
      late ? pounds(late) : '–',
      '–',
      '–',
      '–',
      credit ? pounds(credit) : '–',
      pounds(late + credit),
    ].join(' ');
  for (const [name, pence] of debts)
    await see(
      later.getByRole('row', { name: rowOf(name, Math.max(0, pence), Math.min(0, pence)), exact: true }),
    );
  const [late, credit] = [Math.max, Math.min].map((side) => sum(debts.map(([, pence]) => side(0, pence))));
  await see(later.getByRole('row', { name: rowOf('Total', late, credit), exact: true }));
  await expectPage(later.getByRole('row')).toHaveCount(debts.length + 2);
});
