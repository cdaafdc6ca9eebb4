// What the office does to orders: gives them out, takes them back and ends them.
import { bookerFor, bookOrder } from '../deeds/book.ts';
import { drive, EVENTS, give, otherDriver } from '../deeds/drive.ts';
import { namesOf } from '../deeds/routes.ts';
import { daysAfter, hasEnded, isUnderWay, STEPS } from '../model/basics.ts';
import { carrierOf, passOn } from '../model/goods.ts';
import {
  ANY,
  at,
  DELIVERED,
  FAILED,
  find,
  findSome,
  GOING_BACK,
  LIVE,
  ON_BOARD,
  UNCOLLECTED,
  UNDER_WAY,
  WAITING,
} from '../states.ts';

const CANCELLED = { status: 'order_cancelled' };
const COMPLETED = { status: 'delivery_done' };
const waitsIn = (policy) => ({
  status: { manual: 'open', auto: 'dispatching', queued: 'queued' }[policy],
  user_id: null,
});
const merchantOrManager = (day, order) => bookerFor(day, order.companyId);

/** A way back is cancelled with its way out, before the pickup. */
const wayBackOf = (order) =>
  order.booking.orders.filter(
    ({ wayOut, status, hasLeft }) => wayOut === order && !order.hasLeft && !hasLeft && !hasEnded(status),
  );

const onOne = (route, verb, state, shows, { by = ({ manager }) => manager, ...more } = {}) => ({
  route,
  async play(day) {
    const order = await find(day, state);
    await day.act({
      by: by(day, order),
      says: `${verb} ${order.name}`,
      params: order.id,
      shows: [[order, shows]],
      alsoShows: shows === CANCELLED ? wayBackOf(order).map((back) => [back, CANCELLED]) : [],
      ...more,
    });
  },
});

const onSome = (route, verb, state, shows, { body, ...more } = {}) => ({
  route,
  async play(day) {
    const orders = await findSome(day, state);
    await day.act({
      by: day.manager,
      says: `${verb} ${namesOf(orders)}`,
      body: { orders: orders.map(({ id }) => id), ...body },
      shows: orders.map((order) => [order, shows]),
      ...more,
    });
  },
});

const forcing = (state, statusFor) => ({
  route: 'POST /orders/:id/force_inject_status',
  async play(day, dice) {
    const [order, status] = [await find(day, state), statusFor(dice)];
    await day.act({
      by: day.manager,
      says: `forces ${order.name} to ${status}`,
      params: order.id,
      body: { status },
      shows: [[order, { status }]],
    });
  },
});

function handOver(day, route, orders, fresh_goods) {
  const [first] = orders;
  const taker = otherDriver(day, first.driverId);
  return day.act({
    by: day.controller,
    says: `hands ${namesOf(orders)} over to ${taker.name}${fresh_goods ? ', with fresh goods' : ''}`,
    route,
    params: first.id,
    body: {
      user_id: taker.id,
      fresh_goods,
      force: true,
      ...(route.includes('batch') && { orders: orders.map(({ id }) => id) }),
    },
    shows: orders.map((order) => [order, isUnderWay(order.status) ? { user_id: taker.id } : {}]),
    cause: { isFresh: fresh_goods },
  });
}

const handingOver = (route, fresh_goods) => ({
  route,
  async play(day) {
    const first = await find(day, ON_BOARD);
    const isAboard = (order) =>
      route.includes('batch') && ON_BOARD.fits(order) && order.driverId === first.driverId;
    const carrier = day.driverWithId(first.driverId);
    if (route.includes('batch') && carrier && day.model.orders.filter(isAboard).length < 2) {
      const second = await bookOrder(day);
      await give(day, second, carrier);
      await drive(day, second, 'pickup_done');
    }
    await handOver(
      day,
      route,
      day.model.orders.filter((order) => order === first || isAboard(order)),
      fresh_goods,
    );
  },
});

const byMerchant = { by: merchantOrManager, cause: { isCancel: true } };

