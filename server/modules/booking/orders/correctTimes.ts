import type { OrderCorrection } from '../../../../domain/orders/input.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { DeadlineRule, OrderTimes, TimeWindow } from '../../../../domain/orders/times.ts';
import { hasTypedDeadline, pastFaults, timeFaults, timesAfter } from '../../../../domain/orders/times.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { findService } from '../../firm/network/findCompany.ts';
import { mainJob } from '../../lifecycle/goods/jobs.ts';
import { refuseFaults } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';

export function timesOf(order: OrderRow, jobs: readonly Job[]): OrderTimes {
  const windowAt = (kind: 'pickup' | 'delivery'): TimeWindow => windowOf(mainJob(jobs, kind));
  const { job_at, ready_at, deadline_at, deadline_typed } = order;
  return {
    ...windowAt('delivery'),
    job_at,
    ready_at,
    deadline_at,
    deadline_typed,
    pickup: windowAt('pickup'),
  };
}

export const windowOf = ({ window_start_at, window_end_at }: TimeWindow): TimeWindow => ({
  window_start_at,
  window_end_at,
});

const OWN_TIMES = ['job_at', 'ready_at', 'deadline_at', 'window_start_at', 'window_end_at'] as const;

const changesWindow = (before: TimeWindow, given: TimeWindow = {}): boolean =>
  (['window_start_at', 'window_end_at'] as const).some(
    (name) => given[name] !== undefined && given[name] !== before[name],
  );

/** A fault of the window is named on the time that was moved past it as well. */
function refuseBadTimes(
  work: Work,
  before: OrderTimes,
  given: OrderCorrection,
  after: OrderTimes,
  zone: string,
): void {
  const faults = timeFaults({ ...after, deadline_at: after.deadline_typed ? after.deadline_at : null });
  for (const name of ['job_at', 'ready_at'] as const)
    if (given.window_end_at === undefined && after.window_end_at && (given[name] ?? '') > after.window_end_at)
      faults[name] = 'after_window';
  refuseFaults({
    ...(changesWindow(before, given) && pastFaults(after, work.now, zone)),
    ...(changesWindow(before.pickup, given.pickup) && pastFaults(after.pickup, work.now, zone, 'pickup.')),
    ...faults,
  });
}

/** The order's times after a correction, which is refused if they would disagree. One of other fields leaves them alone. */
export async function correctTimes(
  work: Work,
  order: OrderRow,
  jobs: readonly Job[],
  given: OrderCorrection,
  zone: string,
): Promise<OrderTimes> {
  const before = timesOf(order, jobs);
  const { service_id = order.service_id } = given;
  const changesTimes =
    OWN_TIMES.some((name) => given[name] !== undefined && given[name] !== before[name]) ||
    changesWindow(before.pickup, given.pickup);
  if (!changesTimes && service_id === order.service_id) return before;

  const minutes = (await settingsFor(work, order)).deadline_minutes;
  const ruleOf = async (id: number | null): Promise<DeadlineRule> => ({
    service: await findService(work, id),
    minutes,
    zone,
  });
  const deadline_typed = hasTypedDeadline(before, await ruleOf(order.service_id));
  const rule = { ...(await ruleOf(service_id)), isPreOrder: order.assign_policy === 'queued' };
  const after = timesAfter({ ...before, deadline_typed }, given, rule);
  if (changesTimes) refuseBadTimes(work, before, given, after, zone);
  return after;
}
