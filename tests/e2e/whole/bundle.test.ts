import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const WEB = join(import.meta.dirname, '../../../dist/web');

test('all that the console needs to start is at most 450 kB gzipped', () => {
  const files = readFileSync(join(WEB, 'admin/index.html'), 'utf8').match(/assets\/[^"]+\.(js|css)/g);
  const texts = readdirSync(join(WEB, 'assets')).find(
    (name) =>
      /^en-.*\.js$/.test(name) && readFileSync(join(WEB, 'assets', name), 'utf8').includes('menu.home'),
  );
  const bytes = [...files, `assets/${texts}`].reduce(
    (sum, file) => sum + statSync(join(WEB, `${file}.gz`)).size,
    0,
  );
  expect(bytes).toBeLessThanOrEqual(450_000);
});
