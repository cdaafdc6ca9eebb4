import { checkBooks } from '../checks/books.ts';
import { DELIVERED, find } from '../states.ts';
import { issueStatement, partiesOf } from './statements.ts';

/** One of the model's statements as it stands today, with `record` for the model's own. With none, it issues some first. */
export async function findStatement(day, dice, suits = () => true) {
  async function found() {
    const all = await day.server.admin.get('/statements?per_page=50');
    const known = all.map((each) => ({
      ...each,
      record: day.model.statements.find(({ asIssued }) => asIssued.id === each.id),
    }));
    const suited = known.filter((each) => each.record && suits(each));
    const ofFocus = suited.filter(({ record }) =>
      record.entries.some((entry) => entry.for === day.focus?.name),
    );
    return dice.one(day.follows && ofFocus.length > 0 ? ofFocus : suited);
  }
  const first = await found();
  if (first) return first;
  await find(day, DELIVERED, ({ facts }) => !facts.ended_at);
  for (const party of partiesOf(day)) await issueStatement(day, party, day.period);
  return found();
}

/** Enters a payment that the server took. `party` has `party`, `party_id` and `name`. */
export async function notePayment(day, { party, party_id, name }, { id, kind = 'payment', amount }) {
  day.model.payments.push({ party, party_id, name, id, kind, amount });
  await checkBooks(day, { party, party_id, name });
}

export async function recordPayment(day, party, payment, mustBe) {
  const { kind = 'payment', amount } = payment;
  const says = `records a ${kind} of ${amount} for ${party.name}: ${JSON.stringify(payment)}`;
  const stored = await day.act({ by: day.manager, says, route: 'POST /payments', body: { payment }, mustBe });
  if (stored) await notePayment(day, party, { id: stored.id, kind, amount });
}
