import { expect as expectPage } from '@playwright/test';
import { expect, test } from 'vitest';
import { seriousAxeFaults, useBrowser } from '../support/browser.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();
const see = (locator) => expectPage(locator).toBeVisible({ timeout: 20_000 });

const FILE = `Ref,Name,Ring,Address,Postcode,Lat,Lng,From,To
A1,Ann Lee,07700900111,4 Mill Lane,NP20 1AA,51.59,-2.99,03/04/2027 09:00,10:30
A2,Bo Chen,12,6 Mill Lane,NP20 1AA,51.58,-2.98,03/04/2027 09:00,10:30
A3,Cy Diaz,07700900113,,NP20 1AA,51.57,-2.99,03/04/2027 09:00,10:30`;

test('a clerk maps a column, mends a phone and an address in place, imports, and undoes it', async () => {
  const firm = await server.firm();
  const page = await open(`${server.url}/admin/orders`, { session: await firm.staff('dispatcher') });
  await page.getByRole('link', { name: 'Import' }).click();
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'day.csv', mimeType: 'text/csv', buffer: Buffer.from(FILE) });
  await see(page.getByText('03/04/2027 was read as Sat 3 Apr'));
  await page.getByRole('button', { name: 'Columns' }).click();
  await page.getByLabel('Ring').selectOption('phone');
  await see(page.getByText('Not a possible phone number'));
  expect(await seriousAxeFaults(page)).toEqual([]);

  for (const [row, label, text] of [
    [3, 'Phone', '07700 900112'],
    [4, 'Address', '8 Mill Lane'],
  ]) {
    await page
      .getByRole('form', { name: `Row ${row}` })
      .getByLabel(label)
      .fill(text);
    await page.keyboard.press('Enter');
  }
  await page.getByRole('button', { name: 'Import 3 orders' }).click();
  await see(page.getByText('Orders made: 3'));
  expect(await server.admin.list('orders', { q: 'Chen' })).toMatchObject([{ phone: '+447700900112' }]);

  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await see(page.getByText('Undone: 3 cancelled'));

  await page.getByRole('button', { name: 'Another file' }).click();
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'Name\tRing\tAddress\nZoë Roy\t07700900114\t9 Mill Lane');
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await see(page.getByText('Zoë Roy'));
  await see(page.getByRole('button', { name: 'Import 1 order' }));
});
