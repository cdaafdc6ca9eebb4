import type { PlanOrder } from '../../../../domain/dispatch/planning.ts';
import { tripBetween } from '../../../planning/routes/check/timeStops.ts';
import { type Order, type RoutingProblem, travelOf, type Vehicle } from '../../../planning/routes/problem.ts';
import { isOverdue } from './asOrders.ts';
import type { PlanModel } from './PlanModel.ts';

const SLACK_SECONDS = 120;

/** If most of the day is overdue, going first means nothing. Then only those go first whose promise was broken. */
function mostOverdue(model: PlanModel, orders: readonly Order[]): Order[] {
  const wasPromised = (order: PlanOrder): boolean =>
    !order.has_usual_deadline || order.day < model.dayOf(order);
  const overdue = orders.filter(({ id }) => isOverdue(model, model.order(id)));
  const promised = overdue.filter(({ id }) => wasPromised(model.order(id)));
  return [overdue, promised].find((some) => some.length <= orders.length / 2) ?? [];
}

/** How long one van takes over these, going always to the nearest. */
function roundSeconds(problem: RoutingProblem, van: Vehicle, orders: readonly Order[]): number {
  const trip = (from?: number, to?: number): number =>
    tripBetween(travelOf(problem, van), van, from, to).seconds;
  const left = [...orders];
  let [here, seconds] = [van.start, 0];
  while (left.length > 0) {
    const away = left.map(({ pickup, delivery }) => trip(here, (pickup ?? delivery)?.place));
    const [{ pickup, delivery } = {}] = left.splice(away.indexOf(Math.min(...away)), 1);
    for (const stop of [pickup, delivery].flatMap((each) => each ?? [])) {
      seconds += trip(here, stop.place) + (stop.setup ?? 0) + (stop.service ?? 0);
      here = stop.place;
    }
  }
  return seconds;
}

/** Gives overdue orders a window that only the first stops of a route can meet. With none, gives `problem` itself. */
export function withOverdueFirst(model: PlanModel, problem: RoutingProblem): RoutingProblem {
  const overdue = mostOverdue(model, problem.orders);
  const [van] = problem.vehicles.toSorted((a, b) => (a.shift?.[0] ?? 0) - (b.shift?.[0] ?? 0));
  if (!van || overdue.length === 0) return problem;
  const share =
    roundSeconds(problem, van, overdue) / (problem.balance ? Math.sqrt(problem.vehicles.length) : 1);
  const hurried = new Map(
    overdue.map((order) => {
      const ready = Math.max(
        van.shift?.[0] ?? 0,
        order.availableAt ?? 0,
        order.pickup?.windows?.[0]?.[0] ?? 0,
      );
      const closes = Math.round(ready + Math.max(share, roundSeconds(problem, van, [order])) + SLACK_SECONDS);
      const delivery = order.delivery && { ...order.delivery, windows: [[0, closes] as [number, number]] };
      return [order, { ...order, delivery }];
    }),
  );
  return { ...problem, orders: problem.orders.map((order) => hurried.get(order) ?? order) };
}
