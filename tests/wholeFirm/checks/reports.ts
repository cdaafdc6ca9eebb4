// The dashboard, the export and the drivers' earnings agree with the model, and cash adds up.
import { expect } from 'vitest';
import { hasEnded, sum } from '../model/basics.ts';
import { cashUp } from '../model/cash.ts';
import { hoursPay, payOf, payTo } from '../model/pay.ts';
import { priceOf } from '../model/prices.ts';
import { daysOf } from '../model/statements.ts';

export function checkReports(day, { summary, drivers, exported, phones }) {
  const { model, today } = day;
  const ended = model.orders.filter(({ status }) => hasEnded(status));
  const { delivered = 0, charges = 0, pay = 0, pickups = 0, failures = 0 } = summary.total;
  expect({ delivered, charges, pay }, '[dashboard] its totals').toEqual({
    delivered: model.orders.filter(({ delivery }) => delivery).length,
    charges: sum(ended, priceOf),
    pay: sum(ended, (order) => payOf(model, order)),
  });

  for (const [figure, count] of Object.entries({ pickups, failures }))
    expect(count, `[dashboard] ${figure} that happened stay counted`).toBeGreaterThanOrEqual(
      day.counted?.[figure] ?? 0,
    );
  day.counted = { pickups, failures };

  const inPence = (cell) => Math.round(Number(cell) * 100);
  expect(
    Object.fromEntries(
      exported.map((row) => [
        row.Number,
        [row['Price for company (GBP)'], row['Driver’s pay (GBP)']].map(inPence),
      ]),
    ),
    '[export] prices and pay',
  ).toEqual(
    Object.fromEntries(
      model.orders.map((order) => [order.facts.number, [priceOf(order), payOf(model, order)]]),
    ),
  );

  for (const { id, name } of day.drivers) {
    const hours = (days, now) => sum(days, (each) => hoursPay(model, id, each, now));
    expect(
      drivers.body.drivers.find(({ key }) => key === String(id))?.sums.pay ?? 0,
      `[dashboard] ${name}’s pay`,
    ).toBe(sum(ended, (order) => payTo(model, order, id)) + hours(daysOf(day.period), drivers.readAt));
    expect(phones.get(id).totals.earnings, `[earnings] ${name}’s today`).toBe(
      sum(model.orders, (order) => payTo(model, order, id, today)) + hours([today], phones.get(id).now),
    );
  }
}

export function checkCash({ model, drivers, today }, { cashUps, phones }) {
  for (const { id, name } of drivers) {
    for (const [day, { drivers: rows }] of cashUps) {
      const row = rows.find(({ user_id }) => user_id === id);
      const expected = cashUp(model, id, day);
      const shown = Object.fromEntries(Object.keys(expected).map((figure) => [figure, row?.[figure] ?? 0]));
      expect(shown, `[cash] ${name}’s cash-up of ${day}`).toEqual(expected);
    }
    expect(phones.get(id).totals.cash_in_hand, `[cash] in ${name}’s app`).toBe(
      cashUp(model, id, today).in_hand,
    );
  }
}
