import { DateTime } from 'luxon';
import type { Instant } from '../time/instants.ts';

const BACKUP_HOUR = 3;
/** A server that starts soon after the hour still makes the night's backup. */
const LATE_HOURS = 3;

export interface BackupTimes {
  /** Counted from the night's backup. More than a day means whole nights, and 0 means never. */
  everyHours: number;
  timeZone: string;
}

function latestTurn({ everyHours, timeZone }: BackupTimes, now: DateTime): DateTime {
  const local = now.setZone(timeZone);
  const night = (local.hour < BACKUP_HOUR ? local.minus({ days: 1 }) : local)
    .startOf('day')
    .set({ hour: BACKUP_HOUR });
  if (everyHours >= 24) return night;
  return night.plus({ hours: Math.floor(now.diff(night).as('hours') / everyHours) * everyHours });
}

/** A turn that was missed waits for the next, but a server that is off every night is backed up by day. */
export function isBackupDue(times: BackupTimes, last: Instant, at: Instant): boolean {
  if (times.everyHours === 0) return false;
  const [since, now] = [DateTime.fromISO(last), DateTime.fromISO(at)];
  const turn = latestTurn(times, now);
  const hoursBefore = turn.diff(since).as('hours');
  const nightsToSkip = Math.max(0, Math.round(times.everyHours / 24) - 1);
  // The extra hour is for a night on which the clocks go back.
  if (hoursBefore <= (nightsToSkip && nightsToSkip * 24 + 1)) return false;
  return now.diff(turn).as('hours') < LATE_HOURS || hoursBefore > times.everyHours + 1;
}
