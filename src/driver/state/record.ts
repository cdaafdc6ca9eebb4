import { Refusal } from './api.ts';
import type { DriverReport } from './outbox.ts';
import { enqueue, keep, phone, show, stamped } from './phone.ts';
import { postAlone } from './post.ts';
import { sync } from './sync.ts';

export const UNDO_SECONDS = 8;

/** Sends the last press without waiting any longer for an undo. */
export function release(): void {
  show({ held: undefined });
  sync();
}

/** Records what the driver did. With a `label` to name it by, it can be undone for a moment, and nobody is told until then. */
export async function record(reports: readonly DriverReport[], label?: string): Promise<void> {
  if (reports.length === 0) return;
  const earlier = phone().held;
  await enqueue(reports, label);
  const { held } = phone();
  if (held && held !== earlier) setTimeout(() => phone().held === held && release(), 1000 * UNDO_SECONDS);
  else show({ held: undefined });
  sync();
}

export function undo(): Promise<void> {
  const kept = keep({}, phone().held?.reports);
  show({ held: undefined });
  return kept;
}

/** For a PIN or a site's code, which only the server can check. Throws its refusal. With no signal, it gives them back to be recorded. */
export async function verify(reports: readonly DriverReport[]): Promise<readonly DriverReport[]> {
  if (!phone().isOnline) return reports;
  try {
    for (const report of reports) await postAlone(stamped(report), false);
    return [];
  } catch (error) {
    if (error instanceof Refusal && error.status !== 401) throw error;
    return reports;
  }
}
