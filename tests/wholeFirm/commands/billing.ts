// Runs, payments and credit notes.
import { expect } from 'vitest';
import { checkBooks } from '../checks/books.ts';
import { findStatement, recordPayment } from '../deeds/books.ts';
import { mendRouter } from '../deeds/router.ts';
import { noteStatement, partiesOf } from '../deeds/statements.ts';
import { sum } from '../model/basics.ts';
import { jobLeft, leftOn, linesStandingOn, standingOn, TAX_PERCENT, taxOn } from '../model/books.ts';
import { nextStatement } from '../model/statements.ts';

const isUnpaid = ({ balance }) => balance > 0;

const paying = (suits, paymentFor) => ({
  route: 'POST /payments',
  async play(day, dice) {
    const statement = await findStatement(day, dice, suits);
    if (statement) await recordPayment(day, statement.record, paymentFor(statement, dice));
  },
});

const onAPayment = (route, play) => ({
  route,
  async play(day, dice) {
    const live = () => day.model.payments.filter(({ isReversed }) => !isReversed);
    const statement = live().length === 0 && (await findStatement(day, dice, isUnpaid));
    if (statement) await recordPayment(day, statement.record, { statement_id: statement.id, amount: 150 });
    if (live().length > 0) await play(day, dice.one(live()), dice);
  },
});

/** Enters a credit note, which must give back `lines`. */
async function noteCredit(day, invoice, note, lines) {
  const { model } = day;
  const { party, party_id } = invoice;
  const [net, left] = [-sum(lines, ({ price, credit }) => price + credit), leftOn(model, invoice)];
  const total = net + taxOn(left) + invoice.rounding - taxOn(left - net);
  // Its first credit note takes that with it.
  invoice.rounding = 0;
  expect([note.net + net, note.total + total], '[credit] what its net and total are out by').toEqual([0, 0]);
  model.creditNotes.push({ party, party_id, total });
  model.stated.push(...lines.map((line) => ({ ...line, party, party_id, cash: 0, on: invoice })));
  for (const { order_id, corrects } of note.bills_again
    ? (await day.server.admin.get(`/statements/${note.id}`)).lines
    : [])
    if (order_id && !corrects) model.billedOn.delete(model.orderWithId(order_id).name);
  await checkBooks(day, invoice);
}

/** These jobs, up to `net` in all. Any difference is for no one job. */
const creditOf = (invoice, jobs, net) =>
  [...jobs, [invoice.looseName, net - sum(jobs, ([, amount]) => amount)]].map(([job, amount]) => ({
    for: job,
    price: 0,
    credit: -amount,
  }));

/** `choose` gives the request, and the lines that it must make. */
const crediting = (choose) => ({
  route: 'POST /statements/:id/credit_notes',
  async play(day, dice) {
    const { model } = day;
    const mostOn = (record) => Math.min(leftOn(model, record), standingOn(model, record));
    const found = await findStatement(
      day,
      dice,
      ({ kind, record }) => kind === 'invoice' && mostOn(record) > 0,
    );
    if (!found) return;
    const invoice = found.record;
    const names = invoice.entries.map((entry) => entry.for).filter((name) => name.startsWith('order'));
    const left = names.map((job) => [job, jobLeft(model, invoice, job)]).filter(([, amount]) => amount > 0);
    const { how, lines } = choose({ day, dice, invoice, left, most: mostOn(invoice) }) ?? {};
    const says = `credits ${found.number} of ${invoice.name}: ${JSON.stringify(how)}`;
    const note =
      how &&
      (await day.act({
        by: day.manager,
        says,
        params: found.id,
        body: { credit_note: { reason: 'Sorry', ...how } },
      }));
    if (note) await noteCredit(day, invoice, note, lines);
  },
});

