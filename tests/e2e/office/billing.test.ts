import { expect, test } from 'vitest';
import { billingFirm } from '../../support/billing.ts';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { PNG } from '../../support/pictures.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const open = useBrowser();
const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();

test('a bookkeeper spreads a payment over two invoices and reverses it, and the merchant sees the balance', async () => {
  const firm = await billingFirm(server);
  const [first, second] = [await firm.invoice(), await firm.invoice(2)];
  const page = await open(`${server.url}/admin/payments`, { session: await firm.staff('manager') });
  await press(page, 'Record a payment');
  await page.getByRole('dialog').getByRole('combobox', { name: 'Company' }).fill(firm.company.name);
  await page.getByRole('option', { name: firm.company.name }).click();
  await page.getByLabel('Amount').fill('10');
  await expectPage(page.getByLabel(second.number)).toHaveValue('4');
  await page.getByLabel(second.number).fill('3');
  await see(page.getByText('£1.00 stays as credit.'));
  await press(page, 'Save');
  await page.getByRole('cell', { name: `${first.number}, ${second.number}` }).click();
  expect(await firm.balances(first, second)).toEqual([0, 900]);

  await press(page, 'Reverse');
  await page.getByRole('dialog').getByRole('button', { name: 'Reverse' }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await firm.balances(first, second)).toEqual([600, 1200]);

  const merchant = await open(`${server.url}/admin/statements`, { session: await firm.staff('observer') });
  await expectPage(merchant.getByRole('group', { name: 'Balance' })).toContainText('£18.00');
  await merchant.getByRole('link', { name: second.number, exact: true }).click();
  const [download] = await Promise.all([
    merchant.waitForEvent('download'),
    press(merchant, 'Proof of delivery (PDF)'),
  ]);
  expect(download.suggestedFilename()).toMatch(/\.pdf$/);
  await expectPage(merchant.getByRole('button', { name: 'Record a payment' })).toHaveCount(0);
  expect(await seriousAxeFaults(merchant)).toEqual([]);
});

test('the logo that an admin uploads is on the next invoice', async () => {
  const page = await open(`${server.url}/admin/settings?tab=billing`, { session: server.admin });
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer: PNG });
  await see(page.getByRole('img', { name: 'Logo' }));
  const firm = await billingFirm(server);
  expect(String(await firm.pdf(await firm.invoice()))).toContain('/DCTDecode');
});
