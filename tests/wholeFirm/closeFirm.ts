import { expect } from 'vitest';
import { checkBooks } from './checks/books.ts';
import { checkFirm } from './checks/index.ts';
import { checkMargins } from './checks/margins.ts';
import { sendOutbox } from './deeds/offline.ts';
import { namesOf } from './deeds/routes.ts';
import { issueStatement, partiesOf } from './deeds/statements.ts';
import { hasEnded } from './model/basics.ts';

/** Ends every order and issues every statement, so that all that the day did is judged line by line. */
export async function closeFirm(day) {
  const { model, manager, server } = day;
  day.command = {};
  server.tick(60);
  for (const driver of day.drivers) await sendOutbox(day, driver);
  await checkFirm(day);
  for (const [ending, status, parity] of [
    ['complete', 'delivery_done', 0],
    ['cancel', 'order_cancelled', 1],
  ]) {
    const orders = model.orders.filter((order, index) => !hasEnded(order.status) && index % 2 === parity);
    if (orders.length === 0) continue;
    await day.act({
      by: manager,
      says: `${ending}s ${namesOf(orders)}`,
      route: `PUT /orders/any/batch_${ending}`,
      body: { orders: orders.map(({ id }) => id) },
      shows: orders.map((order) => [order, { status }]),
      cause: { isCancel: ending === 'cancel' },
    });
  }
  for (const party of partiesOf(day)) await issueStatement(day, party, day.period);
  day.screens.clear();
  await checkFirm(day);
  for (const party of partiesOf(day)) await checkBooks(day, party);
  const fixedOf = ({ balance: _, state: __, mail_state: ___, ...fixed }) => fixed;
  await checkMargins(day);
  for (const { asIssued } of model.statements)
    expect(
      fixedOf(await server.admin.get(`/statements/${asIssued.id}`)),
      '[statement] it never changes',
    ).toEqual(fixedOf(asIssued));
}
