import { sql } from 'kysely';
import { valueAt } from '../../../../domain/collections/lists.ts';
import type { Handover, MoneyFacts } from '../../../../domain/money/ledger/facts.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';
import { lockDriver } from '../drivers/driverState.ts';
import type { Change } from '../runs/change.ts';
import type { Note } from './noteFacts.ts';
import { lockFacts, noteFacts, saveNotes } from './noteFacts.ts';
import { workRater } from './payPlans.ts';

/** The giver's last handover of the day, if any of it still waits to be collected. */
async function openHandoverId(work: Work, giverId: number, day: string): Promise<number | undefined> {
  const waits = sql`jsonb_build_object('handovers', jsonb_build_array(jsonb_build_object('id', handovers.id, 'state', 'arranged')))`;
  const open = await work.db
    .selectFrom('handovers')
    .select('id')
    .where((row) => row.and({ user_id: giverId, day }))
    .where(
      sql<boolean>`exists (select from orders where orders.id = any(order_ids) and money_facts @> ${waits})`,
    )
    .orderBy('id', 'desc')
    .executeTakeFirst();
  return open?.id;
}

async function joinHandover(
  work: Work,
  orderId: number,
  giverId: number,
  day: string,
): Promise<Pick<Handover, 'id' | 'is_paid_here'>> {
  const { db } = work;
  // Two dispatchers may each hand over one of the giver's orders at once.
  await lockDriver(work, giverId);
  const openId = await openHandoverId(work, giverId, day);
  if (openId) {
    await sql`update handovers set order_ids = order_ids || ${orderId}::int where id = ${openId}`.execute(db);
    return { id: openId, is_paid_here: false };
  }
  const added = db.insertInto('handovers').values({ user_id: giverId, day, order_ids: [orderId] });
  return { ...(await added.returning('id').executeTakeFirstOrThrow()), is_paid_here: true };
}

/** The giver has carried the order part of its way. They are paid once, however many orders leave them together. */
export function noteHandover(
  work: Work,
  given: OrderRow,
  giverId: number,
  { isFresh }: { isFresh: boolean },
): Promise<void> {
  return noteFacts(work, given.id, 'handover', async (facts, order) => {
    const isNoted = (each: Handover): boolean => each.driver_id === giverId && each.state === 'arranged';
    if (facts.handovers.some(isNoted))
      return {
        ...facts,
        handovers: facts.handovers.map((each) => (isNoted(each) ? { ...each, is_fresh: isFresh } : each)),
      };
    const day = localDay(work.now, order.time_zone);
    const handover: Handover = {
      ...(await workRater(work, [giverId]))(order, giverId, day),
      ...(await joinHandover(work, order.id, giverId, day)),
      state: 'arranged',
      is_fresh: isFresh,
      rate: (await settingsFor(work, given)).handover_pay ?? null,
    };
    return { ...facts, handovers: [...facts.handovers, handover] };
  });
}

const isIn = ({ handovers }: MoneyFacts, id: number): boolean => handovers.some((each) => each.id === id);

/** Where the order that carried a handover's pay has left it, the next of its orders carries it. */
export async function passOnHandoverPay(change: Change, notes: readonly Note[]): Promise<void> {
  const left = notes.flatMap(({ order, facts }) =>
    order.money_facts.handovers.filter(({ id, is_paid_here }) => is_paid_here && !isIn(facts, id)),
  );
  for (const { id, agreed_pay } of left) {
    const { order_ids } = await change.db
      .selectFrom('handovers')
      .select('order_ids')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    const orders = await lockFacts(change, order_ids);
    const order = order_ids
      .map((each) => valueAt(orders, each))
      .find(({ money_facts }) => isIn(money_facts, id));
    if (!order) continue;
    const handovers = order.money_facts.handovers.map((each) =>
      each.id === id ? { ...each, is_paid_here: true, agreed_pay } : each,
    );
    await saveNotes(change, [{ order, cause: 'handover', facts: { ...order.money_facts, handovers } }]);
  }
}
