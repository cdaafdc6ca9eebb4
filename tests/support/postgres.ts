import { execFileSync } from 'node:child_process';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram } from './programs.ts';

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivileged() {
  if (process.getuid() !== 0) return {};
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

/** A throwaway server on a socket of its own, or undefined if PostgreSQL is not installed. */
export function startPostgres({ durable = false, parent = tmpdir() } = {}) {
  const initdb = findProgram('initdb');
  if (!initdb) return undefined;

  const folder = mkdtempSync(join(parent, 'waybill-pg-'));
  const user = unprivileged();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    execFileSync(join(dirname(initdb), program), ['-D', 'data', ...args], {
      ...user,
      cwd: folder,
      stdio: 'ignore',
    });

  run('initdb', '--no-sync', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C');
  const options = `-k ${folder} -h '' -c fsync=${durable} -c deadlock_timeout=200ms`;
  const start = () => run('pg_ctl', 'start', '-w', '-l', 'log', '-o', options);
  const crash = () => run('pg_ctl', 'stop', '-m', 'immediate');
  start();
  return {
    socketFolder: folder,
    start,
    crash,
    stop() {
      crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export const postgresUrl = (socketFolder, database) =>
  `postgres://postgres@localhost/${database}?host=${socketFolder}`;
