// What was billed, paid, credited and written off, as plain sums.
import { sum } from './basics.ts';

export const TAX_PERCENT = { company: 20, driver: 0 };

export const taxOn = (net, party = 'company') =>
  Math.sign(net) * Math.round((Math.abs(net) * TAX_PERCENT[party]) / 100) || 0;

export const isOf = (party) => (each) => each.party === party.party && each.party_id === party.party_id;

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

const netOf = (lines) => sum(lines, ({ price, credit }) => price + credit);

/** Its own lines and its credit notes'. */
export const leftOn = (model, invoice) => netOf(model.stated.filter(({ on }) => on === invoice));

export const linesStandingOn = (model, invoice) =>
  model.stated.filter(({ on, corrects }) => on === invoice || corrects === invoice);

/** The same, with later corrections of it. */
export const standingOn = (model, invoice) => netOf(linesStandingOn(model, invoice));

/** What was credited on it for no one job. */
export const looseOn = (model, invoice) =>
  -netOf(linesStandingOn(model, invoice).filter((line) => line.for.startsWith('credit on')));

/** What is left of a job on an invoice, and no more than is left of it on all of the company's. */
export function jobLeft(model, invoice, job) {
  const lines = model.stated.filter(isOf(invoice)).filter((line) => line.for === job);
  return Math.min(netOf(lines.filter(({ on }) => on === invoice)), netOf(lines));
}

/** What a statement's tax is beyond that on its sum, as each sale of the booking page keeps its own rounding. */
export function salesRounding(model, entries, party) {
  const isSale = (entry) =>
    party === 'company' && model.orders.some(({ name, isPrepaid }) => isPrepaid && name === entry.for);
  const [sales, net] = [entries.filter(isSale), (some) => sum(some, (entry) => entry.net)];
  return (
    sum(sales, (sale) => taxOn(sale.net)) +
    taxOn(net(entries) - net(sales), party) -
    taxOn(net(entries), party)
  );
}
