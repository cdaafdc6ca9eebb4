import { existsSync } from 'node:fs';
import { chmod, lstat, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** All that Waybill keeps in a data folder. */
const OWN = /^(store(\.new)?|files|backups|snapshots|lock|secret\.key|demo(-.+)?)$/;
const FOR_OTHERS = 0o077;

/** A folder is closed after what it holds, so one that is closed needs no look inside. */
async function close(path: string, found = stat): Promise<void> {
  const entry = await found(path);
  if ((entry.mode & FOR_OTHERS) === 0 || entry.uid !== process.getuid?.()) return;
  if (entry.isDirectory()) for (const name of await readdir(path)) await close(join(path, name), lstat);
  if (entry.isDirectory() || entry.isFile()) await chmod(path, entry.mode & 0o700);
}

/**
 * Closes to other accounts what was made or copied in with wider rights. The folder itself is left as it is if it
 * also holds something else, since `--data` may name a home folder or `/tmp`.
 */
export async function makePrivate(dataDir: string): Promise<void> {
  if (!existsSync(dataDir)) return;
  const names = await readdir(dataDir);
  const own = names.filter((name) => OWN.test(name));
  for (const name of own) await close(join(dataDir, name));
  const isForEveryone = ((await stat(dataDir)).mode & 0o1000) !== 0;
  if (own.length === names.length && !isForEveryone) await close(dataDir);
}
