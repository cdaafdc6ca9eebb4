import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Wait } from '../../../../domain/dispatch/drivers.ts';
import type { Order } from '../../../../domain/entities/order.ts';
import { emptyHanded, obstacles } from '../../../planning/eligibility.ts';
import { passedOver } from '../../../planning/rounds/byDistance.ts';
import type { RoundDriver, WaitingOrder } from '../../../planning/rounds/model.ts';
import { IS_OPEN_INVITATION } from '../../lifecycle/drivers/invitations.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import type { Reading } from '../../platform/work/work.ts';
import { liveDrivers } from '../drivers/liveDrivers.ts';
import { loadRoundDrivers } from './loadRound.ts';
import { loadWaitingOrder } from './waitingOrders.ts';

/** What the order itself says of its wait, before any driver is looked at. */
function ownReason({ located, marketplace, status, dispatch_at }: Order): Wait | undefined {
  if (!located) return { reason: 'no_pin' };
  if (marketplace) return { reason: 'marketplace' };
  if (status === 'open') return dispatch_at ? { reason: 'scheduled', at: dispatch_at } : { reason: 'manual' };
  return dispatch_at ? undefined : { reason: 'out_of_rounds' };
}

function driversReason(drivers: RoundDriver[], order: WaitingOrder): Wait {
  const ruledOut = (each: RoundDriver[]): Wait => ({
    reason: 'nobody_suited',
    obstacles: [...new Set(each.flatMap((driver) => obstacles(driver, order.demand)))],
  });
  const working = drivers.filter(({ is_clocked_in }) => is_clocked_in);
  if (working.length === 0) return { reason: 'nobody_working' };
  const suited = working.filter((driver) => obstacles(emptyHanded(driver), order.demand).length === 0);
  if (suited.length === 0) return ruledOut(working.map(emptyHanded));
  const askable = suited.filter((driver) => !passedOver(driver, order));
  if (askable.length === 0) return { reason: 'passed_over' };
  if (askable.some(({ order_count, offer_count }) => order_count + offer_count === 0))
    return { reason: 'in_turn' };
  const [at] = askable.flatMap(({ route }) => route.at(-1)?.eta_at ?? []).sort();
  return { reason: 'all_busy', at };
}

/** Why the order has no driver yet, going by the drivers whom the reader may see. Null if it is not waiting for one. */
export async function whyWaiting(reading: Reading, orderId: number): Promise<Wait | null> {
  const order = await readOrder(reading, orderId);
  if (order.status !== 'open' && order.status !== 'dispatching') return null;
  const own = ownReason(order);
  if (own) return own;
  const offers = await reading.db
    .selectFrom('invitations')
    .select('user_id')
    .where('order_id', '=', orderId)
    .where(IS_OPEN_INVITATION)
    .execute();
  const drivers = await liveDrivers(reading);
  const asked = drivers.filter(({ id }) => offers.some(({ user_id }) => user_id === id));
  if (asked.length > 0) return { reason: 'offered', drivers: asked.map(({ name }) => name) };
  const waiting = await loadWaitingOrder(reading, orderId);
  const ids = idsOf(drivers);
  return waiting ? driversReason(await loadRoundDrivers(reading, ids), waiting) : null;
}
