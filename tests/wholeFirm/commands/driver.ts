// What a driver does with a signal.
import { expect } from 'vitest';
import { MOBILE } from '../../support/firm.ts';
import { bookOrder } from '../deeds/book.ts';
import {
  drive,
  driverOf,
  EVENTS,
  failAttempt,
  handBack,
  PROOFS,
  report,
  someParcelIds,
  takeCash,
} from '../deeds/drive.ts';
import { hasEnded, isUnderWay, STEPS, sum } from '../model/basics.ts';
import { carrierOf } from '../model/goods.ts';
import { clock, offerTo } from '../model/pay.ts';
import { at, between, FAILED, find, GOING_BACK, UNDER_WAY, WAITING } from '../states.ts';
import { sendThroughDepot } from './depot.ts';

const driving = (state, play) => ({ route: EVENTS, play: async (day) => play(day, await find(day, state)) });
const drivingTo = (last) =>
  driving(between('assigned', STEPS[STEPS.indexOf(last) - 1]), (day, order) => drive(day, order, last));

const leaveWithout = (day, order) =>
  report(day, order, 'pickup_done', { missing_parcel_ids: someParcelIds(day, order) });

/** An open offer of one order or booking, if dispatch has made one or makes one now. */
async function findOffer(day) {
  async function offers() {
    const all = await Promise.all(
      day.drivers.map(async (driver) =>
        (await driver.client.invitations()).map((offer) => ({ ...offer, driver })),
      ),
    );
    return all.flat().filter(({ order_id }) => order_id);
  }
  if ((await offers()).length === 0) {
    if (!day.model.orders.some(({ status }) => status === 'dispatching'))
      await bookOrder(day, { assign_policy: 'auto' });
    await day.pass(0);
  }
  return day.dice.one(await offers());
}

async function expectTrueOffer(day, driver, order, list, id) {
  const offer = (await driver.client.get(`${MOBILE}/day`))[list].find((each) => each.id === id);
  const orders = order.booking.orders.filter(({ status }) => !hasEnded(status));
  if (offer?.order_count !== orders.length) return;
  expect(offer.pay, `[pay] what ${driver.name} is offered for ${order.name}`).toBe(
    sum(orders, (each) => offerTo(day.model, each, driver.id, day.today)),
  );
}

const answering = (word) => ({
  route: `POST ${MOBILE}/invitations/:id/${word}`,
  async play(day) {
    const offer = await findOffer(day);
    if (!offer) return;
    const { driver, id, order_id } = offer;
    const order = day.model.orderWithId(order_id);
    await expectTrueOffer(day, driver, order, 'offers', id);
    const shows = [[order, { user_id: word === 'accept' ? driver.id : null }]];
    await day.act({ by: driver, says: `${word}s the offer of ${order.name}`, params: id, shows });
  },
});

const clocking = (route, isIn, byOffice) => ({
  route,
  play(day, dice) {
    const isClockedIn = ({ id }) => day.model.clocked.get(id).some(({ until }) => !until);
    const driver = dice.one(day.drivers.filter((each) => isClockedIn(each) !== isIn)) ?? day.drivers[0];
    return day.act({
      by: byOffice ? day.controller : driver,
      says: `clocks ${byOffice ? `${driver.name} ` : ''}${isIn ? 'in' : 'out'}`,
      params: driver.id,
      accepted: () => clock(day.model, driver.id, isIn, day.now),
    });
  },
});

