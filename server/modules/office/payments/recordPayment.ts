import { sql } from 'kysely';
import * as z from 'zod';
import type { Statement } from '../../../../domain/billing/statements.ts';
import { amountOf } from '../../../../domain/billing/statements.ts';
import { idsOf, keyedById, sum, valueAt } from '../../../../domain/collections/lists.ts';
import { currency, id, largeMoney } from '../../../../domain/entities/fields.ts';
import type { Payment } from '../../../../domain/entities/payment.ts';
import { DEBIT_KINDS } from '../../../../domain/entities/payment.ts';
import { daysBetween } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { readCity } from '../../firm/network/readCity.ts';
import { conflict, invalid, Refusal } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';
import { asSystem } from '../../platform/work/work.ts';
import { recipientOf } from '../statements/recipient.ts';
import { seenStatements } from '../statements/seenStatements.ts';
import type { OpenItem } from './allocations.ts';
import { allocate, itemOfPayment, openOf, openStatements } from './allocations.ts';
import type { AccountHolder } from './books.ts';
import { lockBooks, moneyText, refusePartOfCity } from './books.ts';
import { payBack, paymentToRefund } from './payBack.ts';
import type { NewPayment } from './rules.ts';
import { holderOf, readPayment, storePayment } from './rules.ts';

/** Beside a payment's own fields. With no statement named, a payment goes to the holder's oldest. */
export const paymentExtras = {
  company_id: id().optional(),
  user_id: id().optional(),
  currency: currency().optional(),
  /** In place of `statement_id`. Each takes its `amount`, or else all that it owes. An empty list keeps it all as credit. */
  allocations: z
    .array(z.object({ statement_id: id(), amount: largeMoney(1).optional() }))
    .max(500)
    .optional(),
};

export type PaymentInput = Pick<Payment, 'amount'> &
  Partial<
    Pick<
      Payment,
      'kind' | 'method' | 'paid_on' | 'statement_id' | 'payment_id' | 'reference' | 'note' | 'external_id'
    >
  > &
  z.output<z.ZodObject<typeof paymentExtras>>;

/** A payment run can be dated ahead. Further than this is a slip of the hand. */
const MOST_DAYS_AHEAD = 366;

type Named = Statement & { most?: number };

async function namedStatements(work: Work, { statement_id, allocations }: PaymentInput): Promise<Named[]> {
  if (statement_id && allocations) throw invalid({ allocations: 'or_statement_id' });
  const asked = allocations ?? (statement_id ? [{ statement_id, amount: undefined }] : []);
  const field = allocations ? 'allocations' : 'statement_id';
  const ids = asked.map((each) => each.statement_id);
  if (new Set(ids).size < ids.length) throw invalid({ allocations: 'statement_twice' });
  const found = keyedById(await seenStatements(work).where(isAnyOf('id', ids)).execute());
  if (found.size < ids.length) throw invalid({ [field]: 'no_such_record' });
  return asked.map((each) => ({ ...valueAt(found, each.statement_id), most: each.amount }));
}

/** A company or driver that was archived can still pay, and be paid. */
async function holderNamed(
  work: Work,
  { company_id, user_id, currency }: PaymentInput,
): Promise<AccountHolder & { city_id: number }> {
  const [party, field, id] = company_id
    ? (['company', 'company_id', company_id] as const)
    : (['driver', 'user_id', user_id] as const);
  if (!id) throw invalid({ statement_id: 'required' });
  const { head } = await recipientOf(work, party, id).catch((error: unknown) => {
    throw error instanceof Refusal ? invalid({ [field]: 'no_such_record' }) : error;
  });
  await refusePartOfCity(work, head.city_id);
  return holderOf({ ...head, currency: currency ?? (await readCity(asSystem(work), head.city_id)).currency });
}

function refuseOtherHolders(holder: AccountHolder, others: readonly Partial<AccountHolder>[]): void {
  const names = ['company_id', 'user_id', 'currency'] as const;
  if (others.some((other) => names.some((name) => other[name] && other[name] !== holder[name])))
    throw conflict('payment_mixes_accounts');
}

