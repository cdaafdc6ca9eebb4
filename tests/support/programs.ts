import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * A test that needs a missing program is skipped, with a note that ends "is not on PATH", which `npm test` reports.
 * Under CI it fails, as a skip there would hide it for good.
 */
export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found && process.env.CI) throw new Error(`${names[0]} is not on PATH, and CI skips no test for that`);
  return found && realpathSync(found);
}
