// The margin's revenue and pay are the model's, and every grouping has the same total.
import { expect } from 'vitest';
import { hasEnded, sum } from '../model/basics.ts';
import { hoursPay, payOf } from '../model/pay.ts';
import { priceOf } from '../model/prices.ts';
import { daysOf } from '../model/statements.ts';

export async function checkMargins({ server, model, city, period, drivers, now }) {
  const report = await server.admin.get(
    `/reports/margins?${new URLSearchParams({ city_id: city.id, ...period })}`,
  );
  const ended = model.orders.filter(({ status }) => hasEnded(status));
  const hours = sum(drivers, ({ id }) => sum(daysOf(period), (day) => hoursPay(model, id, day, now)));
  const expected = {
    revenue: sum(ended, priceOf) + sum(model.stated, ({ credit }) => credit),
    pay: sum(ended, (order) => payOf(model, order)) + hours,
  };
  for (const by of ['company', 'service', 'driver', 'route', 'day']) {
    const [revenue, pay] = ['revenue', 'all_pay'].map((name) => sum(report[by], ({ sums }) => sums[name]));
    expect({ revenue, pay }, `[margin] by ${by}`).toEqual(expected);
  }
}
