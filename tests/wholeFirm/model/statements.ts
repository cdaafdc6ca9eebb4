// What a company or a driver has been billed or paid, and what is still to come.

import { dayOf, daysAfter, hasEnded, sum } from './basics.ts';
import { isOf, looseOn, standingOn } from './books.ts';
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

const coveredDays = (model, terms) => [
  ...new Set([terms, ...model.statements, ...model.runs].filter(isOf(terms)).flatMap(daysOf)),
];

export function unstatedHandIns(model, terms) {
  const days = coveredDays(model, terms);
  return model.handIns.filter(
    ({ driverId, day, isStated }) =>
      terms.party === 'driver' && driverId === terms.party_id && days.includes(day) && !isStated,
  );
}

/** No invoice is given back more than it billed: a sum that was credited on it makes way for corrections. */
const sumsTakenBack = (model, entries) =>
  [...new Set(entries.flatMap(({ corrects }) => corrects ?? []))].flatMap((corrects) => {
    const change = sum(entries, (entry) => (entry.corrects === corrects ? entry.net : 0));
    const credit = Math.min(-(standingOn(model, corrects) + change), looseOn(model, corrects));
    return credit > 0 ? [{ for: corrects.looseName, net: credit, price: 0, credit, cash: 0, corrects }] : [];
  });

/** What a statement issued now must hold: its own days, and corrections to all that was covered before. */
export function nextStatement(model, terms, now) {
  const days = coveredDays(model, terms);
  const stated = model.stated.filter(isOf(terms));
  const entries = owed(model, terms, days, now).flatMap((entry) => {
    const before = stated.filter((each) => each.for === entry.for);
    if (before.length === 0 && !days.includes(entry.day)) return [];
    const [price, cash] = [
      entry.net - sum(before, (each) => each.price),
      entry.cash - sum(before, (each) => each.cash),
    ];
    // A price that falls after its job was credited takes the credit's place.
    const credit = Math.max(0, Math.min(-price, -sum(before, (each) => each.credit)));
    const corrects = terms.party === 'company' ? model.billedOn.get(entry.for) : undefined;
    return price || cash ? [{ for: entry.for, net: price + credit, price, credit, cash, corrects }] : [];
  });
  return [...entries, ...sumsTakenBack(model, entries)];
}