/** Money for what was written off would otherwise become credit, and come off the next invoice. */
export async function refuseWrittenOff(
  { db }: Work,
  statements: readonly Pick<Statement, 'id'>[],
): Promise<void> {
  const { rows } = await sql<{ number: string }>`select number from allocations
    join payments on payments.id = from_payment_id join statements on statements.id = to_statement_id
    where ${isAnyOf('to_statement_id', idsOf(statements))} and payments.kind = 'write_off' and reversed_at is null limit 1`.execute(
    db,
  );
  if (rows[0]) throw conflict('written_off', rows[0]);
}

/** A statement from before invoices shows no balance, but takes payments up to its total. */
async function owedOn({ db }: Work, { id, kind, due, balance }: Statement): Promise<number> {
  if (kind !== 'statement') return balance;
  return (
    due -
    amountOf(await db.selectFrom('allocations').select('amount').where('to_statement_id', '=', id).execute())
  );
}

async function debtsOf(work: Work, statements: readonly Named[], amount: number): Promise<OpenItem[]> {
  if (sum(statements.map(({ most }) => most ?? 0)) > amount)
    throw invalid({ allocations: 'more_than_payment' });
  const debts: OpenItem[] = [];
  // Those with an amount of their own come first, so that each gets it.
  for (const statement of statements.toSorted((a, b) => Number(!a.most) - Number(!b.most))) {
    const { id, number, most } = statement;
    if (statement.due < 0) throw conflict('statement_in_favour', { number });
    const owed = await owedOn(work, statement);
    if (most && most > owed)
      throw invalid({ allocations: ['more_than_owed', { number, most: moneyText(owed, statement) }] });
    debts.push({ table: 'statements', id, open: most ?? owed });
  }
  return debts;
}

/** Those of the debts that the amount reaches. */
function reachedBy(amount: number, debts: readonly OpenItem[]): OpenItem[] {
  let before = 0;
  return debts.filter(({ open }) => {
    before += open;
    return open > 0 && before - open < amount;
  });
}

async function settle(work: Work, fields: NewPayment, named: Named[] | null): Promise<number> {
  const { kind, amount } = fields;
  if (kind === 'write_off' && !named?.length) throw invalid({ statement_id: 'required' });
  const debts = named ? await debtsOf(work, named, amount) : await openStatements(work, fields);
  if (amount > openOf(debts)) {
    if (kind === 'write_off')
      throw invalid({ amount: ['more_than_left', { most: moneyText(openOf(debts), fields) }] });
    // A card has been charged by the time that we hear of it.
    if (work.actor) await refuseWrittenOff(work, named ?? []);
  }
  const reached = reachedBy(amount, debts);
  const ids = idsOf(reached.length > 0 ? reached : (named ?? []));
  const numbers = await work.db
    .selectFrom('statements')
    .select('number')
    .where(isAnyOf('id', ids))
    .orderBy('id')
    .execute();
  const statement_numbers = numbers.map(({ number }) => number).join(', ') || null;
  const stored = await storePayment(work, {
    ...fields,
    statement_id: named?.[0]?.id ?? ids[0] ?? null,
    statement_numbers,
  });
  await allocate(work, [itemOfPayment(stored)], reached);
  return stored.id;
}

/** Every payment, refund, payout and write-off comes through here. */
export async function recordPayment(work: Work, input: PaymentInput): Promise<Payment> {
  const { kind = 'payment', amount, paid_on, reference, note, external_id, payment_id, allocations } = input;
  if (kind === 'cash_held')
    throw invalid({ kind: ['one_of', { choices: 'payment, refund, payout, write_off' }] });
  if (payment_id && kind !== 'refund') throw invalid({ payment_id: 'refunds_only' });
  if (paid_on && daysBetween(work.now.slice(0, 10), paid_on) > MOST_DAYS_AHEAD)
    throw invalid({ paid_on: 'too_far_ahead' });
  await lockBooks(work);
  const named = await namedStatements(work, input);
  const refunded = payment_id ? await paymentToRefund(work, payment_id, amount) : undefined;
  const holder = holderOf(refunded ?? named[0] ?? (await holderNamed(work, input)));
  refuseOtherHolders(holder, [input, ...named]);

  const method = kind === 'write_off' ? null : (input.method ?? refunded?.method ?? 'bank');
  const fields = { ...holder, kind, amount, method, paid_on, reference, note, external_id, payment_id };
  const id = DEBIT_KINDS.includes(kind)
    ? await payBack(work, fields, refunded, named)
    : await settle(work, fields, named.length > 0 || allocations ? named : null);
  return readPayment(work, id);
}
