// An account is a list of debts and credits, each with an amount that is still open. Setting one against another is an
// allocation, and nothing else changes a balance.

import { sql } from 'kysely';
import type { Statement } from '../../../../domain/billing/statements.ts';
import { sum } from '../../../../domain/collections/lists.ts';
import type { Payment } from '../../../../domain/entities/payment.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import type { AccountHolder } from './books.ts';
import { isHeldBy } from './books.ts';

export interface OpenItem {
  table: 'statements' | 'payments';
  id: number;
  /** Never below 0, whichever side it is on. */
  open: number;
  /** It is the company's customers' cash. */
  is_cash?: boolean;
}

type Item = Pick<OpenItem, 'table' | 'id'>;

export const openOf = (items: readonly OpenItem[]): number => sum(items.map(({ open }) => open));

export const itemOfPayment = ({ id, unallocated }: Payment): OpenItem => ({
  table: 'payments',
  id,
  open: unallocated,
});

type WithBalance = Pick<Statement, 'id' | 'balance'>;

/** Nothing is open on a statement whose balance is on the other side. */
export const asDebt = ({ id, balance }: WithBalance): OpenItem => ({
  table: 'statements',
  id,
  open: Math.max(0, balance),
});
export const asCredit = ({ id, balance }: WithBalance): OpenItem => asDebt({ id, balance: -balance });

/** Oldest first. */
export async function openCredits({ db }: Reading, holder: AccountHolder): Promise<OpenItem[]> {
  const { rows } = await sql<OpenItem>`
    select "table", id, open, is_cash from (
      select 'statements' as "table", id, -balance as open, party = 'company' and cash > cash_held as is_cash, created_at
      from statements where ${isHeldBy(holder)} and balance < 0
      union all select 'payments', id, unallocated, kind = 'cash_held', created_at
      from payments where ${isHeldBy(holder)} and unallocated > 0 and kind in ('payment', 'cash_held')) as credits
    order by created_at, id`.execute(db);
  return rows;
}

/** The longest due first. */
export async function openStatements({ db }: Reading, holder: AccountHolder): Promise<OpenItem[]> {
  const unpaid = db
    .selectFrom('statements')
    .select(['id', 'balance'])
    .where(isHeldBy(holder))
    .where('balance', '>', 0);
  return (await unpaid.orderBy('due_on').orderBy('id').execute()).map(asDebt);
}

/** Cash that was paid out before any invoice had it. */
export async function openPayouts({ db }: Reading, holder: AccountHolder): Promise<OpenItem[]> {
  const payouts = db.selectFrom('payments').selectAll().where(isHeldBy(holder)).where('kind', '=', 'payout');
  return (await payouts.where('unallocated', '>', 0).orderBy('id').execute()).map(itemOfPayment);
}

/** `change` is what a debt's balance moves by. A statement from before invoices has none to move. */
async function move(work: Work, { table, id }: Item, amount: number, change: number): Promise<void> {
  if (table === 'statements')
    await sql`update statements set balance = balance + ${change} where id = ${id} and kind <> 'statement'`.execute(
      work.db,
    );
  else await sql`update payments set unallocated = unallocated - ${amount} where id = ${id}`.execute(work.db);
  work.announce(table, id);
}

const idIn = (item: Item, table: Item['table']): number | null => (item.table === table ? item.id : null);

/** Below 0, it undoes as much. */
export async function postAllocation(
  work: Work,
  credit: Item,
  debt: Item,
  amount: number,
  refund_id?: number,
): Promise<void> {
  await work.db
    .insertInto('allocations')
    .values({
      ...{ from_payment_id: idIn(credit, 'payments'), from_statement_id: idIn(credit, 'statements') },
      ...{ to_payment_id: idIn(debt, 'payments'), to_statement_id: idIn(debt, 'statements') },
      ...{ amount, refund_id, created_at: work.now },
    })
    .execute();
  await move(work, credit, amount, amount);
  await move(work, debt, amount, -amount);
}

/** Sets the credits against the debts, each in its order, until one side runs out. Gives the sum. */
export async function allocate(
  work: Work,
  credits: readonly OpenItem[],
  debts: readonly OpenItem[],
): Promise<number> {
  const left = credits.map((credit) => ({ ...credit }));
  for (const debt of debts) {
    let owed = debt.open;
    for (const credit of left) {
      const amount = Math.min(credit.open, owed);
      if (amount <= 0) continue;
      await postAllocation(work, credit, debt, amount);
      credit.open -= amount;
      owed -= amount;
    }
  }
  return openOf(credits) - openOf(left);
}

/** What stands against a payment on either side, with the amount of each, the latest first. */
export async function allocatedWith({ db }: Reading, paymentId: number): Promise<OpenItem[]> {
  const { rows } = await sql<OpenItem>`
    select case when statement_id is null then 'payments' else 'statements' end as "table",
      coalesce(statement_id, payment_id) as id, sum(amount) as open
    from (select id as turn, to_statement_id as statement_id, to_payment_id as payment_id, amount from allocations where from_payment_id = ${paymentId}
      union all select id, from_statement_id, from_payment_id, amount from allocations where to_payment_id = ${paymentId}) as others
    group by statement_id, payment_id having sum(amount) > 0 order by max(turn) desc`.execute(db);
  return rows;
}
