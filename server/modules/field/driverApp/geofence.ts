import { metresBetween, type Point } from '../../../../domain/geo/points.ts';
import type { EventDetails } from '../../../../domain/orders/events.ts';
import type { OrderStatus } from '../../../../domain/orders/lifecycle.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { type Instant, secondsBetween } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { warnDriver } from '../../firm/users/warnings.ts';
import { pendingJobs } from '../../lifecycle/goods/jobs.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';

/** A phone stops reporting behind its navigation app, so an older position says nothing of where the driver is. */
const FRESH_SECONDS = 300;

export interface StepAtStop {
  order: OrderRow;
  jobs: readonly Job[];
  to: OrderStatus;
  at: Instant;
  /** Where the phone says that the step was taken. */
  location?: Point | null;
}

async function whereAt({ db }: Work, driverId: number, at: Instant): Promise<Point | undefined> {
  const before = await db
    .selectFrom('positions')
    .select(['lat', 'lng', 'recorded_at'])
    .where('user_id', '=', driverId)
    .where('recorded_at', '<=', at)
    .orderBy('recorded_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return before && secondsBetween(before.recorded_at, at) <= FRESH_SECONDS ? before : undefined;
}

/** The site's QR code proves that the driver is there, wherever their phone puts them. */
async function hasScannedSite({ db }: Work, job: Job): Promise<boolean> {
  if (job.kind !== 'pickup') return false;
  const scan = db
    .selectFrom('proofs')
    .select('id')
    .where((row) => row.and({ job_id: job.id, attempt: job.attempts, kind: 'site_code' }));
  return Boolean(await scan.executeTakeFirst());
}

/** Holds a step that is taken at a stop to the order's geofence. Gives what the log should say of it. */
export async function checkGeofence(
  work: Work,
  driverId: number,
  { order, jobs, to, at, location }: StepAtStop,
): Promise<Pick<EventDetails, 'metres_from_stop'>> {
  const isAtStop = order.status.startsWith(to.replace(/_.*/, '')) && /_(arrived|done)$/.test(to);
  const [job] = isAtStop ? pendingJobs(jobs, to.startsWith('pickup') ? 'pickup' : 'delivery') : [];
  const stop = job?.location;
  if (!stop) return {};
  const { geofence, geofence_radius: radius } = await settingsFor(work, order);
  if (geofence === 'disabled' || (await hasScannedSite(work, job))) return {};

  const here = location ?? (await whereAt(work, driverId, at));
  if (!here && geofence === 'mandatory') throw conflict('geofence_no_position');
  const metres = here ? Math.round(metresBetween(here, stop)) : 0;
  if (metres <= radius) return {};
  if (geofence === 'mandatory') throw conflict('outside_geofence', { metres, radius });
  if (to.endsWith('_done')) await warnDriver(work, driverId, 'outside_geofence', order.number);
  return { metres_from_stop: metres };
}
