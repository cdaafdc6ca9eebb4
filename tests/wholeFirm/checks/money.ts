// Each order's price and pay are what the model says, and equal its lines, on statements issued and still to come.
import { expect } from 'vitest';
import { sum } from '../model/basics.ts';
import { cashOn } from '../model/cash.ts';
import { payOf, payTo } from '../model/pay.ts';
import { priceOf } from '../model/prices.ts';
import { nextStatement } from '../model/statements.ts';

export function checkPrices({ model, drivers }, { parts }) {
  for (const order of model.orders) {
    const lines = parts.get(order).money_lines;
    const total = (kind, driverId) =>
      sum(lines, (line) =>
        line.kind === kind && (!driverId || line.user_id === driverId) ? line.amount : 0,
      );
    const of = `of ${order.name} (${lines.map(({ kind, reason, amount, user_id }) => [kind, reason, amount, user_id ?? []].flat().join(' ')).join(', ')})`;
    const [price, pay] = [priceOf(order), payOf(model, order)];
    expect([order.facts.price_for_company, total('charge')], `[price] shown and in lines, ${of}`).toEqual([
      price,
      price,
    ]);
    expect([order.facts.price_for_driver ?? 0, total('pay')], `[pay] shown and in lines, ${of}`).toEqual([
      pay,
      pay,
    ]);
    for (const { id, name } of drivers) {
      expect(total('pay', id), `[pay] ${name}’s part ${of}`).toBe(payTo(model, order, id));
      expect(total('cash', id), `[cash] ${name}’s part ${of}`).toBe(cashOn(order, id));
    }
  }
}

export function checkStatements(day, { previews }) {
  for (const [{ name, ...party }, { body, readAt }] of previews) {
    const toCome = nextStatement(day.model, { ...party, ...day.period }, readAt);
    const { net, cash } = body;
    expect(
      { net, cash },
      `[statement] still to come for ${name}: ${JSON.stringify(toCome, ['for', 'net', 'cash'])}`,
    ).toEqual({
      net: sum(toCome, (entry) => entry.net),
      cash: sum(toCome, (entry) => entry.cash),
    });
  }
}