export const BILLING = {
  'run the month end': {
    route: 'POST /statements/any/run',
    async play(day, dice) {
      await mendRouter(day);
      const party = dice.of('company', 'driver');
      const due = partiesOf(day)
        .filter((each) => each.party === party)
        .map((each) => ({ ...each, ...day.period }));
      const entries = due.map((terms) => nextStatement(day.model, terms, day.now));
      const body = { party, city_id: day.city.id, ...day.period, tax_percent: TAX_PERCENT[party] };
      await day.act({
        by: day.manager,
        says: `runs the month end for each ${party}`,
        body,
        mustBe: 'accepted',
      });
      day.model.runs.push(...due);
      for (const [index, terms] of due.entries()) {
        const all = await day.server.admin.get(`/statements?party=${party}&party_id=${terms.party_id}`);
        const fresh = all.filter(
          ({ id, credited_id }) =>
            !credited_id && !day.model.statements.some(({ asIssued }) => asIssued.id === id),
        );
        // Hours may wait for the driver to clock out.
        const isDue = entries[index].some(
          (entry) => (entry.net || entry.cash) && !entry.for.startsWith('hours'),
        );
        expect(fresh.length, `[run] new statements of ${terms.name}`).toBeOneOf(isDue ? [1] : [0, 1]);
        if (fresh[0]) await noteStatement(day, terms, entries[index], fresh[0]);
      }
    },
  },

  'pay a statement': paying(isUnpaid, ({ id, balance }, dice) => ({
    statement_id: id,
    amount: dice.of(balance, Math.ceil(balance / 3), balance + 250),
  })),
  'pay on account': paying(
    ({ company_id }) => company_id,
    ({ company_id }, dice) => ({ company_id, amount: 1 + dice.below(3000) }),
  ),
  'write off': paying(isUnpaid, ({ id, balance }, dice) => ({
    kind: 'write_off',
    statement_id: id,
    amount: dice.of(balance, 1),
  })),
  'pay out cash': {
    route: 'POST /payments',
    async play(day, dice) {
      for (const party of partiesOf(day).filter((each) => each.party === 'company')) {
        const { cash_owed } = await day.server.admin.get(`/companies/${party.party_id}/account`);
        const payment = {
          kind: 'payout',
          company_id: party.party_id,
          amount: cash_owed > 0 ? dice.of(cash_owed, 1) : 1,
        };
        await recordPayment(day, party, payment, cash_owed > 0 ? 'accepted' : 'refused');
      }
    },
  },
  'refund a payment': onAPayment('POST /payments', (day, paid, dice) =>
    recordPayment(day, paid, { kind: 'refund', payment_id: paid.id, amount: dice.of(paid.amount, 1) }),
  ),
  'reverse a payment': onAPayment('DELETE /payments/:id', async (day, paid) => {
    const says = `reverses a ${paid.kind} of ${paid.amount} for ${paid.name}`;
    paid.isReversed = Boolean(await day.act({ by: day.manager, says, params: paid.id }));
    await checkBooks(day, paid);
  }),
  'use credit': {
    route: 'POST /statements/:id/use_credit',
    async play(day, dice) {
      const invoice = await findStatement(day, dice, (each) => isUnpaid(each) && each.company_id);
      if (!invoice) return;
      await recordPayment(
        day,
        invoice.record,
        { company_id: invoice.company_id, amount: 100, allocations: [] },
        'accepted',
      );
      await day.act({
        by: day.manager,
        says: `sets credit against ${invoice.number}`,
        params: invoice.id,
        mustBe: 'accepted',
      });
      await checkBooks(day, invoice.record);
    },
  },

  'credit an amount': crediting(({ dice, invoice, most }) => {
    const net = dice.of(most, 1 + dice.below(most));
    return { how: { net }, lines: creditOf(invoice, [], net) };
  }),
  'credit a job': crediting(({ day, dice, invoice, left, most }) => {
    const job = left.find(([name]) => name === day.focus?.name) ?? dice.one(left);
    const order = day.model.orders.find(({ name }) => name === job?.[0]);
    return job && { how: { order_ids: [order.id] }, lines: creditOf(invoice, [job], Math.min(job[1], most)) };
  }),
  'credit a whole invoice': crediting(({ invoice, left, most }) => ({
    how: {},
    lines: creditOf(
      invoice,
      left,
      Math.min(
        most,
        sum(left, ([, amount]) => amount),
      ),
    ),
  })),
  'cancel an invoice, to bill it again': crediting(({ day, invoice }) => ({
    how: { bill_again: true },
    lines: linesStandingOn(day.model, invoice).map((line) => ({
      ...{ for: line.for, price: -line.price, credit: -line.credit },
      corrects: line.corrects === invoice ? undefined : line.corrects,
    })),
  })),
};
