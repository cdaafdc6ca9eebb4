import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../../platform/work/app.ts';

// A shop gives a webhook five seconds, and its order can wait longer than that. So in a burst, answering comes first.

const QUIET_MILLISECONDS = 250;

const busyUntil = new WeakMap<App, number>();

/** Webhooks are coming faster than they can be stored one by one. */
export function noteBurst(app: App): void {
  busyUntil.set(app, performance.now() + QUIET_MILLISECONDS);
}

/** Waits for a quiet moment, but no longer than `until`. */
export async function outwaitBurst(app: App, until: number): Promise<void> {
  while (performance.now() < Math.min(until, busyUntil.get(app) ?? 0)) await sleep(QUIET_MILLISECONDS / 5);
}