export const DISPATCH = {
  assign: { route: 'PUT /orders/:id', play: async (day) => give(day, await find(day, UNCOLLECTED)) },
  'give a failed order to another driver': {
    route: 'PUT /orders/:id',
    play: async (day) => give(day, await find(day, FAILED)),
  },
  'put on the marketplace': onOne('PUT /orders/:id/enable_marketplace', 'offers to all', WAITING, {
    marketplace: true,
  }),
  'take off the marketplace': onOne('PUT /orders/:id/disable_marketplace', 'stops offering', WAITING, {
    marketplace: false,
  }),

  'hand over': handingOver('PUT /orders/:id/hand_over', false),
  'hand over with fresh goods': handingOver('PUT /orders/:id/hand_over', true),
  'hand over all aboard': handingOver('PUT /orders/any/batch_hand_over', false),
  'give to another driver': {
    route: 'PUT /orders/:id',
    async play(day) {
      const order = await find(day, UNDER_WAY);
      if (!ON_BOARD.fits(order)) return give(day, order);
      await handOver(day, 'PUT /orders/:id/hand_over', [order]);
      day.isDone = true;
    },
  },
  'hand over goods that are going back': {
    route: 'PUT /orders/:id/hand_over',
    async play(day) {
      const order = await find(day, GOING_BACK);
      const taker = otherDriver(day, carrierOf(order));
      const call = { params: order.id, shows: [[order, {}]] };
      const body = { user_id: taker.id, force: true };
      const isGoingBack = GOING_BACK.fits(order);
      if (
        !isGoingBack ||
        !(await day.act({
          ...call,
          by: day.controller,
          says: `has ${taker.name} take ${order.name} back`,
          body,
          cause: { isGoingBack },
        }))
      )
        return;
      await day.act({
        ...call,
        by: taker,
        says: 'collects it',
        route: EVENTS,
        body: { event: { order_status: 'pickup_done' } },
        mustBe: 'accepted',
        accepted: () => passOn(order, taker.id, day.now),
      });
    },
  },
  'give a handover back': {
    route: 'PUT /orders/:id',
    async play(day) {
      const isPromised = (order) => order.driverId && ![undefined, order.driverId].includes(carrierOf(order));
      if (!day.model.orders.some(isPromised))
        await handOver(day, 'PUT /orders/:id/hand_over', [await find(day, ON_BOARD)]);
      const order = day.model.orders.findLast(isPromised);
      if (order) await give(day, order, day.driverWithId(carrierOf(order)));
    },
  },

  reset: onOne('PUT /orders/:id/force_manual', 'resets', ANY, waitsIn('manual')),
  'reset to automatic': onOne('PUT /orders/:id/force_auto', 'resets to automatic', ANY, waitsIn('auto')),
  'reset to pre-order': onOne('PUT /orders/:id/force_queued', 'makes a pre-order of', ANY, waitsIn('queued')),
  dispatch: onOne('PUT /orders/:id/dispatch', 'dispatches', WAITING, waitsIn('auto')),
  'reset several': onSome('PUT /orders/any/batch_reset', 'resets', ANY, waitsIn('manual'), {
    body: { assign_policy: 'manual' },
  }),
  'move to tomorrow': {
    route: 'PUT /orders/any/batch_reschedule',
    async play(day, dice) {
      const [orders, tomorrow] = [await findSome(day, dice.of(FAILED, LIVE)), daysAfter(day.today, 1)];
      await day.act({
        by: day.controller,
        says: `moves ${namesOf(orders)} to tomorrow`,
        body: { orders: orders.map(({ id }) => id), day: tomorrow },
        shows: orders.map((order) => [
          order,
          { day: tomorrow, ...(order.facts.day !== tomorrow && { user_id: null }) },
        ]),
      });
    },
  },
  reopen: onOne('PUT /orders/:id/force_manual', 'reopens', DELIVERED, waitsIn('manual')),

  cancel: onOne('PUT /orders/:id/cancel', 'cancels', LIVE, CANCELLED, byMerchant),
  'cancel late': onOne('PUT /orders/:id/cancel', 'cancels', at('pickup_started'), CANCELLED, byMerchant),
  delete: onOne('DELETE /orders/:id', 'deletes', LIVE, CANCELLED, byMerchant),
  'cancel several': onSome('PUT /orders/any/batch_cancel', 'cancels', LIVE, CANCELLED, {
    cause: { isCancel: true },
  }),
  reject: onOne('PUT /orders/:id/reject', 'rejects', UNCOLLECTED, CANCELLED),
  'reject several': onSome('PUT /orders/any/batch_reject', 'rejects', UNCOLLECTED, CANCELLED),
  complete: onOne('PUT /orders/:id/complete', 'completes', LIVE, COMPLETED),
  'complete several': onSome('PUT /orders/any/batch_complete', 'completes', LIVE, COMPLETED),

  hold: forcing(LIVE, () => 'on_hold'),
  'force a step': forcing(UNDER_WAY, (dice) => dice.one(STEPS)),
  'force any status': forcing(ANY, (dice) =>
    dice.of(dice.one(STEPS), dice.one(STEPS), 'open', 'queued', 'order_cancelled', 'archived'),
  ),
  'archive an order': forcing(DELIVERED, () => 'archived'),
};
