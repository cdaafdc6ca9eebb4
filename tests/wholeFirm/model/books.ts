// What was billed, paid, credited and written off, as plain sums.
import { sum } from './basics.ts';

export const TAX_PERCENT = { company: 20, driver: 0 };

export const taxOn = (net, party = 'company') =>
  Math.sign(net) * Math.round((Math.abs(net) * TAX_PERCENT[party]) / 100) || 0;

const isOf = (party) => (each) => each.party === party.party && each.party_id === party.party_id;

/** Cash that was collected for a company is as good as paid by it. */
export function booksOf(model, party) {
  const statements = model.statements.filter(isOf(party));
  const moved = (...kinds) =>
    sum(model.payments.filter(isOf(party)), ({ kind, amount, isReversed }) =>
      kinds.includes(kind) && !isReversed ? amount : 0,
    );
  return {
    billed: sum(statements, ({ total }) => total),
    paid:
      moved('payment') -
      moved('refund', 'payout') +
      (party.party === 'company' ? sum(statements, ({ cash }) => cash) : 0),
    credited: sum(model.creditNotes.filter(isOf(party)), ({ total }) => total),
    writtenOff: moved('write_off'),
  };
}

/** What is left of a job on an invoice, and no more than is left of it on all of the company's. */
export function jobLeft(model, invoice, job) {
  const netOn = (statements) =>
    sum(
      statements.flatMap(({ entries }) => entries),
      (entry) => (entry.for === job ? entry.net : 0),
    );
  const creditedOn = (statements) => sum(statements, ({ jobsCredited }) => jobsCredited.get(job) ?? 0);
  const all = model.statements.filter(isOf(invoice));
  return Math.min(netOn([invoice]) - creditedOn([invoice]), netOn(all) - creditedOn(all));
}
