// All that was billed equals what was paid, credited, written off and is still owed.
import { expect } from 'vitest';
import { sum } from '../model/basics.ts';
import { booksOf } from '../model/books.ts';

export async function checkBooks({ model, server: { admin } }, { name, party, party_id }) {
  const { billed, paid, credited, writtenOff } = booksOf(model, { party, party_id });
  const statements = await admin.get(`/statements?party=${party}&party_id=${party_id}`);
  const payments = await admin.list('payments', {
    [party === 'company' ? 'company_id' : 'user_id']: party_id,
  });
  const unused = sum(payments, ({ kind, unallocated }) =>
    ['refund', 'payout'].includes(kind) ? -unallocated : unallocated,
  );
  const owed = sum(statements, ({ balance }) => balance) - unused;
  expect(
    paid + credited + writtenOff + owed,
    `[books] of ${name}: ${JSON.stringify({ paid, credited, writtenOff, owed })}`,
  ).toBe(billed);
  for (const { number, balance, due } of statements)
    expect(
      balance * due >= 0 && Math.abs(balance) <= Math.abs(due),
      `[books] ${number} of ${due} has ${balance} left`,
    ).toBe(true);
  if (party !== 'company') return;
  // Cash that was paid out before any invoice had it is no debt.
  const shown = owed - sum(payments, ({ kind, unallocated }) => (kind === 'payout' ? unallocated : 0));
  const [aged] = await admin.get(`/aged_debt?company_id=${party_id}`);
  const [latest] = await admin.get(`/companies/${party_id}/account/entries?per_page=1`);
  expect(
    [aged?.balance ?? 0, latest?.balance ?? 0],
    `[books] the aged debt and the account of ${name}`,
  ).toEqual([shown, shown]);
}
