import { expect } from 'vitest';
import { checkBooks } from '../checks/books.ts';
import { sum } from '../model/basics.ts';
import { salesRounding, TAX_PERCENT, taxOn } from '../model/books.ts';
import { nextStatement, unstatedHandIns } from '../model/statements.ts';
import { mendRouter } from './router.ts';

export const partiesOf = ({ companies, drivers }) => [
  ...companies.map(({ id, name }) => ({ party: 'company', party_id: id, name })),
  ...drivers.map(({ id, name }) => ({ party: 'driver', party_id: id, name })),
];

const byWhat = (entries) =>
  Object.fromEntries(
    entries.filter(({ net, cash }) => net || cash).map(({ for: what, net, cash }) => [what, { net, cash }]),
  );

function entriesIn(model, lines) {
  const entries = new Map();
  for (const { order_id, day, reason, amount, corrects } of lines) {
    const what = order_id
      ? model.orderWithId(order_id).name
      : reason === 'credit'
        ? `credit on ${corrects}`
        : `hours of ${day}`;
    if (!entries.has(what)) entries.set(what, { for: what, net: 0, cash: 0 });
    entries.get(what)[reason === 'cash' ? 'cash' : 'net'] += amount;
  }
  return [...entries.values()];
}

/** Holds each of a new statement's orders and days to the model, and enters it there. */
export async function noteStatement(day, { name, ...terms }, entries, { id }) {
  const { model } = day;
  const asIssued = await day.server.admin.get(`/statements/${id}`);
  expect(byWhat(entriesIn(model, asIssued.lines)), `[statement] of ${name}`).toEqual(byWhat(entries));
  const [net, cash] = [sum(entries, (entry) => entry.net), sum(entries, (entry) => entry.cash)];
  const rounding = salesRounding(model, entries, terms.party);
  const total = net + taxOn(net, terms.party) + rounding;
  const due = total - (terms.party === 'company' ? cash - asIssued.cash_held : 0);
  expect(asIssued, `[statement] the totals of ${name}`).toMatchObject({ total, cash, due });
  const handIns = unstatedHandIns(model, terms);
  expect(asIssued.handed_in, `[statement] what ${name} handed in`).toBe(sum(handIns, ({ amount }) => amount));
  for (const handIn of handIns) handIn.isStated = true;
  const on = {
    ...terms,
    name,
    entries,
    asIssued,
    total,
    rounding,
    cash,
    looseName: `credit on ${asIssued.number}`,
  };
  model.statements.push(on);
  model.stated.push(...entries.map((entry) => ({ ...terms, ...entry, on })));
  for (const { order_id } of asIssued.company_id ? asIssued.lines : []) {
    const job = model.orderWithId(order_id)?.name;
    if (job && !model.billedOn.has(job)) model.billedOn.set(job, on);
  }
  await checkBooks(day, { name, ...terms });
}

export async function issueStatement(day, { name, ...party }, period) {
  // None is issued while a price waits for the router.
  await mendRouter(day);
  const terms = { ...party, ...period };
  const entries = nextStatement(day.model, terms, day.now);
  const issued = await day.act({
    by: day.manager,
    says: `issues a statement to ${name} for ${period.from} to ${period.to}`,
    route: 'POST /statements',
    body: { statement: { ...terms, tax_percent: TAX_PERCENT[party.party] } },
    mustBe: entries.length > 0 ? 'accepted' : undefined,
  });
  if (issued) await noteStatement(day, { name, ...terms }, entries, issued);
}
