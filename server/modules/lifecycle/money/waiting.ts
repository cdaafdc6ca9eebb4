import { sql } from 'kysely';
import type { MoneyFacts } from '../../../../domain/money/ledger/facts.ts';
import { waitingCharge } from '../../../../domain/money/pricing.ts';
import { collectAt } from '../../../../domain/orders/collection.ts';
import { later, secondsBetween } from '../../../../domain/time/instants.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import { jobsOf, mainJob } from '../goods/jobs.ts';
import type { CheckedMove } from '../moves/move.ts';

export const mayHaveWaited = ({ order, to }: CheckedMove): boolean =>
  to === 'pickup_done' &&
  order.status === 'pickup_arrived' &&
  Boolean(order.money_facts.terms.later?.waiting_per_minute);

/** One wait is charged once, however many of the company's orders it collects. */
async function isChargedAlready({ db }: Work, order: OrderRow): Promise<boolean> {
  const charged = db
    .selectFrom('jobs')
    .innerJoin('orders', 'orders.id', 'jobs.order_id')
    .select('jobs.id')
    .where('jobs.user_id', '=', order.user_id)
    .where('jobs.done_at', '>', order.status_at)
    .where('orders.company_id', '=', order.company_id)
    .where(
      sql<boolean>`jobs.kind = 'pickup' and (money_facts ->> 'waited_until')::timestamptz = jobs.done_at`,
    );
  return Boolean(await charged.executeTakeFirst());
}

/** A wait counts from the driver's arrival or the time agreed, whichever is later. */
export async function withWait(work: Work, facts: MoneyFacts, move: CheckedMove): Promise<MoneyFacts> {
  const { order, at } = move;
  const rates = order.money_facts.terms.later;
  if (!rates || !mayHaveWaited(move)) return facts;
  const pickup = mainJob(await jobsOf(work, order.id), 'pickup');
  const isHandover = pickup.done_at !== at;
  const seconds = secondsBetween(later(order.status_at, collectAt(order, pickup.window_start_at)), at);
  if (isHandover || waitingCharge(rates, seconds) === 0) return facts;
  return (await isChargedAlready(work, order))
    ? facts
    : { ...facts, waits: [...facts.waits, seconds], waited_until: at };
}
