import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPostgres } from './postgres.ts';

export default function setup(project) {
  const scratch = mkdtempSync(join(tmpdir(), 'waybill-test-'));
  const needsPostgres = project.vitest.projects.some(({ name }) => ['postgres', 'e2e'].includes(name));
  const postgres = needsPostgres ? startPostgres() : undefined;
  project.provide('scratch', scratch);
  project.provide('postgresSocket', postgres?.socketFolder ?? null);
  return () => {
    postgres?.stop();
    rmSync(scratch, { recursive: true, force: true });
  };
}
