import type { Statement } from '../../../../domain/billing/statements.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { readStatement } from '../statements/seenStatements.ts';
import {
  allocate,
  asCredit,
  asDebt,
  itemOfPayment,
  openCredits,
  openPayouts,
  openStatements,
} from './allocations.ts';
import { lockBooks } from './books.ts';
import { holderOf, storePayment } from './rules.ts';

async function holdCash(work: Work, statement: StoredStatement): Promise<void> {
  const about = { statement_id: statement.id, statement_numbers: statement.number };
  const held = await storePayment(asSystem(work), {
    ...holderOf(statement),
    ...about,
    kind: 'cash_held',
    amount: statement.cash_held,
  });
  await allocate(work, [itemOfPayment(held)], await openPayouts(work, statement));
}

/** Puts a new statement in its holder's account. It takes their credit or, if it is in their favour, goes against what they owe. */
export async function enterStatement(
  work: Work,
  statement: StoredStatement,
  paysOutCash: boolean,
): Promise<void> {
  if (statement.cash_held > 0) await holdCash(work, statement);
  if (statement.due < 0) await allocate(work, [asCredit(statement)], await openStatements(work, statement));
  if (statement.due <= 0) return;
  const all = await openCredits(work, statement);
  const usable = all.filter(({ is_cash }) => !(is_cash && paysOutCash));
  // Cash that was corrected downwards comes out of what is still held of it.
  const corrected = { ...asDebt(statement), open: Math.min(statement.due, -statement.cash) };
  const fromCash = await allocate(
    work,
    all.filter((each) => !usable.includes(each)),
    [corrected],
  );
  const credit_used =
    fromCash +
    (await allocate(work, usable, [asDebt({ id: statement.id, balance: statement.due - fromCash })]));
  if (credit_used > 0)
    await work.db.updateTable('statements').set({ credit_used }).where('id', '=', statement.id).execute();
}

/** Sets all of the holder's credit against it, held cash too. */
export async function setCreditAgainst(work: Work, id: number): Promise<Statement> {
  await lockBooks(work);
  const statement = await readStatement(work, id);
  if ((await allocate(work, await openCredits(work, statement), [asDebt(statement)])) === 0)
    throw conflict('no_credit_to_use');
  return readStatement(work, id);
}
