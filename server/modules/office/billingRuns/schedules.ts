import type { Party } from '../../../../domain/billing/statements.ts';
import { PARTIES } from '../../../../domain/billing/statements.ts';
import type { City } from '../../../../domain/entities/city.ts';
import { LONGEST_REPORT_DAYS } from '../../../../domain/reports/dashboard.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { later } from '../../../../domain/time/instants.ts';
import { addDays, localDay, localHour, mondayOf } from '../../../../domain/time/localTime.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import type { Work } from '../../platform/work/work.ts';
import { transact } from '../../platform/work/work.ts';
import { startRun } from './startRun.ts';

/** By then, the phones that were offline on the last evening have reported. */
const RUN_FROM_HOUR = 6;

const SCHEDULES = { company: 'invoice_schedule', driver: 'payslip_schedule' } as const;

/**
 * A schedule begins with the period in which it is turned on, as earlier ones may have been billed some other way. From
 * then on each run starts where the last one ended, so a server that was off, or a change of schedule, leaves no gap.
 */
async function keepSchedule(
  work: Work,
  { id: city_id, time_zone }: City,
  party: Party,
  schedule: Settings['invoice_schedule'],
): Promise<void> {
  const { db, now } = work;
  const key = { city_id, party };
  if (schedule === 'off')
    return void (await db
      .deleteFrom('billing_schedules')
      .where((row) => row.and(key))
      .execute());
  const today = localDay(now, time_zone);
  const start = schedule === 'weekly' ? mondayOf(today) : `${today.slice(0, 8)}01`;
  const { next_from } = await db
    .insertInto('billing_schedules')
    .values({ ...key, next_from: start })
    .onConflict((clash) => clash.columns(['city_id', 'party']).doUpdateSet({ party }))
    .returning('next_from')
    .executeTakeFirstOrThrow();
  if (next_from === start || (next_from > start && next_from <= today)) return;
  if (today === start && localHour(now, time_zone) < RUN_FROM_HOUR) return;

  await db
    .updateTable('billing_schedules')
    .set({ next_from: start })
    .where((row) => row.and(key))
    .execute();
  // A day beyond today was written by a clock that has since been set right.
  if (next_from > today) return;
  const from = later(next_from, addDays(start, -LONGEST_REPORT_DAYS));
  await startRun(work, { ...key, from, to: addDays(start, -1), email: true }, null);
}

export async function startScheduledRuns(app: App): Promise<void> {
  for (const city of await app.db
    .selectFrom('cities')
    .selectAll()
    .where('archived_at', 'is', null)
    .execute()) {
    const settings = await settingsFor(app, { city_id: city.id });
    for (const party of PARTIES)
      await transact(app, null, (work) => keepSchedule(work, city, party, settings[SCHEDULES[party]]));
  }
}
