// What a company or a driver has been billed or paid, and what is still to come.
import { dayOf, daysAfter, hasEnded, sum } from './basics.ts';
import { cashOn } from './cash.ts';
import { hoursPay, payTo } from './pay.ts';
import { priceOf } from './prices.ts';

export function daysOf({ from, to }) {
  const days = [];
  for (let day = from; day <= to; day = daysAfter(day, 1)) days.push(day);
  return days;
}

/** All that is owed by or to a party, as `{ for, day, net, cash }`: one for each ended order and each day's hours. */
function owed(model, { party, party_id }, days, now) {
  const ended = model.orders.filter(({ status }) => hasEnded(status));
  const entry = (order, net, cash) => ({ for: order.name, day: dayOf(order.facts.job_at), net, cash });
  if (party === 'company')
    return ended
      .filter(({ companyId }) => companyId === party_id)
      .map((order) => entry(order, priceOf(order), cashOn(order)));
  return [
    ...ended.map((order) => entry(order, payTo(model, order, party_id), cashOn(order, party_id))),
    ...days.map((day) => ({
      for: `hours of ${day}`,
      day,
      net: hoursPay(model, party_id, day, now),
      cash: 0,
    })),
  ];
}

const earlierThan = (model, terms) =>
  model.statements.filter(({ party, party_id }) => party === terms.party && party_id === terms.party_id);

export function unstatedHandIns(model, terms) {
  const days = [terms, ...earlierThan(model, terms)].flatMap(daysOf);
  return model.handIns.filter(
    ({ driverId, day, isStated }) =>
      terms.party === 'driver' && driverId === terms.party_id && days.includes(day) && !isStated,
  );
}

/** What a statement issued now must hold: its own days, and corrections to all that was stated before. */
export function nextStatement(model, terms, now) {
  const earlier = earlierThan(model, terms);
  const days = [...new Set([terms, ...earlier].flatMap(daysOf))];
  const stated = earlier.flatMap(({ entries }) => entries);
  return owed(model, terms, days, now).flatMap((entry) => {
    const before = stated.filter((each) => each.for === entry.for);
    if (before.length === 0 && !days.includes(entry.day)) return [];
    const less = (name) =>
      entry[name] - sum(before, (each) => each[name] - (name === 'net' ? each.takenBack : 0));
    // A price that falls after its job was credited takes the credit's place.
    const takenBack =
      terms.party === 'company'
        ? Math.max(0, Math.min(-less('net'), model.jobCredits.get(entry.for) ?? 0))
        : 0;
    const change = { for: entry.for, net: less('net') + takenBack, cash: less('cash'), takenBack };
    return less('net') || less('cash') ? [change] : [];
  });
}
