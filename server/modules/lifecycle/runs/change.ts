import type { MoneyCause } from '../../../../domain/orders/moneyLines.ts';
import type { Work } from '../../platform/work/work.ts';
import { settleMoney } from '../money/settleMoney.ts';
import type { SettlingCause, Unsettled } from './settleRuns.ts';
import { settleRuns } from './settleRuns.ts';

/**
 * A transaction in which jobs, stops, a run's driver or an order's money change. Whatever writes those takes a `Change`, and only
 * `changing` makes one, so nothing is left unsettled.
 */
export interface Change extends Work {
  unsettled: Unsettled & { money: Map<number, MoneyCause> };
}

/** Runs `write`, and then settles the money and the runs that it touched, once. Inside another change, that one settles them. */
export async function changing<T>(
  work: Work | Change,
  write: (change: Change) => Promise<T>,
  cause: SettlingCause = {},
): Promise<T> {
  if ('unsettled' in work) return write(work);

  const unsettled: Change['unsettled'] = { runIds: new Set(), orderIds: new Set(), money: new Map() };
  const result = await write({ ...work, unsettled });
  await settleMoney(work, unsettled.money);
  await settleRuns(work, unsettled, cause);
  return result;
}
