import type { DriverReport } from '../state/outbox.ts';
import { enqueue } from '../state/phone.ts';
import { sync } from '../state/sync.ts';

/** Unlike `record`, it leaves the driver's last press its time to be undone. */
export async function say(report: Extract<DriverReport, { type: 'message' | 'read' }>): Promise<void> {
  await enqueue([report]);
  sync();
}
