// Records what a release promises: `npm run promise -- NAME`. The store is a short run of the demo.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { ADMIN_EMAIL, signIn } from '../support/firm.ts';
import { environment, MAIN, startProcess, WITH_ADMIN } from '../support/serverProcess.ts';
import { commandLine } from './commandLine.ts';
import { engineVersion, filesOf, releaseNames } from './releases.ts';

const DEMO = ['--demo', '--drivers', '4', '--speed', '60', '--history-days', '0'];
const DELIVERED = 5;

const [name] = process.argv.slice(2);
if (!name || releaseNames().includes(name)) throw new Error('Give a name that no recorded release has.');

const files = filesOf(name);
const dataDir = mkdtempSync(join(tmpdir(), 'waybill-promise-'));
const server = await startProcess({ dataDir }, WITH_ADMIN, DEMO);
try {
  const admin = await signIn(() => server.url, ADMIN_EMAIL);
  while ((await admin.list('orders', { status: 'delivery_done' })).length < DELIVERED) await sleep(1000);
  mkdirSync(files.folder, { recursive: true });
  writeFileSync(files.openApi, gzipSync(JSON.stringify(await admin.get('/api/openapi.json'))));
  writeFileSync(files.graphql, `${await admin.get('/api/schema.graphql')}\n`);
  writeFileSync(files.commands, `${commandLine().join('\n')}\n`);
  writeFileSync(files.engine, `${engineVersion()}\n`);
  const backup = [MAIN, 'backup', files.store, '--data', join(dataDir, 'demo')];
  execFileSync(process.execPath, backup, { env: environment(), stdio: 'inherit' });
} finally {
  await server.kill('SIGTERM');
  rmSync(dataDir, { recursive: true, force: true });
}
