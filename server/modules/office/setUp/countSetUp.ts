import { SET_UP_COUNTS, type SetUpCount, type SetUpCounts } from '../../../../domain/firm/setUp.ts';
import type { Row } from '../../../db/expressions.ts';
import { countEach, countInUse } from '../../firm/network/counters.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Reading } from '../../platform/work/work.ts';

/** The home page asks only whether a step is done, and must not count a firm's whole history. */
const MOST = 100;

async function countMaps({ db, actor }: Reading): Promise<number> {
  const cities = db.selectFrom('cities').select('id').where(inScope(actor, 'cities'));
  const maps = db.selectFrom('maps').select('city_id').distinct().where('state', '<>', 'failed');
  return (await maps.where('city_id', 'in', cities).execute()).length;
}

async function countClockedIn({ db, actor }: Reading): Promise<number> {
  const people = db.selectFrom('users').select('id').where(inScope(actor, 'users'));
  const states = db.selectFrom('driver_states').select('user_id').where('clocked_in_at', 'is not', null);
  return (await states.where('user_id', 'in', people).limit(MOST).execute()).length;
}

/** Of some orders only, as a firm with more than those is not new. */
function someStatuses({ db, actor }: Reading): Promise<{ status: string }[]> {
  const orders = db.selectFrom('orders').select('status').where('archived_at', 'is', null);
  return orders.where(inScope(actor, 'orders')).limit(MOST).execute();
}

export async function countSetUp(reading: Reading): Promise<SetUpCounts> {
  const orders = await someStatuses(reading);
  const ordersIn = async (wanted: string): Promise<number> =>
    orders.filter(({ status }) => status === wanted).length;
  const records = (table: string, having: Row = {}): Promise<number> =>
    countInUse(reading, table, having, MOST);
  const special: Partial<Record<SetUpCount, () => Promise<number>>> = {
    maps: () => countMaps(reading),
    drivers: () => records('users', { user_type: 'driver' }),
    clocked_in: () => countClockedIn(reading),
    delivered: () => ordersIn('delivery_done'),
    cancelled: () => ordersIn('order_cancelled'),
  };
  return countEach(SET_UP_COUNTS, (name) => special[name]?.() ?? records(name));
}
