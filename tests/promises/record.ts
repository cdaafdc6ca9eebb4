// Records what a release promises: `npm run promise -- NAME [CHECKOUT]`. The checkout must be built.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { clientOf } from '../support/client.ts';
import { environment, startProcess, WITH_ADMIN } from '../support/serverProcess.ts';
import { done } from '../support/whenDone.ts';
import { commandLine } from './commandLine.ts';
import { documentedApi, documentedSchema, userDocsOf } from './documented.ts';
import { workFirm } from './firm/workFirm.ts';
import {
  emptyTablesIn,
  engineVersion,
  FIXTURE_KEY,
  filesOf,
  releaseNames,
  THIS_CHECKOUT,
} from './releases.ts';

const [name, checkout = THIS_CHECKOUT] = process.argv.slice(2);
if (!name || releaseNames().includes(name)) throw new Error('Give a name that no recorded release has.');

const main = resolve(checkout, 'dist/server/cli/main.js');
const ENVIRONMENT = {
  ...WITH_ADMIN,
  WAYBILL_SECRET_KEY: FIXTURE_KEY,
  WAYBILL_ALLOW_PRIVATE_WEBHOOKS: '1',
};

async function interfacesOf(url) {
  const { get } = clientOf(() => url);
  const { program } = await import(pathToFileURL(resolve(checkout, 'dist/server/cli/program.js')));
  const pages = userDocsOf(checkout);
  return {
    openApi: gzipSync(JSON.stringify(documentedApi(await get('/api/openapi.json'), pages))),
    graphql: `${documentedSchema(await get('/api/schema.graphql'), pages)}\n`,
    // The docs send their readers to `--help`, so every flag is promised.
    commands: `${commandLine(program()).join('\n')}\n`,
    engine: `${engineVersion(checkout)}\n`,
  };
}

/** Gives the contents of each file of the record but the store. */
async function serveAndWork(dataDir) {
  const server = await startProcess({ dataDir }, ENVIRONMENT, [], main);
  try {
    const interfaces = await interfacesOf(server.url);
    return { ...interfaces, firm: `${JSON.stringify(await workFirm(() => server.url), null, 1)}\n` };
  } catch (error) {
    console.error(server.output());
    throw error;
  } finally {
    await done().finally(() => server.kill('SIGTERM'));
  }
}

const dataDir = mkdtempSync(join(tmpdir(), 'waybill-promise-'));
try {
  const contents = await serveAndWork(dataDir);
  const store = join(dataDir, 'store.waybill');
  execFileSync(process.execPath, [main, 'backup', store, '--data', dataDir], {
    env: environment(),
    stdio: 'inherit',
  });
  const empty = await emptyTablesIn(store);
  if (empty.length > 0)
    throw new Error(`Nothing was recorded. Have tests/promises/firm put rows in: ${empty.join(', ')}.`);

  const files = filesOf(name);
  mkdirSync(files.folder);
  copyFileSync(store, files.store);
  for (const [part, content] of Object.entries(contents)) writeFileSync(files[part], content);
} finally {
  rmSync(dataDir, { recursive: true, force: true });
}
