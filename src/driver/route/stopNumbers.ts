import { useMemo } from 'react';
import type { DriverDay } from '../../../domain/field/driverDay.ts';
import { keep, phone, usePhone } from '../state/phone.ts';
import type { Kept } from '../state/store.ts';
import { visitsOf } from './visits.ts';

/** By order, where its drop-off comes in the round. A driver writes that on the parcel, so once it is loaded it stays. */
function stopNumbers(day: DriverDay, fixed: Kept['numbers'] = {}): Record<number, number> {
  const numbers = { ...fixed };
  let last = Math.max(0, ...Object.values(fixed));
  for (const { stop, orderStops } of visitsOf(day)) {
    if (stop.kind !== 'delivery') continue;
    const number = orderStops.map(({ order }) => numbers[order.id]).find(Boolean) ?? ++last;
    for (const { order } of orderStops) numbers[order.id] ??= number;
  }
  return numbers;
}

export const fixStopNumbers = (day: DriverDay): Promise<void> =>
  keep({ numbers: stopNumbers(day, phone().numbers) });

export function useStopNumbers(day: DriverDay): Record<number, number> {
  const { numbers } = usePhone();
  return useMemo(() => stopNumbers(day, numbers), [day, numbers]);
}
