import type { SyncReport } from '../../../../../domain/platform/integrations.ts';
import type { Settings } from '../../../../../domain/settings/index.ts';
import { daysBefore, secondsBetween } from '../../../../../domain/time/instants.ts';
import { ServiceFailure } from '../../../platform/outside/callService.ts';
import type { App } from '../../../platform/work/app.ts';
import { addTimesheet, listTimesheets, type Roster, type Span } from './deputyApi.ts';
import type { Staff } from './importRosters.ts';

/** Less is a slip of the thumb. */
const SHORTEST_SECONDS = 60;

/** A timesheet needs an area: that of the employee's roster that starts nearest. */
function areaOf(rosters: readonly Roster[], employeeId: number, { from }: Span): number | null | undefined {
  const away = ({ StartTime }: Roster): number => Math.abs(secondsBetween(StartTime, from));
  return rosters.filter(({ Employee }) => Employee === employeeId).sort((a, b) => away(a) - away(b))[0]
    ?.OperationalUnit;
}

/** Sends each finished stretch of clocked time once. Time that Deputy already has a timesheet for is never sent. */
export async function sendTimesheets(
  app: App,
  settings: Settings,
  rosters: readonly Roster[],
  staff: Staff,
  span: Span,
): Promise<Omit<SyncReport, 'at'>> {
  const { db } = app;
  const employeeOf = new Map([...staff].map(([id, { driverId, name }]) => [driverId, { id, name }]));
  const periods = await db
    .selectFrom('clock_periods')
    .select(['id', 'user_id', 'started_at as from', 'ended_at as to'])
    .where('started_at', '>=', span.from)
    .where('id', 'not in', db.selectFrom('deputy_timesheets').select('clock_period_id'))
    .orderBy('id')
    .execute();
  const due = periods.flatMap(({ to, ...period }) => {
    const employee = employeeOf.get(period.user_id);
    return to && employee && secondsBetween(period.from, to) >= SHORTEST_SECONDS
      ? [{ ...period, to, employee }]
      : [];
  });
  const theirs =
    due.length > 0 ? await listTimesheets(settings, { ...span, from: daysBefore(span.from, 1) }) : [];

  const report = { counts: { timesheets: 0 }, skipped: [] as SyncReport['skipped'] };
  for (const { id, employee, ...period } of due) {
    const skip = (reason: string): unknown =>
      report.skipped.push({ reason, name: employee.name, at: period.from });
    const overlap = theirs.find(
      ({ Employee, StartTime, EndTime, Discarded }) =>
        Employee === employee.id &&
        !Discarded &&
        StartTime < period.to &&
        (EndTime ?? period.to) > period.from,
    );
    // One with the same start is ours, from a sync that never heard the reply.
    if (overlap && Math.abs(secondsBetween(overlap.StartTime, period.from)) >= SHORTEST_SECONDS) {
      skip('has_timesheet');
      continue;
    }
    if (!overlap) {
      const area = areaOf(rosters, employee.id, period);
      const isTaken =
        area && (await addTimesheet(settings, employee.id, area, period).catch(unlessOnlyThisOne));
      if (!isTaken) {
        skip(area ? 'timesheet_refused' : 'no_roster');
        continue;
      }
      report.counts.timesheets++;
    }
    await db.insertInto('deputy_timesheets').values({ clock_period_id: id }).execute();
  }
  return report;
}

/** One timesheet that Deputy will not take, as in a closed pay period, must not hold up the rest. */
function unlessOnlyThisOne(error: unknown): false {
  if (error instanceof ServiceFailure && [400, 409, 417, 422].includes(error.httpStatus)) return false;
  throw error;
}
