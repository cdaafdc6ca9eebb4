import type { PreOrder } from '../../../domain/dispatch/planning.ts';
import { useFormat } from '../../../src/ui/format.ts';

/** Words what the customer was told, whatever the plan. */
export function usePromised(zone: string): (order: PreOrder) => string {
  const format = useFormat();
  return ({ window_start_at: start, window_end_at, deadline_at }) =>
    `${start ? `${format.moment(start, zone)} –` : '≤'} ${format.moment(window_end_at ?? deadline_at, zone)}`;
}
