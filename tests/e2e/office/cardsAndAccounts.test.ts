import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { billingFirm } from '../../support/billing.ts';
import { useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';
import { useStripe } from '../../support/stripe.ts';

const server = useServer({ realTime: true, withoutDuties: true });
const open = useBrowser();

test('a merchant pays an invoice by card, and the office exports it and unmarks the export', async () => {
  await useStripe(server);
  const firm = await billingFirm(server);
  const { number } = await firm.invoice();

  const merchant = await open(`${server.url}/admin/statements`, { session: await firm.staff('dispatcher') });
  await merchant.goto(await merchant.getByRole('link', { name: 'Pay by card' }).getAttribute('href'));
  await merchant.getByRole('button', { name: 'Pay £6.00 by card' }).click();
  await merchant.getByRole('button', { name: 'Pay', exact: true }).click();
  await merchant.getByText('Paid, thank you').waitFor();

  const office = await open(`${server.url}/admin/statements?tab=accounts`, { session: server.admin });
  const download = office.waitForEvent('download');
  await office.getByRole('button', { name: 'Export for Xero' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain(number);
  await office.getByText('There is no new invoice').waitFor();
  await office.getByRole('button', { name: 'Unmark' }).click();
  await office.getByRole('dialog').getByRole('button', { name: 'Unmark' }).click();
  await office.getByText('1 invoice', { exact: true }).waitFor();
});
