// A phone with no signal: its driver goes on, and the server hears of it later.
import { randomUUID } from 'node:crypto';
import { isUnderWay, minutesAfter } from '../model/basics.ts';
import { proveCash } from '../model/cash.ts';
import { carrierOf, movable } from '../model/goods.ts';
import { beforeLateStep, sharesOf } from '../model/lateSteps.ts';
import { cashForm, EVENTS, PROOFS, STEP_WORDS, someCash, someParcelIds, stepsAfter } from './drive.ts';

/** `ending` is the driver's last step, or `part` for a delivery of some parcels, or `returned` after a failure. */
export function goOnOffline(day, order, ending) {
  const driver = day.driverWithId(order.driverId);
  const last =
    { part: 'delivery_done', on_hold: 'delivery_arrived', returned: 'delivery_arrived' }[ending] ?? ending;
  // A failed order that is still aboard can be tried again. Any other that is not under way is not on the phone's route.
  const from =
    order.status === 'on_hold' && carrierOf(order) === order.driverId ? 'pickup_done' : order.status;
  if (!isUnderWay(from) || order.facts.awaits_release) return;
  const events = stepsAfter(from, last).map((order_status) => ({ order_status }));
  if (!driver || events.length === 0 || driver.outbox.some((entry) => entry.order === order)) return;
  if (ending === 'part' && movable(order).length > 1)
    events.at(-1).undelivered_parcel_ids = someParcelIds(day, order);
  if (ending === 'on_hold' || ending === 'returned')
    events.push({ order_status: 'on_hold', text: 'Nobody in' });
  if (ending === 'returned') events.push({ event_type: 'returned' });
  if (last === 'delivery_done' && order.facts.cash_due > 0)
    events.splice(-1, 0, { cash: someCash(day, order) });
  // The steps are taken now, or else just before the signal is back, and so after all that the office does meanwhile.
  const takenAt = day.dice.chance(50) ? day.now : undefined;
  const parcel_ids = order.parcels.map(({ id }) => id);
  driver.outbox.push(
    ...events.map((event) => ({ order, takenAt, parcel_ids, ...event, client_id: randomUUID() })),
  );
  day.say(
    `${driver.name} has no signal, and takes ${order.name} as far as ${ending}${takenAt ? '' : ', in their own time'}`,
  );
  day.focus = order;
  day.isDone = true;
}

async function sendCash(day, driver, { order, cash, client_id, occurred_at }) {
  await day.act({
    by: driver,
    says: `sends late: took ${cash} in cash for ${order.name}`,
    route: PROOFS,
    body: await cashForm(day, order, cash, { client_id, occurred_at, offline: true }),
    accepted: () => proveCash(order, driver.id, cash),
  });
}

async function sendStep(day, driver, { order, takenAt: _, ...event }) {
  const { order_status: step = 'returned', occurred_at: at, undelivered_parcel_ids: keptIds } = event;
  const call = {
    by: driver,
    route: EVENTS,
    params: order.id,
    body: { event: { ...event, offline: true, sent_at: day.now } },
    mustBe: 'accepted',
  };
  const shares = new Map(sharesOf(order, { driverId: driver.id, step, at, keptIds }, event.parcel_ids));
  const outcomes = [...shares].map(([each, late]) => [each, beforeLateStep(each, late)]);
  await day.act({
    ...call,
    says: `sends late: ${STEP_WORDS[step] ?? 'hands back'} ${order.name}${keptIds ? `, all but ${keptIds.length} parcel(s)` : ''}`,
    shows: outcomes.map(([each, { shows }]) => [each, shows]),
    causeFor: (each) => ({ isDriver: true, isLate: true, ...shares.get(each) }),
  });
  for (const [, { afterwards }] of outcomes) afterwards();
  if (day.dice.chance(15)) await day.act({ ...call, says: 'sends that again', isRepeat: true });
}

export async function sendOutbox(day, driver, { shuffled = false } = {}) {
  // No two steps share a moment, nor do two drivers’ steps interleave, so that which is the later is never in doubt.
  const secondsAt = (index) => 10 * day.drivers.indexOf(driver) + (index + 1) / 4;
  const waiting = driver.outbox.splice(0).map((entry, index) => ({
    ...entry,
    occurred_at: minutesAfter(entry.takenAt ?? minutesAfter(day.now, -0.5), secondsAt(index) / 60),
  }));
  for (const entry of shuffled ? day.dice.shuffle(waiting) : waiting)
    await (entry.cash ? sendCash(day, driver, entry) : sendStep(day, driver, entry));
}
