import { expect, test } from 'vitest';
import { billingFirm } from '../../support/billing.ts';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { see } from '../../support/expectPage.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const open = useBrowser();

test('an owner sees which customer loses money, opens its orders, and exports the drivers’ table', async () => {
  const firm = await billingFirm(server);
  const driver = await firm.newDriver({ pay_basis: 'hour', pay_rate: 1200 });
  const order = await firm.orderAt('pickup_started', driver);
  server.tick(3600);
  await driver.carry(order);
  server.tick(1800);

  const page = await open(`${server.url}/admin/dashboard?tab=margin&from=2027-01-12&to=2027-01-12`, {
    session: await firm.staff('manager'),
  });
  await see(page.getByRole('heading', { name: 'Customers that lose money: 1' }));
  await see(page.getByRole('row', { name: 'Paid hours with no work £0.00 £6.00' }));
  await see(page.getByText('No vehicle has costs'));
  expect(await seriousAxeFaults(page, 'main')).toEqual([]);
  await page
    .getByRole('link', { name: `${firm.company.name} -£7.00` })
    .first()
    .click();
  await see(
    page.getByRole('row', { name: `${order.number} · ${firm.company.name} £5.00 £12.00 £0.00 -£7.00` }),
  );

  await page.goBack();
  await page.getByRole('tab', { name: 'Route', exact: true }).click();
  await page
    .getByText(/^Route \d+ · \d+ \w+ \d{4} · Sam/)
    .first()
    .waitFor();
  await page.getByRole('tab', { name: 'Driver', exact: true }).click();
  await see(page.getByRole('row', { name: `${driver.last_name} £5.00 £18.00` }));
  await page.getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('margin-by-driver-2027-01-12-2027-01-12.csv');
});
