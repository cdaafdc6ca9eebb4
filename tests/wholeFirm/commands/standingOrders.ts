// The model hears of a standing order's orders as they turn up in the list, and prices them like any other.
import { expect } from 'vitest';
import { someAddress } from '../deeds/book.ts';
import { namesOf } from '../deeds/routes.ts';
import { daysAfter, hasEnded } from '../model/basics.ts';

const DELETE = 'DELETE /standing_orders/:id';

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
    on_holidays: day.dice.of('skip', 'next_working_day'),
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

const IMPORT = 'POST /standing_orders/import';

async function importOne(day) {
  const { address_line_1, postal_code, location } = someAddress(day.dice);
  const call = {
    by: day.clerk,
    route: IMPORT,
    query: `?city_id=${day.city.id}`,
    body: `Site;Address;Postcode;Lat;Lng;Email;Days;Time;Last day;Parcels
${day.depot.name};${address_line_1};${postal_code};${location.lat};${location.lng};cafe@example.com;daily;18:00;${daysAfter(day.today, 2)};2`,
    headers: { 'content-type': 'text/csv' },
    mustBe: 'accepted',
  };
  const { records } = await day.act({ ...call, says: 'imports a daily order from the depot', books: 'any' });
  expect(records, '[orders] what an import of standing orders made').toHaveLength(1);
  day.standingOrder = records[0];
  await day.act({ ...call, says: 'imports the same standing order again' });
}

const datesOf = (day) => day.server.admin.get(`/standing_orders/${day.standingOrder.id}/occurrences`);

/** Each date that is due has an order, and no step books one that no date has. */
async function checkDates(day, known) {
  const dates = await datesOf(day);
  const unbooked = dates.filter(({ state, order }) => state === 'due' && !order);
  expect(unbooked, '[orders] a standing order books each date').toEqual([]);
  const listed = dates.map(({ order }) => order?.id);
  const strays = bookedByStandingOrder(day).filter(
    (order) =>
      !listed.includes(order.id) &&
      !hasEnded(order.status) &&
      (!known.orders.includes(order) || known.ids.includes(order.id)),
  );
  expect(namesOf(strays), '[orders] a standing order books each date once').toBe('');
}

/** `keepsRoutes` for a change that must take no order off its route. */
async function change(day, says, { params = [], keepsRoutes, ...call }) {
  if (!day.standingOrder) await setUp(day);
  const orders = bookedByStandingOrder(day);
  const ids = (await datesOf(day)).map(({ order }) => order?.id);
  const planned = orders.filter(({ status, facts }) => facts.run_id && !hasEnded(status));
  const reply = await day.act({
    by: day.clerk,
    says,
    params: [day.standingOrder.id, ...params],
    shows: keepsRoutes ? planned.map((order) => [order, { run_id: order.facts.run_id }]) : [],
    alsoMoves: orders,
    books: 'any',
    ...call,
  });
  if (day.command.route !== DELETE) await checkDates(day, { orders, ids });
  return reply;
}

const edit = (day, says, standing_order, more) => change(day, says, { body: { standing_order }, ...more });

/** Its orders follow when the duties next run. */
async function changeHolidays(day, says, call) {
  if (!day.standingOrder) await setUp(day);
  const known = { orders: bookedByStandingOrder(day), ids: [] };
  const reply = await day.act({ by: day.manager, says, ...call });
  await day.pass(1, known.orders);
  await checkDates(day, known);
  return reply;
}

const addHoliday = async (day) => {
  const holiday = { name: 'Fair', closed: false, day: daysAfter(day.today, 1), city_id: day.city.id };
  const call = { route: 'POST /holidays', body: { holiday } };
  day.holiday = (await changeHolidays(day, 'makes tomorrow a holiday', call)) ?? day.holiday;
};

export const STANDING_ORDERS = {
  'set up a standing order': {
    route: 'POST /standing_orders',
    play: (day) => (day.standingOrder ? undefined : setUp(day)),
  },
  'import a standing order': {
    route: IMPORT,
    play: (day) => (day.standingOrder ? undefined : importOne(day)),
  },
  'edit the standing order': {
    route: 'PUT /standing_orders/:id',
    play(day, dice) {
      const fields = dice.of(someAddress(dice), { job_time: '19:30' }, { weight: 20_000, cash_due: 800 });
      return edit(day, `edits the standing order: ${JSON.stringify(fields)}`, fields, { keepsRoutes: true });
    },
  },
  'skip a day of the standing order': {
    route: 'PUT /standing_orders/:id',
    play: (day) => edit(day, 'skips tomorrow’s standing order', { skipped_dates: [daysAfter(day.today, 1)] }),
  },
  'pause the standing order': {
    route: 'PUT /standing_orders/:id',
    play(day, dice) {
      const pauses = dice.of([{ starts_on: daysAfter(day.today, 1), ends_on: daysAfter(day.today, 2) }], []);
      return edit(day, `sets the standing order’s pauses to ${JSON.stringify(pauses)}`, { pauses });
    },
  },
  'change a date of the standing order': {
    route: 'PUT /standing_orders/:id/occurrences/:day',
    async play(day, dice) {
      const own = dice.of(
        { moved_to: daysAfter(day.today, 2) },
        { job_time: '15:15' },
        { weight: 31_000, cash_due: 450 },
      );
      const date = daysAfter(day.today, 1);
      const says = `changes tomorrow’s standing order: ${JSON.stringify(own)}`;
      if (!(await change(day, says, { params: [date], body: { change: own } }))) return;
      const { order, state, job_at } = (await datesOf(day)).find((each) => each.day === date);
      if (state !== 'due') return;
      const { facts } = day.model.orderWithId(order.id);
      expect(facts, '[orders] what a changed date shows').toMatchObject(own.weight ? own : { job_at });
    },
  },
  'undo a change of the standing order': {
    route: 'DELETE /standing_orders/:id/occurrences/:day',
    play: (day) => change(day, 'puts tomorrow’s standing order back', { params: [daysAfter(day.today, 1)] }),
  },
  'add a holiday': { route: 'POST /holidays', play: addHoliday },
  'remove the holiday': {
    route: 'DELETE /holidays/:id',
    async play(day) {
      if (!day.holiday) await addHoliday(day);
      await changeHolidays(day, 'removes the holiday', { params: day.holiday.id });
      day.holiday = undefined;
    },
  },
  'delete the standing order': {
    route: DELETE,
    async play(day) {
      await change(day, 'deletes the standing order', {});
      if (day.isDone) day.standingOrder = undefined;
    },
  },
};
