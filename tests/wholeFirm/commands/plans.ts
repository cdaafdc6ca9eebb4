// The planning page: tomorrow's draft, and the routes that wait for their day.
import { expect } from 'vitest';
import { bookOrder, someWindow } from '../deeds/book.ts';
import { assignRoute, namesOf, ordersOn } from '../deeds/routes.ts';
import { daysAfter, isWaiting } from '../model/basics.ts';

const PLAN = '/plans/:day';

const tomorrows = (day) => ({ params: daysAfter(day.today, 1), query: `?city_id=${day.city.id}` });
const readPlan = async (day) => (await day.send(`GET ${PLAN}`, { by: day.manager, ...tomorrows(day) })).body;
const idsOn = (route) => route.stops.map(({ order_id }) => order_id);

/** A draft changes no order. */
async function step(day, name, says, body, more) {
  const { stamp } = await readPlan(day);
  const route = `POST ${PLAN}/${name}`;
  return day.act({ by: day.manager, says, route, ...tomorrows(day), body: { stamp, ...body }, ...more });
}

async function bookForTomorrow(day) {
  const fields = someWindow(day, 24 * 60);
  await bookOrder(day, fields);
  await bookOrder(day, { ...fields, place_id: day.depot.id, assign_policy: 'queued' }, day.companies[0]);
}

/** Puts all that waits for tomorrow on one route, by hand. */
async function draft(day) {
  if ((await readPlan(day)).unplanned.length === 0) await bookForTomorrow(day);
  const { unplanned, routes } = await readPlan(day);
  const number = routes.find(({ locked }) => !locked)?.number;
  const order_ids = unplanned.map(({ order_id }) => order_id);
  await step(day, 'move', 'puts tomorrow’s orders on a route of its draft', { order_ids, route: { number } });
}

async function store(day) {
  if (!(await readPlan(day)).draft) await draft(day);
  const plan = await readPlan(day);
  const orders = plan.orders.map(({ id }) => day.model.orderWithId(id));
  const shows = plan.routes.flatMap((route) =>
    idsOn(route).map((id) => [day.model.orderWithId(id), { user_id: route.user_id ?? null }]),
  );
  // An order on hold is left behind when its route changes.
  const held = day.model.orders.filter(({ status, facts }) => status === 'on_hold' && facts.awaits_release);
  const stored = await step(
    day,
    'commit',
    `stores tomorrow’s plan (${namesOf(orders)})`,
    {},
    { shows, alsoMoves: [...orders, ...held] },
  );
  if (stored)
    expect((await readPlan(day)).routes.map(idsOn).sort(), '[routes] what was stored').toEqual(
      plan.routes.map(idsOn).sort(),
    );
}

async function giveTomorrows(day, dice) {
  if ((await readPlan(day)).unreleased_run_ids.length === 0) await store(day);
  const [runId] = (await readPlan(day)).unreleased_run_ids;
  if (!runId) return undefined;
  await assignRoute(day, runId, dice.one(day.drivers));
  for (const { name, facts, status } of ordersOn(day, runId))
    expect(facts.awaits_release, `[routes] whether ${name} waits for its day`).toBe(
      !isWaiting(status) && facts.user_id !== null,
    );
  return runId;
}

const onDraft = (name, says, bodyOf = () => ({})) => ({
  route: `POST ${PLAN}/${name}`,
  async play(day) {
    await draft(day);
    await step(day, name, says, bodyOf(await readPlan(day)));
  },
});

export const PLANS = {
  'draft tomorrow by hand': { route: `POST ${PLAN}/move`, play: draft },
  'lock a draft’s route': onDraft('route', 'locks a route of the draft', ({ routes }) => ({
    number: routes[0]?.number ?? 1,
    locked: true,
  })),
  'undo in the draft': onDraft('undo', 'undoes the draft’s last step'),
  'discard the draft': onDraft('discard', 'discards the draft'),
  'plan tomorrow': {
    route: `POST ${PLAN}/plan`,
    async play(day) {
      await bookForTomorrow(day);
      await step(day, 'plan', 'has tomorrow planned', { num_of_runs: 2, plan_for_rota: false });
    },
  },
  'store tomorrow’s plan': { route: `POST ${PLAN}/commit`, play: store },
  'give tomorrow’s route a driver': { route: 'POST /runs/:id/assign', play: giveTomorrows },
  'release a route': {
    route: 'POST /runs/:id/release',
    async play(day, dice) {
      const runId = await giveTomorrows(day, dice);
      const shows = ordersOn(day, runId).map((order) => [order, { awaits_release: false }]);
      if (runId) await day.act({ by: day.controller, says: `releases route ${runId}`, params: runId, shows });
    },
  },
};
