import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backupDuty } from '../../../server/modules/office/upkeep/scheduledBackups.ts';
import { seriousAxeFaults, useBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const server = useServer({ realTime: true });
const open = useBrowser();

test('an admin sees why a backup failed, tries it again, and sees the good one', async () => {
  const folder = join(server.app.location.dataDir, 'backups');
  writeFileSync(folder, 'a file in the way');
  const page = await open(`${server.url}/admin/health`, { session: server.admin });
  await page.getByText('No backup has been made').waitFor();
  await page.getByRole('button', { name: 'Back up now' }).click();
  const failure = page.getByRole('alert').filter({ hasText: 'EEXIST' });
  await failure.waitFor();
  expect(await seriousAxeFaults(page, 'main')).toEqual([]);

  rmSync(folder);
  await failure.getByRole('button', { name: 'Try again' }).click();
  await page.getByText('Last good backup').waitFor();
  await failure.waitFor({ state: 'detached' });

  // The next is due a day later, and pushes the oldest of the eight out.
  for (let day = 1; day <= 6; day++) writeFileSync(join(folder, `scheduled-2020-01-0${day}.waybill`), '');
  writeFileSync(join(folder, 'before-upgrade-2019.waybill'), '');
  const afterHours = async (hours) => {
    await backupDuty().run({
      ...server.app,
      clock: () => new Date(Date.now() + hours * 3_600_000).toISOString(),
    });
    return readdirSync(folder).sort();
  };
  expect(await afterHours(23)).toContain('scheduled-2020-01-01.waybill');
  const kept = await afterHours(24);
  expect([kept.length, ...kept.slice(0, 2)]).toEqual([
    8,
    'before-upgrade-2019.waybill',
    'scheduled-2020-01-02.waybill',
  ]);
});
