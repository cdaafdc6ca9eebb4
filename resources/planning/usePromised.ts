import type { PlanOrder } from '../../domain/dispatch/planning.ts';
import { secondsBetween } from '../../domain/time/instants.ts';
import { useFormat } from '../../src/ui/format.ts';

const HALF_A_DAY = 12 * 3600;

/** Words what the customer was told, whatever the plan. */
export function usePromised(
  zone?: string,
): (order: Pick<PlanOrder, 'window_start_at' | 'window_end_at' | 'deadline_at'>) => string {
  const format = useFormat();
  return ({ window_start_at: start, window_end_at, deadline_at }) => {
    const end = window_end_at ?? deadline_at;
    if (!start) return `≤ ${format.moment(end, zone)}`;
    const word = secondsBetween(start, end) < HALF_A_DAY ? format.time : format.moment;
    return `${format.moment(start, zone)} – ${word(end, zone)}`;
  };
}
