// The model hears of a standing order's orders as they turn up in the list, and prices them like any other.
import { expect } from 'vitest';
import { someAddress } from '../deeds/book.ts';
import { daysAfter, hasEnded } from '../model/basics.ts';

const bookedByStandingOrder = (day) =>
  day.model.orders.filter(({ facts }) => facts.metadata.standing_order_id);

async function setUp(day) {
  const standing_order = {
    name: 'Daily bread',
    company_id: day.companies[0].id,
    place_id: day.depot.id,
    weekdays: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'],
    job_time: day.dice.of('10:45', '18:00'),
    ends_on: daysAfter(day.today, 2),
    email: 'cafe@example.com',
    parcels: 2,
    ...someAddress(day.dice),
  };
  day.standingOrder = await day.act({
    by: day.clerk,
    says: `sets up a daily order from the depot at ${standing_order.job_time}`,
    route: 'POST /standing_orders',
    body: { standing_order },
    books: 'any',
    mustBe: 'accepted',
  });
}

async function change(day, says, fields) {
  if (!day.standingOrder) await setUp(day);
  const orders = bookedByStandingOrder(day);
  const planned = orders.filter(({ status, facts }) => facts.run_id && !hasEnded(status));
  const isEdit = fields && !fields.skipped_dates;
  await day.act({
    by: day.clerk,
    says,
    params: day.standingOrder.id,
    body: { standing_order: fields },
    shows: isEdit ? planned.map((order) => [order, { run_id: order.facts.run_id }]) : [],
    alsoMoves: orders,
    books: 'any',
  });
  const days = bookedByStandingOrder(day)
    .filter(({ status, wasEnded }) => !hasEnded(status) && !wasEnded)
    .map(({ facts }) => `${facts.metadata.standing_order_id} ${facts.day}`);
  expect(days.length, '[orders] a standing order books each day once').toBe(new Set(days).size);
}

export const STANDING_ORDERS = {
  'set up a standing order': {
    route: 'POST /standing_orders',
    play: (day) => (day.standingOrder ? undefined : setUp(day)),
  },
  'edit the standing order': {
    route: 'PUT /standing_orders/:id',
    play(day, dice) {
      const fields = dice.of(someAddress(dice), { job_time: '19:30' }, { weight: 20_000, cash_due: 800 });
      return change(day, `edits the standing order: ${JSON.stringify(fields)}`, fields);
    },
  },
  'skip a day of the standing order': {
    route: 'PUT /standing_orders/:id',
    play: (day) =>
      change(day, 'skips tomorrow’s standing order', { skipped_dates: [daysAfter(day.today, 1)] }),
  },
  'delete the standing order': {
    route: 'DELETE /standing_orders/:id',
    async play(day) {
      await change(day, 'deletes the standing order');
      if (day.isDone) day.standingOrder = undefined;
    },
  },
};
