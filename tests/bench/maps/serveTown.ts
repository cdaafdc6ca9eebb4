import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_EMAIL, createFirm, signIn } from '../../support/firm.ts';
import { startProcess } from '../../support/serverProcess.ts';

export async function timed(task) {
  const began = performance.now();
  const result = await task();
  return [Number(((performance.now() - began) / 1000).toFixed(1)), result];
}

export const percent = (share) => `${(100 * share).toFixed(2)}%`;

/** Uploads a map, and waits until it is ready. `step` is for a server whose duties do not run by themselves. */
export async function giveMap(admin, city, file, step) {
  await admin.put(`/cities/${city.id}/map`, Buffer.isBuffer(file) ? file : readFileSync(file));
  for (; ; await sleep(100)) {
    await step?.();
    const map = await admin.get(`/cities/${city.id}/map`);
    if (map.state === 'failed') throw new Error(map.error);
    if (map.state === 'ready') return map;
  }
}

/** Gives `use` a built server in a process of its own, on an empty embedded store, with a firm in the town and no map yet. */
export async function serveTown({ name, country, time_zone, location }, use, place = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'waybill-bench-'));
  const server = await startProcess({ dataDir });
  try {
    const admin = await signIn(() => server.url, ADMIN_EMAIL);
    const firm = await createFirm(() => server.url, admin, {
      city: { name, country, time_zone, location },
      place: { location, ...place },
    });
    return await use({ ...server, dataDir, admin, firm });
  } finally {
    await server.kill('SIGTERM');
    rmSync(dataDir, { recursive: true });
  }
}

function read(path) {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Resident memory of all that a process has started, in MB. */
export function childMegabytes(pid) {
  const children = read(`/proc/${pid}/task/${pid}/children`).match(/\d+/g) ?? [];
  const own = (child) => Number(/VmRSS:\s*(\d+)/.exec(read(`/proc/${child}/status`))?.[1] ?? 0) / 1024;
  return Math.round(children.reduce((sum, child) => sum + own(child) + childMegabytes(child), 0));
}
