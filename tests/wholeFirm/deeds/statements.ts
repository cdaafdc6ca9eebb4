import { expect } from 'vitest';
import { sum } from '../model/basics.ts';
import { nextStatement, unstatedHandIns } from '../model/statements.ts';
import { mendRouter } from './router.ts';

export const partiesOf = ({ companies, drivers }) => [
  ...companies.map(({ id, name }) => ({ party: 'company', party_id: id, name })),
  ...drivers.map(({ id, name }) => ({ party: 'driver', party_id: id, name })),
];

const byWhat = (entries) =>
  Object.fromEntries(entries.map(({ for: what, net, cash }) => [what, { net, cash }]));

function entriesIn(model, lines) {
  const entries = new Map();
  for (const { order_id, day, reason, amount } of lines) {
    const what = order_id ? model.orderWithId(order_id).name : `hours of ${day}`;
    if (!entries.has(what)) entries.set(what, { for: what, net: 0, cash: 0 });
    entries.get(what)[reason === 'cash' ? 'cash' : 'net'] += amount;
  }
  return [...entries.values()].filter(({ net, cash }) => net || cash);
}

/** Issues a statement, and holds each of its orders and days to the model. */
export async function issueStatement(day, { name, ...party }, period) {
  // None is issued while a price waits for the router.
  await mendRouter(day);
  const { model } = day;
  const terms = { ...party, ...period };
  const entries = nextStatement(model, terms, day.now);
  const issued = await day.act({
    by: day.manager,
    says: `issues a statement to ${name} for ${period.from} to ${period.to}`,
    route: 'POST /statements',
    body: { statement: { ...terms, tax_percent: 0 } },
    mustBe: entries.length > 0 ? 'accepted' : undefined,
  });
  if (!issued) return;
  const asIssued = await day.server.admin.get(`/statements/${issued.id}`);
  expect(byWhat(entriesIn(model, asIssued.lines)), `[statement] of ${name}`).toEqual(byWhat(entries));
  expect(issued.due, `[statement] the total of ${name}`).toBe(
    sum(entries, ({ net, cash }) => (party.party === 'company' ? net - cash : net)),
  );
  const handIns = unstatedHandIns(model, terms);
  expect(issued.handed_in, `[statement] what ${name} handed in`).toBe(sum(handIns, ({ amount }) => amount));
  for (const handIn of handIns) handIn.isStated = true;
  model.statements.push({ ...terms, entries, asIssued });
}
