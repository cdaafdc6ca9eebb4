import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { groupBy } from '../../../domain/collections/lists.ts';
import { dueLines, linesBetween } from '../../../domain/money/ledger/dueLines.ts';
import { restoreBackup } from '../../../server/modules/office/upkeep/restoreBackup.ts';
import { BAD_DAYS } from '../../promises/badDays/files.ts';
import { filesOf, tablesIn } from '../../promises/releases.ts';
import { useServer } from '../../support/server.ts';

const sum = (lines) => lines.reduce((total, { amount }) => total + Number(amount), 0);

async function recordsIn(file) {
  const recordsOf = ({ columns, rows }) =>
    rows.map((row) => Object.fromEntries(JSON.parse(row).map((value, index) => [columns[index], value])));
  return Object.fromEntries((await tablesIn(file)).map((table) => [table.table, recordsOf(table)]));
}

/** How the release's statements read an order that had ended: a price was owed once its visit was made. */
function owedBefore(order, { jobs, money_lines }) {
  const own = jobs.filter(({ order_id }) => order_id === order.id);
  return money_lines
    .filter(({ order_id }) => order_id === order.id)
    .flatMap((line) => {
      const job = own.find(({ id, kind }) => (line.job_id ? id === line.job_id : kind === 'delivery'));
      const stands =
        line.kind === 'cash' || ['waiting', 'late_cancel', 'second_attempt', 'extra'].includes(line.reason);
      const driver = line.user_id ?? job.user_id ?? order.user_id;
      const isOwed = (stands || job.done_at) && (line.kind !== 'pay' || driver);
      return isOwed ? [{ ...line, user_id: line.kind === 'charge' ? null : driver }] : [];
    });
}

/** What a statement adds up: each party's lines, by reason. */
const stated = (lines) =>
  Object.fromEntries(
    [...groupBy(lines, ({ kind, reason, user_id }) => `${kind} ${reason} ${user_id}`)]
      .map(([key, same]) => [key, sum(same)])
      .filter(([, amount]) => amount !== 0),
  );

describe.each([
  ['release 1', filesOf('1').store],
  ['bad days on bd4fff5', BAD_DAYS.store],
])('the money of %s', (_name, file) => {
  const server = useServer({ fill: (store) => restoreBackup(store, file) });
  const all = (table) => server.app.db.selectFrom(table).selectAll().orderBy('id').execute();

  test('each order that has ended shows, and is stated at, what was owed for it; the rest are as they were', async () => {
    const before = await recordsIn(file);
    const [orders, lines] = [
      await all('orders'),
      groupBy(await all('money_lines'), ({ order_id }) => order_id),
    ];
    expect(before.orders.filter(({ ended_at }) => ended_at).length).toBeGreaterThan(2);
    for (const old of before.orders) {
      const { id, price_for_company, price_for_driver } = orders.find((order) => String(order.id) === old.id);
      const owed = old.ended_at
        ? owedBefore(old, before)
        : before.money_lines.filter(({ order_id }) => order_id === old.id);
      const totalOf = (wanted) => sum(owed.filter(({ kind }) => kind === wanted));
      expect(stated(lines.get(id) ?? []), old.number).toEqual(stated(owed));
      expect([price_for_company, price_for_driver], old.number).toEqual([totalOf('charge'), totalOf('pay')]);
    }
  });

  if (file === BAD_DAYS.store)
    test('each party’s next statement is the one that the release would have issued', async () => {
      for (const { query, ...expected } of JSON.parse(readFileSync(BAD_DAYS.due, 'utf8'))) {
        const { net, cash, prices } = await server.admin.get(
          `/statements/preview?${new URLSearchParams(query)}`,
        );
        expect({ net, cash, prices: Object.fromEntries(prices) }).toEqual(expected);
      }
    });

  test('the ledger finds nothing more to post for an order that has ended, nor to charge for any', async () => {
    const lines = groupBy(await all('money_lines'), ({ order_id }) => order_id);
    const bookings = groupBy(await all('orders'), ({ id, booking_id }) => booking_id ?? `order ${id}`);
    for (const booking of bookings.values())
      for (const [index, due] of dueLines(booking.map(({ money_facts }) => money_facts)).entries()) {
        const { id, number, ended_at } = booking[index];
        const more = linesBetween(lines.get(id) ?? [], due).filter(({ kind }) => ended_at || kind !== 'pay');
        expect(stated(more), number).toEqual({});
      }
  });
});
