import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DateTime } from 'luxon';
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

  // The next is made at night in the firm's zone, and pushes the oldest of the eight out.
  await server.firm({ city: { time_zone: 'Pacific/Auckland' } });
  for (let day = 1; day <= 6; day++) writeFileSync(join(folder, `scheduled-2020-01-0${day}.waybill`), '');
  writeFileSync(join(folder, 'before-upgrade-2019.waybill'), '');
  const madeAt = DateTime.now().setZone('Pacific/Auckland');
  const night = madeAt.set({ hour: 3, minute: 0 }).plus({ days: madeAt.hour < 3 ? 0 : 1 });
  const at = async (time) => {
    await backupDuty(new AbortController().signal).run({ ...server.app, clock: () => time.toUTC().toISO() });
    return readdirSync(folder).sort();
  };
  expect(await at(DateTime.max(DateTime.now(), night.minus({ hours: 1 })))).toContain(
    'scheduled-2020-01-01.waybill',
  );
  const kept = await at(night);
  expect([kept.length, ...kept.slice(0, 2)]).toEqual([
    8,
    'before-upgrade-2019.waybill',
    'scheduled-2020-01-02.waybill',
  ]);

  // A backup by a clock that was years ahead holds back no other, and is the first to go.
  const ahead = (await at(night.plus({ years: 5 }))).at(-1);
  const after = await at(night.plus({ days: 1 }));
  expect([after.length, after.includes(ahead)]).toEqual([8, false]);
});