export const DRIVER = {
  'accept an offer': answering('accept'),
  'decline an offer': answering('decline'),
  claim: {
    route: `POST ${MOBILE}/marketplace/:id/claim`,
    async play(day, dice) {
      const [order, driver] = [await find(day, WAITING), dice.one(day.drivers)];
      const call = { params: order.id, shows: [[order, {}]] };
      await day.act({
        ...call,
        by: day.controller,
        says: `offers ${order.name} to all`,
        route: 'PUT /orders/:id/enable_marketplace',
      });
      await expectTrueOffer(day, driver, order, 'marketplace', order.id);
      await day.act({ ...call, by: driver, says: 'claims it', shows: [[order, { user_id: driver.id }]] });
    },
  },
  collect: drivingTo('pickup_done'),
  'reach the door': drivingTo('delivery_arrived'),
  deliver: drivingTo('delivery_done'),
  'wait at the pickup': driving(at('pickup_arrived'), async (day, order) => {
    day.server.tick(60 * 25);
    for (const each of order.booking.orders) await drive(day, each, 'pickup_done');
  }),
  'arrive by position': {
    route: `POST ${MOBILE}/positions`,
    async play(day, dice) {
      const order = await find(day, at(dice.of('pickup_started', 'delivery_started')));
      const driver = driverOf(day, order);
      const point = order.status === 'pickup_started' ? order.facts.pickup_location : order.facts.location;
      day.server.tick(180);
      await day.act({
        by: driver,
        says: `is seen at the next stop of ${order.name}`,
        body: { positions: [{ ...point, recorded_at: day.now }] },
        alsoMoves: day.model.orders.filter(({ driverId }) => driverId === driver.id),
      });
    },
  },
  'arrive by mistake': driving(at('delivery_started'), async (day, order) => {
    const isFirstVisit = order.attempts.length === 0;
    if (!isFirstVisit || !(await report(day, order, 'delivery_arrived'))) return;
    await day.act({
      by: driverOf(day, order),
      says: `takes back their arrival with ${order.name}`,
      params: order.id,
      body: { event: { event_type: 'undo_arrival' } },
      shows: [[order, { status: 'delivery_started' }]],
      cause: { isUndo: true },
    });
  }),
  'fail to pick up': driving(at('pickup_arrived'), (day, order) =>
    day.act({
      by: driverOf(day, order),
      says: `cannot pick up ${order.name}`,
      params: order.id,
      body: { event: { event_type: 'pickup_failed', problem: 'closed' } },
      shows: [[order, { status: 'on_hold', user_id: null }]],
    }),
  ),
  'leave without a parcel': driving(at('pickup_arrived'), leaveWithout),
  'find a missing parcel': {
    route: EVENTS,
    async play(day) {
      const isShort = (order) => carrierOf(order) && order.parcels.some(({ isLeft }) => isLeft);
      if (!day.model.orders.some(isShort)) await leaveWithout(day, await find(day, at('pickup_arrived')));
      const order = day.model.orders.find(isShort);
      if (!order) return;
      const [by, parcel] = [day.driverWithId(carrierOf(order)), order.parcels.find(({ isLeft }) => isLeft)];
      await day.act({
        by,
        says: `finds a missing parcel of ${order.name}`,
        params: order.id,
        body: { event: { event_type: 'parcels_found', parcel_ids: [parcel.id] } },
        mustBe: 'accepted',
        accepted: () => Object.assign(parcel, { holder: { kind: 'driver', id: by.id }, isLeft: false }),
      });
    },
  },
  'take a break': {
    route: `POST ${MOBILE}/reports`,
    async play(day, dice) {
      const reports = [{ break: { client_id: crypto.randomUUID(), minutes: dice.of(0, 15, 45) } }];
      await day.act({
        by: driverOf(day, await find(day, UNDER_WAY)),
        says: 'takes a break',
        body: { reports },
      });
    },
  },
  'take another stop first': driving(at('delivery_started'), (day, order) =>
    report(day, order, 'pickup_done'),
  ),
  'deliver a part': driving(at('delivery_arrived'), (day, order) =>
    report(day, order, 'delivery_done', { undelivered_parcel_ids: someParcelIds(day, order) }),
  ),
  'fail an attempt': driving(at('delivery_arrived'), failAttempt),
  'try again': driving(FAILED, (day, order) =>
    report(day, order, day.dice.of('delivery_started', 'delivery_started', 'delivery_arrived')),
  ),
  'hand goods back': driving(GOING_BACK, (day, order) =>
    handBack(day, order, day.driverWithId(carrierOf(order)) ?? driverOf(day, order)),
  ),
  'take goods back at the office': driving(GOING_BACK, (day, order) => handBack(day, order, day.manager)),
  'hand goods in at the depot': {
    route: EVENTS,
    async play(day) {
      const isBoundThere = ({ facts, status }) => facts.via_place_id && isUnderWay(status);
      if (!day.model.orders.some(isBoundThere)) await sendThroughDepot(day);
      const order = day.model.orders.find(isBoundThere);
      if (!order) return;
      await drive(day, order, 'pickup_done');
      await handBack(day, order, driverOf(day, order));
    },
  },
  'take cash': { route: PROOFS, play: async (day) => takeCash(day, await find(day, at('delivery_arrived'))) },
  'take cash and skip to delivered': driving(
    between('pickup_done', 'delivery_started'),
    async (day, order) => {
      await takeCash(day, order);
      day.isDone = !(await report(day, order, 'delivery_done'));
    },
  ),
  'send a step again': {
    route: EVENTS,
    async play(day, dice) {
      const driver =
        dice.one(day.drivers.filter(({ lastReport }) => lastReport)) ??
        driverOf(day, await find(day, at('order_arrived')));
      if (!driver.lastReport) return;
      const { order, event } = driver.lastReport;
      await day.act({
        by: driver,
        says: `sends their last step on ${order.name} again`,
        params: order.id,
        body: { event },
        isRepeat: true,
      });
    },
  },
  'take a step out of turn': driving(UNDER_WAY, async (day, order) => {
    await report(day, order, day.dice.one(STEPS.slice(1)));
    day.isDone = true;
  }),
  'clock in': clocking(`POST ${MOBILE}/clock_in`, true),
  'clock out': clocking(`POST ${MOBILE}/clock_out`, false),
  'clock a driver out': clocking('GET /users/:id/remote_clock_out', false, true),
};
