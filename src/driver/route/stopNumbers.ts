import { useMemo } from 'react';
import { groupBy } from '../../../domain/collections/lists.ts';
import type { CarriedOrder, DriverDay } from '../../../domain/field/driverDay.ts';
import { useUi } from '../../ui/UiContext.ts';
import { keep, phone, usePhone } from '../state/phone.ts';
import type { Kept } from '../state/store.ts';
import { callOf, canBeMade, isHeld, visitsOf } from './visits.ts';

/** By order, where its drop-off comes in the round. A driver writes that on the parcel, so once it is loaded it stays. */
function stopNumbers(day: DriverDay, fixed: Kept['numbers'] = {}): Record<number, number> {
  const numbers = { ...fixed };
  const taken = new Set(Object.values(fixed));
  let last = 0;
  function nextFree(): number {
    do last++;
    while (taken.has(last));
    return last;
  }
  // Orders for one door may be far apart in the route until they are aboard.
  const drops = visitsOf(day).filter(({ stop }) => stop.kind === 'delivery');
  for (const visits of groupBy(drops, (visit) => `${callOf(visit)} ${visit.stop.window_start_at}`).values()) {
    const ids = visits.flatMap(({ orderStops }) => orderStops.map(({ order }) => order.id));
    const number = ids.map((id) => numbers[id]).find(Boolean) ?? nextFree();
    for (const id of ids) numbers[id] ??= number;
  }
  return numbers;
}

/** A new round starts again at 1, around any parcel that is left over. What is aboard has its number, whichever phone loaded it. */
export function numbersToKeep(day: DriverDay, fixed: Kept['numbers'] = {}): Record<number, number> {
  const drops = visitsOf(day).filter((visit) => visit.stop.kind === 'delivery' && !isHeld(visit));
  const isOver = drops.every(({ orderStops }) => orderStops.every(({ order }) => !fixed[order.id]));
  const left = isOver
    ? Object.fromEntries(day.orders.flatMap(({ id }) => (fixed[id] ? [[id, fixed[id]]] : [])))
    : fixed;
  return drops.some((visit) => canBeMade(visit) && !left[visit.order.id]) ? stopNumbers(day, left) : left;
}

export const fixStopNumbers = (day: DriverDay): Promise<void> =>
  keep({ numbers: stopNumbers(day, phone().numbers) });

export function useStopNumbers(day: DriverDay): Record<number, number> {
  const { numbers } = usePhone();
  return useMemo(() => stopNumbers(day, numbers), [day, numbers]);
}

/** "Stop 17 · 17 Park Road", or the address alone for an order that has no number. */
export function usePlaceInRound(day: DriverDay): (order: CarriedOrder) => string {
  const { translate } = useUi();
  const numbers = useStopNumbers(day);
  return ({ id, address_line_1 }) =>
    [numbers[id] && translate('driver.stop_number', { number: numbers[id] }), address_line_1]
      .filter(Boolean)
      .join(' · ');
}
