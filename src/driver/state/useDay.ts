import { useMemo } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { afterReport } from './afterReport.ts';
import { ownReports, usePhone } from './phone.ts';

/** The day as the server last gave it, with all that the driver has done since. */
export function useDay(): DriverDay | undefined {
  const state = usePhone();
  return useMemo(() => {
    const taken = ownReports(state).filter((report) => !state.awaited?.includes(report));
    return state.day && taken.reduce(afterReport, state.day);
  }, [state]);
}
