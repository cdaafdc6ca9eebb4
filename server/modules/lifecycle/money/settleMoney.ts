import { sql } from 'kysely';
import { groupBy, idsOf, nth } from '../../../../domain/collections/lists.ts';
import type { DueLine } from '../../../../domain/money/ledger/dueLines.ts';
import { dueLines, linesBetween, totalOf } from '../../../../domain/money/ledger/dueLines.ts';
import type { EventDetails } from '../../../../domain/orders/events.ts';
import type { MoneyCause } from '../../../../domain/orders/moneyLines.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import type { Work } from '../../platform/work/work.ts';
import type { NewOrderEvent } from '../events/events.ts';
import { logEvents } from '../events/events.ts';
import type { Posting } from './postLines.ts';
import { postLines } from './postLines.ts';

type Account = Pick<OrderRow, 'id' | 'currency' | 'booking_id' | 'money_facts'> & { posted: DueLine[] };

/** The orders and the rest of their bookings, locked, each with its lines so far. */
async function lockAccounts({ db }: Work, orderIds: readonly number[]): Promise<Account[]> {
  const booked = sql`array(select id from orders where booking_id = any(array(
    select booking_id from orders where ${isAnyOf('id', orderIds)})))`;
  const locked = await sql<Omit<Account, 'posted'>>`
    select id, currency, booking_id, money_facts from orders
    where id = any(${orderIds}::int[] || ${booked}) order by id for no key update`.execute(db);
  // Read after the locks are had, so that the lines of a command that held them are among these.
  const lines = await db
    .selectFrom('money_lines')
    .select(['order_id', 'kind', 'reason', 'note', 'user_id', 'day', 'job_id', 'amount'])
    .where(isAnyOf('order_id', idsOf(locked.rows)))
    .orderBy('id')
    .execute();
  const byOrder = groupBy(lines, ({ order_id }) => order_id);
  return locked.rows.map((order) => ({ ...order, posted: byOrder.get(order.id) ?? [] }));
}

/** A step of the order's own is in its log already, and its lines name it as their cause. */
const LOGGED: MoneyCause[] = ['by_hand', 'corrected', 'booking', 'pay_plan'];

function priceEvents({ order, cause, lines }: Posting & { order: Account }): NewOrderEvent[] {
  const change = (kind: DueLine['kind']): EventDetails['price_for_company'] => {
    const [before, added] = [totalOf(order.posted, kind), totalOf(lines, kind)];
    return added === 0 ? undefined : { before, after: before + added };
  };
  const details = { price_for_company: change('charge'), price_for_driver: change('pay') };
  const isLogged = LOGGED.includes(cause) && Object.values(details).some(Boolean);
  return isLogged ? [{ order_id: order.id, event_type: 'prices_changed', details }] : [];
}

/** Posts the difference between what these orders and their bookings should have and the lines so far. */
export async function settleMoney(work: Work, causes: ReadonlyMap<number, MoneyCause>): Promise<void> {
  if (causes.size === 0) return;
  const accounts = await lockAccounts(work, [...causes.keys()]);
  const bookings = groupBy(accounts, ({ id, booking_id }) => booking_id ?? `order ${id}`);
  const postings = [...bookings.values()]
    .flatMap((booking) => {
      const due = dueLines(booking.map(({ money_facts }) => money_facts));
      return booking.map((order, index) => ({
        order,
        cause: causes.get(order.id) ?? 'booking',
        lines: linesBetween(order.posted, nth(due, index)),
      }));
    })
    .filter(({ lines }) => lines.length > 0);
  if (postings.length === 0) return;
  await postLines(work, postings);
  await logEvents(work, postings.flatMap(priceEvents));
}
