import { expect, test } from 'vitest';
import { addSeconds } from '../../../domain/time/instants.ts';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { expectPage, see } from '../../support/expectPage.ts';
import { MOBILE, north } from '../../support/firm.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('a late order chimes, and a controller takes its ticket, puts it on the marketplace, replies and closes', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const page = await open(`${server.url}/admin/tickets/at_risk`, { session: await firm.staff('controller') });
  await see(page.getByText(/Nothing (needs|matches)/));
  await page.getByRole('button', { name: 'Sound for new tickets' }).click();
  await page.evaluate(() => {
    window.chimes = 0;
    OscillatorNode.prototype.start = () => window.chimes++;
    OscillatorNode.prototype.stop = () => {};
  });
  const order = await firm.order({ assign_policy: 'manual', deadline_at: addSeconds(server.now(), 2) });
  const row = page.getByRole('row', { name: order.number });
  await row.getByRole('button', { name: 'Take' }).click();
  await expect.poll(() => page.evaluate(() => window.chimes)).toBe(1);
  await row.getByText('Late').click();

  await page.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Marketplace' }).click();
  await see(page.getByText('Drivers who can claim it now: 1'));
  await page.getByRole('button', { name: 'Put on the marketplace' }).click();
  await expect.poll(() => driver.get(`${MOBILE}/marketplace`)).toMatchObject([{ id: order.id }]);
  await page.getByRole('main').getByRole('textbox').fill('Offered to all');
  await page.keyboard.press('Enter');
  await see(page.getByRole('log').getByText('Offered to all'));
  expect(await seriousAxeFaults(page)).toEqual([]);
  await page.getByRole('button', { name: 'Close', exact: true }).click();
  await see(page.getByRole('button', { name: 'Reopen' }));
});

test('a driver’s day is replayed, and they are clocked out from their page', async () => {
  const driver = await (await server.firm()).driver({ at: null });
  for (const step of [3, 2, 1]) await driver.moveTo(north(step * 100), addSeconds(server.now(), -step));
  const page = await open(`${server.url}/admin/drivers/${driver.id}?tab=activity`, { session: server.admin });
  const marker = page.locator('.leaflet-marker-icon');
  const atEnd = await marker.getAttribute('style');
  await page.getByRole('slider').press('Home');
  await expectPage(marker).not.toHaveAttribute('style', atEnd);

  await page.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Clock out' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Clock out' }).click();
  await see(page.getByRole('cell', { name: 'Clocked out' }));
});
