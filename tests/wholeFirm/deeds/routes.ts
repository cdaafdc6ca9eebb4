// Finds a route that a command can work on, or makes one.
import { hasEnded } from '../model/basics.ts';
import { bookAtDepot } from './book.ts';

export const namesOf = (orders) => orders.map(({ name }) => name).join(', ');
export const ordersOn = (day, runId) =>
  day.model.orders.filter(({ facts, status }) => facts.run_id === runId && !hasEnded(status));

export async function preOrders(day, least) {
  const waiting = () =>
    day.model.orders.filter(
      ({ status, siteId, facts }) => status === 'queued' && siteId === day.depot.id && !facts.run_id,
    );
  while (waiting().length < least) await bookAtDepot(day);
  return waiting();
}

export async function planRoute(day) {
  const orders = await preOrders(day, 2);
  const { runs } = await day.act({
    by: day.manager,
    says: `makes a route of ${namesOf(orders)}`,
    route: 'POST /warehouses/:id/plan/commit',
    params: day.depot.id,
    body: {
      routes: [
        { starts_at: day.now, orders: orders.map(({ id, facts }) => ({ id, version: facts.version })) },
      ],
    },
    shows: orders.map((order) => [order, { status: 'queued' }]),
    mustBe: 'accepted',
  });
  return runs[0].id;
}

export function assignRoute(day, runId, driver) {
  const orders = ordersOn(day, runId);
  const going = orders.filter(({ status }) => status !== 'on_hold');
  return day.act({
    by: day.controller,
    says: `gives route ${runId} (${namesOf(orders)}) to ${driver?.name ?? 'nobody'}`,
    route: 'POST /runs/:id/assign',
    params: runId,
    body: { user_id: driver?.id ?? null, force: true },
    shows: going.map((order) => [order, { user_id: driver?.id ?? null }]),
    alsoMoves: orders,
  });
}

/** The id of a route with orders on it. `hasDriver` and `kind` narrow the choice. */
export async function findRoute(day, { hasDriver, kind } = {}) {
  const runs = await day.server.admin.list('runs', { city_id: day.city.id, kind });
  const fitting = runs
    .filter(({ id, ended_at }) => !ended_at && ordersOn(day, id).length > 0)
    .filter(({ user_id }) => hasDriver === undefined || hasDriver === Boolean(user_id))
    .map(({ id }) => id)
    .sort((a, b) => a - b);
  if (day.follows && fitting.includes(day.focus?.facts.run_id)) return day.focus.facts.run_id;
  if (fitting.length > 0) return day.dice.one(fitting);
  const runId = await planRoute(day);
  if (hasDriver) await assignRoute(day, runId, day.dice.one(day.drivers));
  return runId;
}
