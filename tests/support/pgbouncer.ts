import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, onTestFinished, vi } from 'vitest';
import { postgresUrl, unprivileged } from './postgres.ts';
import { findProgram } from './programs.ts';

/** The real PgBouncer before a test's database, on a socket of its own. Gives the address that leads through it. */
export async function throughPgBouncer(database, settings) {
  const folder = mkdtempSync(join(tmpdir(), 'waybill-bouncer-'));
  const user = unprivileged();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const all = { unix_socket_dir: folder, listen_port: 5432, auth_type: 'any', ...settings };
  const lines = [
    '[databases]',
    `${database} = host=${inject('postgresSocket')} user=postgres`,
    '[pgbouncer]',
    ...Object.entries(all).map((setting) => setting.join(' = ')),
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${lines.join('\n')}\n`);
  const child = spawn(findProgram('pgbouncer'), ['pgbouncer.ini'], { ...user, cwd: folder, stdio: 'ignore' });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true });
  });
  await vi.waitUntil(() => existsSync(join(folder, '.s.PGSQL.5432')), { timeout: 20_000 });
  return postgresUrl(folder, database);
}
