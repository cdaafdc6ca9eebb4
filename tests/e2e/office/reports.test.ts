import { expect, test } from 'vitest';
import { addMinutes } from '../../../domain/time/instants.ts';
import { localDay } from '../../../domain/time/localTime.ts';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { see } from '../../support/expectPage.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ now: new Date().toISOString() });
const open = useBrowser();

test('a manager finds the site of a late delivery, opens its order, and issues the company’s statement', async () => {
  const firm = await server.firm();
  const driver = await firm.driver();
  const day = localDay(server.now(), 'Europe/London');
  const order = await firm.orderAt('pickup_arrived', driver, { deadline_at: addMinutes(server.now(), 5) });
  await server.pass(600);
  for (const order_status of ['pickup_done', 'delivery_started', 'delivery_arrived', 'delivery_done'])
    await driver.report(order, { order_status });
  const waiting = await firm.order({ assign_policy: 'queued', job_at: order.job_at });
  await server.pass();

  const page = await open(`${server.url}/admin/dashboard?tab=delivery&from=${day}&to=${day}`, {
    session: await firm.staff('manager'),
  });
  const site = page.getByRole('row', { name: firm.place.name });
  await see(site);
  expect(await seriousAxeFaults(page, 'main')).toEqual([]);
  await site.getByRole('link').first().click();
  await see(page.getByRole('link', { name: order.number }));
  await page.goBack();

  await site.getByRole('link', { name: 'Invoice' }).click();
  await page.getByRole('button', { name: 'Issue invoice' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Issue invoice' }).click();
  const pdf = page.getByRole('row', { name: 'C-000001' }).getByRole('button', { name: 'PDF' });
  const [download] = await Promise.all([page.waitForEvent('download'), pdf.click()]);
  expect(download.suggestedFilename()).toBe('C-000001.pdf');

  await page.goto(`${server.url}/reports/company/${firm.company.id}/daily-preorders?day=${day}`);
  await see(page.getByRole('row', { name: waiting.number }));
});
