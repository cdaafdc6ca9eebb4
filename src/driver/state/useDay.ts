import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { afterReport } from './afterReport.ts';
import type { QueuedReport } from './outbox.ts';
import type { PhoneState } from './phone.ts';
import { ownReports, usePhone } from './phone.ts';

let last: { day: DriverDay; reports: QueuedReport[]; result: DriverDay } | undefined;

/** The day as the server last gave it, with all that the driver has done since. Hours with no signal make that hundreds of steps, so only the new ones are worked in. */
export function dayOf(state: PhoneState): DriverDay | undefined {
  const { day } = state;
  if (!day) return undefined;
  const reports = ownReports(state).filter(({ type }) => type !== 'position');
  const known =
    last?.day === day && last.reports.every((report, index) => report === reports[index]) ? last : undefined;
  const result = reports.slice(known?.reports.length).reduce(afterReport, known?.result ?? day);
  last = { day, reports, result };
  return result;
}

export const useDay = (): DriverDay | undefined => dayOf(usePhone());
