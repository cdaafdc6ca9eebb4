import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from './postgres.ts';
import { SHORT_RUN } from './serverProcess.ts';

const MEMORY = '/dev/shm';
const ROOM_NEEDED = 4 * 2 ** 30;

/** The embedded store waits for the disk at each commit, and a folder in memory answers at once. */
function quickestFolder() {
  const room = existsSync(MEMORY) && statfsSync(MEMORY);
  return room && room.bavail * room.bsize > ROOM_NEEDED ? MEMORY : tmpdir();
}

/** Making an embedded store takes seconds and copying one does not. It is made while the first tests load. */
function makeTemplate(folder) {
  return spawn(process.execPath, [SHORT_RUN, join(import.meta.dirname, 'makeTemplate.js'), folder], {
    stdio: 'inherit',
  });
}

export default function setup(project) {
  const runs = (...names) => project.vitest.projects.some(({ name }) => names.includes(name));
  const parent = quickestFolder();
  const scratch = mkdtempSync(join(parent, 'waybill-test-'));
  const maker = runs('embedded', 'e2e') ? makeTemplate(join(scratch, 'template')) : undefined;
  const postgres = runs('postgres', 'e2e') ? startPostgres({ parent }) : undefined;
  project.provide('scratch', scratch);
  project.provide('postgresSocket', postgres?.socketFolder ?? null);
  return () => {
    maker?.kill();
    postgres?.stop();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  };
}
