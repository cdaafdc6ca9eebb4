// Runs, payments and credit notes.
import { expect } from 'vitest';
import { checkBooks } from '../checks/books.ts';
import { findStatement, recordPayment } from '../deeds/books.ts';
import { mendRouter } from '../deeds/router.ts';
import { noteStatement, partiesOf } from '../deeds/statements.ts';
import { jobLeft, TAX_PERCENT, taxOn } from '../model/books.ts';
import { nextStatement } from '../model/statements.ts';

const isUnpaid = ({ balance }) => balance > 0;
const isInvoice = ({ kind, record }) => kind === 'invoice' && record.netLeft > 0;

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

/** `choose` gives the request, the net that it must credit, and what it credits of each job. */
const crediting = (choose) => ({
  route: 'POST /statements/:id/credit_notes',
  async play(day, dice) {
    const invoice = await findStatement(day, dice, isInvoice);
    if (!invoice) return;
    const { model } = day;
    const { record } = invoice;
    const left = record.entries
      .map((entry) => [entry.for, jobLeft(model, record, entry.for)])
      .filter(([, amount]) => amount > 0);
    const { how, net, jobs = [] } = choose({ day, dice, record, left }) ?? {};
    const says = `credits ${invoice.number} of ${record.name}: ${JSON.stringify(how)}`;
    const note =
      how &&
      (await day.act({
        by: day.manager,
        says,
        params: invoice.id,
        body: { credit_note: { reason: 'Sorry', ...how } },
      }));
    if (!note) return;
    const total = net + taxOn(record.netLeft) - taxOn(record.netLeft - net);
    expect(note, '[credit] its totals').toMatchObject({ net: -net, total: -total });
    record.netLeft -= net;
    model.creditNotes.push({ party: 'company', party_id: record.party_id, total });
    for (const [job, amount] of jobs) {
      record.jobsCredited.set(job, (record.jobsCredited.get(job) ?? 0) + amount);
      model.jobCredits.set(job, (model.jobCredits.get(job) ?? 0) + amount);
    }
    if (!how.bill_again) model.credited += net;
    for (const entry of how.bill_again ? record.entries : []) {
      model.jobCredits.set(entry.for, (model.jobCredits.get(entry.for) ?? 0) + entry.takenBack);
      model.credited += entry.takenBack;
      Object.assign(entry, { net: 0, takenBack: 0 });
    }
    await checkBooks(day, record);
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

  'credit an amount': crediting(({ dice, record }) => {
    const net = 1 + dice.below(record.netLeft);
    return { how: { net }, net };
  }),
  'credit a job': crediting(({ day, dice, record, left }) => {
    const job = left.find(([name]) => name === day.focus?.name) ?? dice.one(left);
    const order = day.model.orders.find(({ name }) => name === job?.[0]);
    return job && { how: { order_ids: [order.id] }, net: Math.min(job[1], record.netLeft), jobs: [job] };
  }),
  'credit a whole invoice': crediting(({ record, left }) => ({
    how: {},
    net: Math.min(
      record.netLeft,
      left.reduce((total, [, amount]) => total + amount, 0),
    ),
    jobs: left,
  })),
  'cancel an invoice, to bill it again': crediting(({ record }) => ({
    how: { bill_again: true },
    net: record.netLeft,
  })),
};
