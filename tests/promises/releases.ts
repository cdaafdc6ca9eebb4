import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FOLDER = join(import.meta.dirname, 'released');

export const releaseNames = () => (existsSync(FOLDER) ? readdirSync(FOLDER) : []);

export const filesOf = (name) => ({
  folder: join(FOLDER, name),
  store: join(FOLDER, name, 'store.waybill'),
  openApi: join(FOLDER, name, 'openapi.json.gz'),
  graphql: join(FOLDER, name, 'schema.graphql'),
  commands: join(FOLDER, name, 'commands.txt'),
  engine: join(FOLDER, name, 'pglite.txt'),
});

/** An embedded store's folder opens only in the minor version of PGlite that wrote it. */
export function engineVersion() {
  const { dependencies } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  return dependencies['@electric-sql/pglite'].replace(/\.\d+$/, '');
}
