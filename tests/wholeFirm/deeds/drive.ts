// A driver's steps with a signal, as commands of their own and on the way to any other.
import { randomUUID } from 'node:crypto';
import { MOBILE } from '../../support/firm.ts';
import { hasReached, isUnderWay, STEPS } from '../model/basics.ts';
import { proveCash } from '../model/cash.ts';
import { bringBack, movable, scanIn, site } from '../model/goods.ts';
import { followHandovers } from '../model/handovers.ts';

export const EVENTS = `POST ${MOBILE}/orders/:id/events`;
export const PROOFS = `PUT ${MOBILE}/job_constraints`;

export const STEP_WORDS = {
  order_arrived: 'accepts',
  pickup_started: 'sets off to collect',
  pickup_arrived: 'is at the pickup of',
  pickup_done: 'collects',
  delivery_started: 'sets off to deliver',
  delivery_arrived: 'is at the door of',
  delivery_done: 'delivers',
  on_hold: 'finds nobody in for',
};

export const stepsAfter = (status, last) => STEPS.slice(STEPS.indexOf(status) + 1, STEPS.indexOf(last) + 1);

/** Its driver, or for an order that has none, one who will be refused. */
export const driverOf = (day, order) => day.driverWithId(order.driverId) ?? day.dice.one(day.drivers);
export const otherDriver = (day, id) => day.dice.one(day.drivers.filter((driver) => driver.id !== id));

export function give(day, order, driver = otherDriver(day, order.driverId)) {
  return day.act({
    by: day.controller,
    says: `gives ${order.name} to ${driver.name}`,
    route: 'PUT /orders/:id',
    params: order.id,
    body: { order: { user_id: driver.id }, force: true },
    shows: [[order, { user_id: driver.id }]],
  });
}

/** One phone tells one story: of what it was to do offline, only the steps past this one are still to come. */
function hadSignalFor(driver, order, step) {
  const isPast = ({ order_status }) =>
    !isUnderWay(step) || (STEPS.includes(order_status) && hasReached(step, order_status));
  driver.outbox = driver.outbox.flatMap((entry) =>
    entry.order !== order ? entry : isPast(entry) ? [] : { ...entry, takenAt: undefined },
  );
}

export async function report(day, order, order_status, { isOnTheWay, ...more } = {}) {
  const driver = driverOf(day, order);
  const { awaits_release, run_id } = order.facts;
  if (awaits_release)
    await day.act({
      by: day.controller,
      says: `releases route ${run_id}`,
      route: 'POST /runs/:id/release',
      params: run_id,
    });
  const keptIds = more.undelivered_parcel_ids;
  const event = { event_type: 'status_change', order_status, client_id: randomUUID(), ...more };
  return day.act({
    by: driver,
    says: `${STEP_WORDS[order_status]} ${order.name}${keptIds ? `, all but ${keptIds.length} parcel(s)` : ''}`,
    route: EVENTS,
    params: order.id,
    body: { event },
    shows: [[order, { status: order_status, user_id: driver.id }]],
    cause: { isDriver: true, keptIds },
    isOnTheWay,
    accepted() {
      for (const parcel of order.parcels.filter(({ id }) => more.missing_parcel_ids?.includes(id)))
        Object.assign(parcel, { holder: site(order.siteId), isLeft: true });
      driver.lastReport = { order, event };
      hadSignalFor(driver, order, order_status);
    },
  });
}

export async function cashForm(day, order, amount, more) {
  const { jobs } = await day.partsOf(order);
  const job_id = jobs.find(({ main, kind }) => main && kind === 'delivery').id;
  const form = new FormData();
  for (const [name, value] of Object.entries({ job_id, kind: 'collect_money', amount, ...more }))
    form.set(name, value);
  return form;
}

export const someCash = ({ dice }, { facts }) =>
  dice.of(facts.cash_due, facts.cash_due, facts.cash_due + 300) || 500;

export async function takeCash(day, order) {
  const [driver, amount] = [driverOf(day, order), someCash(day, order)];
  return day.act({
    by: driver,
    says: `takes ${amount} in cash for ${order.name}`,
    route: PROOFS,
    body: await cashForm(day, order, amount),
    alsoMoves: [order],
    accepted: () => proveCash(order, driver.id, amount),
  });
}

/** Takes each step up to `last`, and most often the cash that is due. */
export async function drive(day, order, last) {
  while (isUnderWay(order.status) && !hasReached(order.status, last)) {
    const [next] = stepsAfter(order.status, last);
    if (next === 'delivery_done' && order.facts.cash_due > 0 && day.dice.chance(85))
      await takeCash(day, order);
    if (!(await report(day, order, next, { isOnTheWay: next !== last }))) return;
  }
}

export const failAttempt = (day, order) => report(day, order, 'on_hold', { text: 'Nobody in' });

export function someParcelIds({ dice }, order) {
  const going = movable(order).filter(({ isLeft }) => !isLeft);
  return dice
    .shuffle(going)
    .slice(0, Math.ceil(going.length / 3))
    .map(({ id }) => id);
}

export function handBack(day, order, by) {
  const { via_place_id } = order.facts;
  const step = order.status === 'on_hold' ? order.heldFrom : order.status;
  const isForDepot =
    via_place_id && order.isCollected && isUnderWay(step) && !hasReached(step, 'delivery_started');
  return day.act({
    by,
    says: `hands ${order.name} ${isForDepot ? 'in at the depot' : 'back'}`,
    route: EVENTS,
    params: order.id,
    body: { event: { event_type: 'returned' } },
    shows: [[order, {}]],
    accepted: () => (isForDepot ? scanIn(order, via_place_id, day.now) : bringBack(order, day.now)),
  });
}

/** Goods that are going back change drivers with no change of status, so only the giver's phone tells which are to. */
export async function noteGoodsToFetch(day, giver) {
  const { hand_overs } = await giver.client.get(`${MOBILE}/day`);
  for (const order of day.model.orders.filter(({ facts }) =>
    hand_overs.some(({ number }) => number === facts.number),
  )) {
    const { status, driverId, isCollected } = order;
    if (isUnderWay(status) && isCollected) continue;
    order.isToBeFetched = true;
    if (isUnderWay(status))
      followHandovers(day.model, order, { to: status, driverId, formerDriverId: driverId, at: day.now });
  }
}
