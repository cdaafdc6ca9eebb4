import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import type { WorkOwner } from './inHandOf.ts';
import { readWorkInHand } from './readWorkInHand.ts';

const MOST_NAMED = 20;

/** Nobody is removed with work in hand. The refusal, whose text is `code`, names the orders that the caller may see. */
export async function refuseWorkInHand(
  work: Work,
  owner: WorkOwner,
  id: number,
  code: string,
): Promise<void> {
  // Whatever gives a driver work holds this, so none is given between the look and the removal.
  if (owner === 'users')
    await work.db
      .selectFrom('driver_states')
      .select('user_id')
      .where('user_id', '=', id)
      .forNoKeyUpdate()
      .execute();
  const { count, orders, run_ids, given_up } = await readWorkInHand(work, owner, id);
  if (count + run_ids.length + given_up.length === 0) return;
  const names = [...new Set([...orders, ...given_up].map(({ number }) => number))];
  if (count + given_up.length === 0) throw conflict('driver_has_route');
  const hasMore = names.length > MOST_NAMED || count > orders.length;
  throw conflict(code, { numbers: [...names.slice(0, MOST_NAMED), ...(hasMore ? ['…'] : [])].join(', ') });
}

/** Nor does a warehouse go while parcels that it took in wait there to be sent back. */
export async function refuseParcelsLeft({ db }: Work, placeId: number): Promise<void> {
  const left = db
    .selectFrom('tickets')
    .innerJoin('parcels', 'parcels.order_id', 'tickets.order_id')
    .select('tickets.id')
    .where((row) => row.and({ kind: 'goods_left', status: 'open', holder_place_id: placeId }));
  if (await left.limit(1).executeTakeFirst()) throw conflict('parcels_left');
}
