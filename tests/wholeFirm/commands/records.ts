// Nobody and nothing is removed with work in hand, and what is archived comes back whole.
import { MOBILE } from '../../support/firm.ts';
import { bookOrder } from '../deeds/book.ts';
import { handBack, noteGoodsToFetch, otherDriver } from '../deeds/drive.ts';
import { sendOutbox } from '../deeds/offline.ts';
import { preOrders } from '../deeds/routes.ts';
import { issueStatement } from '../deeds/statements.ts';
import { dayOf, hasEnded, isUnderWay } from '../model/basics.ts';
import { bringBack, carrierOf } from '../model/goods.ts';
import { clock } from '../model/pay.ts';
import { DELIVERED, find, LIVE, ON_BOARD, UNDER_WAY } from '../states.ts';

const workOf = (day, { id }) =>
  day.model.orders.filter(
    (order) => carrierOf(order) === id || (order.driverId === id && !hasEnded(order.status)),
  );

async function busyDriver(day, state) {
  const order = await find(day, state);
  return hasEnded(order.status) ? undefined : day.driverWithId(order.driverId);
}

const removingBusyDriver = (route, verb, body) => ({
  route,
  async play(day) {
    const driver = await busyDriver(day, ON_BOARD);
    if (driver)
      await day.act({
        by: day.manager,
        says: `${verb} ${driver.name}, who has work`,
        params: driver.id,
        body,
        mustBe: 'refused',
      });
  },
});

function takeBack(day, driver) {
  const orders = workOf(day, driver);
  return day.act({
    by: day.manager,
    says: `takes back all that ${driver.name} has`,
    route: 'POST /users/:id/take_back',
    params: driver.id,
    alsoMoves: orders,
    accepted() {
      for (const order of orders) if (carrierOf(order) === driver.id) bringBack(order, day.now);
    },
  });
}

async function archiveAndRestore(day, resource, party, accepted) {
  const call = { by: day.manager, params: party.party_id };
  if (
    !(await day.act({ ...call, says: `deletes ${party.name}`, route: `DELETE /${resource}/:id`, accepted }))
  )
    return false;
  await issueStatement(day, party, day.period);
  return day.act({ ...call, says: `restores ${party.name}`, mustBe: 'accepted' });
}

export const RECORDS = {
  'disable a busy driver': removingBusyDriver('PUT /users/:id', 'disables', { user: { status: 'disabled' } }),
  'delete a busy driver': removingBusyDriver('DELETE /users/:id', 'deletes'),
  'delete a busy depot': {
    route: 'DELETE /places/:id',
    async play(day) {
      if (!day.model.orders.some(({ siteId, status }) => siteId === day.depot.id && !hasEnded(status)))
        await preOrders(day, 1);
      await day.act({
        by: day.manager,
        says: 'deletes the depot, which has orders',
        params: day.depot.id,
        mustBe: 'refused',
      });
    },
  },
  'delete a busy company': {
    route: 'DELETE /companies/:id',
    async play(day) {
      const { name, facts, companyId } = await find(day, LIVE);
      if (facts.live)
        await day.act({
          by: day.manager,
          says: `deletes the company of ${name}`,
          params: companyId,
          mustBe: 'refused',
        });
    },
  },
  'hand over all of a driver’s work': {
    route: 'POST /users/:id/hand_over',
    async play(day) {
      const driver = await busyDriver(day, UNDER_WAY);
      if (!driver) return;
      const [taker, orders] = [otherDriver(day, driver.id), workOf(day, driver)];
      // A later day's route goes back on the queue.
      const going = orders.filter(
        ({ status, driverId, facts }) =>
          isUnderWay(status) && driverId === driver.id && dayOf(facts.job_at) <= day.today,
      );
      await day.act({
        by: day.controller,
        says: `hands all of ${driver.name}’s work over to ${taker.name}`,
        params: driver.id,
        body: { user_ids: [taker.id] },
        shows: going.map((order) => [order, { user_id: taker.id }]),
        alsoMoves: orders,
      });
      await noteGoodsToFetch(day, driver);
    },
  },
  'take a driver’s work back': {
    route: 'POST /users/:id/take_back',
    async play(day) {
      const driver = await busyDriver(day, UNDER_WAY);
      if (driver) await takeBack(day, driver);
    },
  },
  'archive a driver, pay them and restore them': {
    route: 'PUT /users/:id/restore',
    async play(day) {
      const driver = day.driverWithId((await find(day, DELIVERED)).driverId);
      if (!driver) return;
      await sendOutbox(day, driver);
      await takeBack(day, driver);
      const accepted = () => clock(day.model, driver.id, false, day.now);
      if (
        !(await archiveAndRestore(
          day,
          'users',
          { party: 'driver', party_id: driver.id, name: driver.name },
          accepted,
        ))
      )
        return;
      await day.signIn(driver);
      await day.act({
        by: driver,
        says: 'clocks in',
        route: `POST ${MOBILE}/clock_in`,
        accepted: () => clock(day.model, driver.id, true, day.now),
      });
    },
  },
  'archive a company, bill it and restore it': {
    route: 'PUT /companies/:id/restore',
    async play(day) {
      const company = day.companies[1];
      const theirs = () => day.model.orders.filter(({ companyId }) => companyId === company.id);
      if (theirs().length === 0) await bookOrder(day, {}, company);
      for (const order of theirs()) {
        const call = { by: day.manager, params: order.id, shows: [[order, {}]] };
        if (!hasEnded(order.status))
          await day.act({ ...call, says: `completes ${order.name}`, route: 'PUT /orders/:id/complete' });
        if (carrierOf(order)) await handBack(day, order, day.manager);
      }
      await archiveAndRestore(day, 'companies', {
        party: 'company',
        party_id: company.id,
        name: company.name,
      });
    },
  },
};
