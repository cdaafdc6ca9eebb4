// The driver, the console and the tracking page tell the same story.
import { expect } from 'vitest';
import { hasEnded, isUnderWay } from '../model/basics.ts';

const pick = (record, names) => Object.fromEntries(names.map((name) => [name, record[name]]));
const ON_THE_BOARD = ['status', 'user_id', 'run_id', 'address_line_1', 'deadline_at', 'eta_at'];
const ON_THE_PHONE = [...ON_THE_BOARD, 'pickup_address', 'cash_due'];

/** A phone has an order's route and time on its stops. One that is bound for a depot has no drop-off yet. */
function onPhoneOf({ phones }, { id, driverId }) {
  const { orders = [], stops = [] } = phones.get(driverId) ?? {};
  const order = orders.find((each) => each.id === id);
  const stop = stops.findLast(({ order_id }) => order_id === id);
  return (
    order && {
      ...order,
      user_id: driverId,
      run_id: stop.run_id,
      eta_at: stop.kind === 'delivery' ? stop.eta_at : null,
      pickup_address: order.jobs.find(({ main, kind }) => main && kind === 'pickup').address_line_1,
    }
  );
}

function checkOrder(order, screens) {
  const { board } = screens;
  const { name, facts, status, wayOut } = order;
  const [tracking, parts] = [screens.tracking.get(order), screens.parts.get(order)];
  expect(pick(tracking, ['status', 'eta_at']), `[tracking] ${name}`).toEqual({
    status,
    eta_at: status === 'on_hold' ? null : facts.eta_at,
  });
  if (tracking.access === 'open')
    expect(tracking.address_line_1, `[tracking] the address of ${name}`).toBe(facts.address_line_1);
  expect(parts.timeline.at(-1).order_status, `[log] the last status of ${name}`).toBe(status);

  for (const card of board.filter(({ id }) => id === order.id))
    expect(pick(card, ON_THE_BOARD), `[board] ${name}`).toEqual(pick(facts, ON_THE_BOARD));
  const onPhone = onPhoneOf(screens, order);
  if (facts.awaits_release)
    expect([onPhone, facts.eta_at], `[phone] ${name} waits for its day`).toEqual([undefined, null]);
  else if (isUnderWay(status))
    expect(pick(onPhone ?? {}, ON_THE_PHONE), `[phone] ${name}`).toEqual(pick(facts, ON_THE_PHONE));

  if (wayOut && !order.hasLeft && !hasEnded(status) && !hasEnded(wayOut.status))
    expect(facts.pickup_location, `[orders] ${name} starts where ${wayOut.name} ends`).toEqual(
      wayOut.facts.location,
    );
}

export function checkStories(day, screens) {
  for (const order of day.model.orders) checkOrder(order, screens);
  const jobIds = (stops = []) => stops.map(({ job_id }) => job_id);
  for (const { id, name } of day.drivers)
    expect(jobIds(screens.phones.get(id).stops), `[phone] ${name}’s stops, against their lane`).toEqual(
      jobIds(screens.lanes.find(({ driver_id }) => driver_id === id)?.stops),
    );
}
