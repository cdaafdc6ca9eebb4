import type { DriverChoiceReason } from '../../../../domain/dispatch/reasons.ts';
import { ref } from '../../../../domain/entities/fields.ts';
import { fullName } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { obstacles } from '../../../planning/eligibility.ts';
import { resetOrder } from '../../lifecycle/commands/resetOrder.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { moveOrder } from '../../lifecycle/moves/moveOrder.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { refuseStale } from '../../platform/records/saveRecord.ts';
import { conflict, invalid, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { loadCandidates } from './candidates.ts';
import { loadWaitingOrder } from './waitingOrders.ts';

/** Tells the loser of a race who won it. */
export async function takenBy({ db }: Work, driverId: number): Promise<Refusal> {
  const driver = await db
    .selectFrom('users')
    .select(fullName('users').as('name'))
    .where('id', '=', driverId)
    .executeTakeFirstOrThrow();
  return conflict('order_taken', { driver: driver.name });
}

/** `force` assigns past eligibility and limits, and the log lists the rules that were passed. */
export async function assignOrder(
  work: Work,
  order: OrderRow,
  driverId: number,
  {
    force,
    why,
    isHandover,
  }: { force?: boolean; why?: DriverChoiceReason | 'accepted' | 'claimed'; isHandover?: boolean } = {},
): Promise<OrderRow> {
  await lockDriver(work, driverId);
  const [driver] = await loadCandidates(work, [driverId]);
  if (!driver) throw invalid({ user_id: 'not_a_driver' });

  const waiting = await loadWaitingOrder(work, order.id);
  if (!waiting) throw conflict('not_located');
  const broken = obstacles(driver, waiting.demand);
  if (broken[0] && (!force || broken[0] === 'disabled')) {
    throw new Refusal(409, 'not_eligible', { driver: driver.name }, { user_id: `obstacle_${broken[0]}` });
  }
  const details = {
    driver_id: driverId,
    driver_name: driver.name,
    why,
    ...(broken.length > 0 && { rules_passed: broken }),
  };
  return moveOrder(work, order, 'assigned', { driverId, details, forced: isHandover });
}

/**
 * A dispatcher's choice of driver, or of none. Taking an order from its driver needs `force` or the order's
 * `version`, as proof that the dispatcher knew: of two who assign at once, the second is told who has it.
 */
export async function assignByHand(
  work: Work,
  order: OrderRow,
  driverId: number | null,
  how: { force?: boolean; version?: number },
): Promise<OrderRow> {
  const knowsItsDriver =
    how.version === undefined ? how.force || driverId === null : how.version === order.version;
  if (order.user_id && !knowsItsDriver) throw await takenBy(work, order.user_id);
  refuseStale(order.version, how.version);
  if (driverId === null) return resetOrder(work, order, 'manual');

  await checkReferences(work, { user_id: ref('users') }, { user_id: driverId });
  return assignOrder(work, order, driverId, { force: how.force });
}
