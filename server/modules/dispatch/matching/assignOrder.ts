import { idsOf, keyedById } from '../../../../domain/collections/lists.ts';
import type { Obstacle } from '../../../../domain/dispatch/reasons.ts';
import { ref } from '../../../../domain/entities/fields.ts';
import type { EventDetails } from '../../../../domain/orders/events.ts';
import { fullName, isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Candidate } from '../../../planning/eligibility.ts';
import { alsoCarrying, obstacles } from '../../../planning/eligibility.ts';
import { resetOrder } from '../../lifecycle/commands/resetOrders.ts';
import { lockDrivers } from '../../lifecycle/drivers/driverState.ts';
import type { Move } from '../../lifecycle/moves/move.ts';
import { ordersOf, refuseIllegal } from '../../lifecycle/moves/move.ts';
import { moveOrder, moveOrders } from '../../lifecycle/moves/moveOrders.ts';
import { checkReferences } from '../../platform/records/references.ts';
import { refuseStale } from '../../platform/records/saveRecord.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach, onlyOutcome, withAccepted } from '../../platform/refusals/outcomes.ts';
import { conflict, invalid, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { loadCandidates } from './candidates.ts';
import { loadWaitingOrders } from './waitingOrders.ts';

/** Tells the loser of a race who won it. */
export async function takenBy({ db }: Work, driverId: number): Promise<Refusal> {
  const driver = await db
    .selectFrom('users')
    .select(fullName('users').as('name'))
    .where('id', '=', driverId)
    .executeTakeFirstOrThrow();
  return conflict('order_taken', { driver: driver.name });
}

export const notEligible = ({ name }: Candidate, rule: Obstacle, field = 'user_id'): Refusal =>
  new Refusal(409, 'not_eligible', { driver: name }, { [field]: `obstacle_${rule}` });

export interface DriverForOrder {
  order: OrderRow;
  driverId: number;
  /** Assigns past eligibility and limits. The log lists the rules that were passed. */
  force?: boolean;
  why?: EventDetails['why'];
  isHandover?: boolean;
}

/** Gives each locked order to its driver, who is judged as carrying those that they were given before it. */
export async function assignOrders(
  work: Work,
  wanted: readonly DriverForOrder[],
): Promise<Outcome<OrderRow>[]> {
  const driverIds = [...new Set(wanted.map(({ driverId }) => driverId))];
  await lockDrivers(work, driverIds);
  const drivers = keyedById(await loadCandidates(work, driverIds));
  const waiting = keyedById(await loadWaitingOrders(work, isAnyOf('id', idsOf(ordersOf(wanted)))));

  const moves = await attemptEach(wanted, ({ order, driverId, force, why, isHandover }): Move => {
    const [driver, demand] = [drivers.get(driverId), waiting.get(order.id)?.demand];
    if (!driver) throw invalid({ user_id: 'not_a_driver' });
    if (!demand) throw conflict('not_located');
    const broken = obstacles(driver, demand);
    if (broken[0] && (!force || broken[0] === 'disabled')) throw notEligible(driver, broken[0]);

    const details = {
      driver_id: driverId,
      driver_name: driver.name,
      why,
      ...(broken.length > 0 && { rules_passed: broken }),
    };
    const move: Move = { order, to: 'assigned', driverId, details, forced: isHandover };
    refuseIllegal(work, move);
    drivers.set(driverId, alsoCarrying(driver, demand));
    return move;
  });
  return withAccepted(moves, (allowed) => moveOrders(work, allowed));
}

export const assignOrder = async (
  work: Work,
  order: OrderRow,
  driverId: number,
  how: Omit<DriverForOrder, 'order' | 'driverId'> = {},
): Promise<OrderRow> => onlyOutcome(await assignOrders(work, [{ order, driverId, ...how }]));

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

/** The driver's own choice, which needs no accepting. If they hold its goods already, it is on board at once. */
export async function takeOrder(
  work: Work,
  order: OrderRow,
  driverId: number,
  why: 'accepted' | 'claimed',
): Promise<OrderRow> {
  const given = await assignOrder(work, order, driverId, { why });
  return given.status === 'assigned' ? moveOrder(work, given, 'order_arrived') : given;
}
