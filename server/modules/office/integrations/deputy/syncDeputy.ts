import type { SyncReport } from '../../../../../domain/platform/integrations.ts';
import type { Settings } from '../../../../../domain/settings/index.ts';
import { readPhone } from '../../../../../domain/text/phones.ts';
import { addMinutes } from '../../../../../domain/time/instants.ts';
import { firmRegion } from '../../../platform/records/region.ts';
import type { App } from '../../../platform/work/app.ts';
import { reading } from '../../../platform/work/work.ts';
import { type Employee, listEmployees, listRosters } from './deputyApi.ts';
import { importRosters, type Staff } from './importRosters.ts';
import { sendTimesheets } from './sendTimesheets.ts';

const DAYS_BACK = 7;

/** An employee is the driver with the same email, or else the only one with the same mobile number. */
async function matchDrivers(app: App, employees: readonly Employee[]): Promise<Staff> {
  const drivers = await app.db
    .selectFrom('users')
    .select(['id', 'email', 'mobile'])
    .where('user_type', '=', 'driver')
    .where('archived_at', 'is', null)
    .execute();
  const { country } = await firmRegion(reading(app, null));
  return new Map(
    employees.map(({ Id, DisplayName, ContactObject: contact }) => {
      const emails = [contact?.Email, contact?.Email1, contact?.Email2].map((text) =>
        text?.trim().toLowerCase(),
      );
      const phones = [contact?.Phone, contact?.Phone1, contact?.Phone2].flatMap(
        (text) => (text && readPhone(text, country)) || [],
      );
      const byPhone = drivers.filter(({ mobile }) => mobile && phones.includes(mobile));
      const driver =
        drivers.find(({ email }) => emails.includes(email)) ??
        (byPhone.length === 1 ? byPhone[0] : undefined);
      return [Id, { name: DisplayName ?? `#${Id}`, driverId: driver?.id }];
    }),
  );
}

/** Rosters become shifts, and clocked time goes back. The whole span is read each time, as rosters are swapped and published late. */
export async function syncDeputy(app: App, settings: Settings): Promise<Omit<SyncReport, 'at'>> {
  const inDays = (days: number): string => addMinutes(app.clock(), days * 24 * 60);
  const span = { from: inDays(-DAYS_BACK), to: inDays(settings.deputy_days_ahead) };
  const staff = await matchDrivers(app, await listEmployees(settings));
  const rosters = (await listRosters(settings, span)).filter(({ Published }) => Published);
  const shifts = await importRosters(app, rosters, staff, span);
  if (!settings.deputy_timesheets) return shifts;
  const sheets = await sendTimesheets(app, settings, rosters, staff, span);
  return { counts: { ...shifts.counts, ...sheets.counts }, skipped: [...shifts.skipped, ...sheets.skipped] };
}
