import { expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { openPhone, press, signInOnPhone } from '../../support/driverApp.ts';
import { see } from '../../support/expectPage.ts';
import { MOBILE, signInDriver } from '../../support/firm.ts';
import { door, plannedFirm } from '../../support/plans.ts';
import { useServer } from '../../support/server.ts';
import { expectSound, hear } from './steps.ts';

const server = useServer({ now: new Date().toISOString() });
const open = useBrowser();

async function drawRoundTheEast(page) {
  await press(page, 'Draw round stops');
  const { x, y, width, height } = await page.locator('.lasso').boundingBox();
  await page.mouse.move(x + width / 2 + 20, y + 60);
  await page.mouse.down();
  for (const [right, down] of [
    [width - 5, 60],
    [width - 5, height - 5],
    [width / 2 + 20, height - 5],
  ])
    await page.mouse.move(x + right, y + down);
  await page.mouse.up();
}

test('the day after tomorrow is planned, changed by a colleague, stored, and driven on its day', async () => {
  const firm = await plannedFirm(server);
  await firm.settings({ break_after_minutes: 60 });
  const small = await firm.rostered({ first_name: 'Bo', vehicle: { capacity: 2000 } });
  await firm.rostered({ first_name: 'Di', vehicle: { capacity: 50_000 } });
  await firm.drops(8, { service_seconds: 1200 });
  const page = await open(`${server.url}/admin/planning`, { session: server.admin });
  await see(page.getByRole('button', { name: /8 orders · 2 drivers/, pressed: true }));
  await press(page, 'Plan routes');
  await see(page.getByRole('heading', { name: /^2 routes · 8 orders/ }));
  await see(page.getByRole('img', { name: /^Reload at/ }).first());
  await see(page.getByRole('img', { name: /^Break at/ }).first());
  await expectSound(page);

  const theirs = await open(page.url(), { session: await firm.staff('controller') });
  await see(theirs.getByText('Ada Admin has this plan open too.'));
  await firm.drop(door(9));
  await press(theirs, 'Take in');
  await see(theirs.getByText('Moved by the last step: 1'));
  await drawRoundTheEast(theirs);
  await theirs.getByRole('button', { name: /^→ Di/ }).click();
  await see(theirs.getByRole('button', { name: /Bo .* → Di/ }).first());
  await press(theirs, 'Create routes');
  await see(theirs.getByText('2 routes stored'));
  await see(page.getByRole('button', { name: 'Release routes now' }));

  const phone = await openPhone(open, `${server.url}/driver`);
  await signInOnPhone(phone, small);
  await press(phone, 'Not now');
  await see(phone.getByRole('heading', { name: 'Coming up' }));
  await firm.until(8);
  await hear(phone.getByRole('button', { name: 'Accept' }));

  const driver = await signInDriver(() => server.url, small);
  const stops = await driver.get(`${MOBILE}/stops`);
  for (const { order_id, kind } of stops) {
    server.tick(300);
    await driver.carry({ id: order_id }, `${kind}_done`);
  }
  await server.pass();
  const review = await open(`${server.url}/admin/runs/${stops[0].run_id}`, { session: server.admin });
  await see(review.getByRole('heading', { name: 'Planned against driven' }));
  await press(review, 'Keep as a pattern', 'Keep as a pattern');
  await expect.poll(async () => (await server.admin.get(`/runs/${stops[0].run_id}`)).is_pattern).toBe(true);
});
