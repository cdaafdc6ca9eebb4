import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { idsOf, nth, range } from '../../../domain/collections/lists.ts';
import { pick } from '../../../domain/collections/random.ts';
import { oneLoad } from '../../../domain/dispatch/outlines.ts';
import { addMinutes } from '../../../domain/time/instants.ts';
import { addDays, dayStart, localDay } from '../../../domain/time/localTime.ts';
import { commitPreOrders } from '../../modules/dispatch/warehouses/planPreOrders.ts';
import { endOrder } from '../../modules/lifecycle/commands/endOrders.ts';
import type { App } from '../../modules/platform/work/app.ts';
import { transact, type Work } from '../../modules/platform/work/work.ts';
import { log } from '../../runtime/log.ts';
import { book, bookPreOrders } from '../bookOrders.ts';
import { MERCHANTS } from '../merchants.ts';
import { REGION } from '../seedFirm.ts';
import { hirePastDrivers } from '../seedPeople.ts';
import type { Town } from '../town.ts';
import { between, type PastDriver, PastShift } from './PastShift.ts';

/** The hour in which each of a day's orders comes, with a rush at lunch and in the evening. */
const ORDER_HOURS = [9, 10, 11, 12, 12, 13, 13, 15, 16, 17, 18, 18, 19, 19, 20];
const ROUND_HOUR = 7;
const DROPS_A_ROUND = 3;
const QUIET = { answers: 4, milliseconds: 15, pause: 25 };

/** The first site that the firm took on has been slow to hand over for the last two weeks. */
const SLOW_SITE = { id: 1, days: 14 };

async function shopOrder(shift: PastShift, town: Town, isSlowSpell: boolean): Promise<void> {
  const fromSlowSite = Math.random() < 0.2;
  const merchant = fromSlowSite ? nth(MERCHANTS, 0) : pick(MERCHANTS);
  const [order] = await book(shift.work, town, merchant, {}, fromSlowSite ? SLOW_SITE.id : undefined);
  if (!order) return;
  if (Math.random() < 0.04 || order.status !== 'dispatching')
    return void (await endOrder(shift.work, order.id, 'cancel'));
  await shift.takeOffer(order);
  await shift.driveTo(order, 'pickup');
  shift.wait(isSlowSpell && order.place_id === SLOW_SITE.id ? between(1300, 2400) : between(60, 360));
  await shift.report(order, 'pickup_done');
  await shift.deliver(order);
}

async function round(shift: PastShift, town: Town): Promise<void> {
  const orders = await bookPreOrders(shift.work, town, DROPS_A_ROUND);
  const route = { starts_at: shift.now, user_id: shift.driver.id, orders, visits: oneLoad(idsOf(orders)) };
  if (!orders[0]?.place_id) return;
  await commitPreOrders(shift.work, orders[0].place_id, [route]);
  for (const order of orders) {
    await shift.report(order, 'order_arrived');
    await shift.driveTo(order, 'pickup');
  }
  shift.wait(between(180, 420));
  for (const order of orders) await shift.report(order, 'pickup_done');
  for (const order of Math.random() < 0.25 ? [...orders].reverse() : orders) await shift.deliver(order);
}

/** The round, and then the shop orders. Each has a driver who is free by then. */
function tripsOn(
  day: string,
  drivers: PastDriver[],
): { driver: PastDriver; starts_at: string; isRound: boolean }[] {
  const van = drivers.find(({ transport_type }) => transport_type === 'van') ?? nth(drivers, 0);
  const others = drivers.filter((driver) => driver !== van);
  const at = (hour: number): string => addMinutes(dayStart(day, REGION.time_zone), 60 * hour);
  return [
    { driver: van, starts_at: at(ROUND_HOUR), isRound: true },
    ...ORDER_HOURS.map((hour, index) => ({
      driver: nth(others, index),
      starts_at: at(hour),
      isRound: false,
    })),
  ];
}

/** Rests as long as the last trip took, and then until nobody else is queueing for the store. */
async function giveWay({ db }: App, milliseconds: number, signal: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal });
  for (let quick = 0; quick < QUIET.answers; ) {
    const asked = performance.now();
    await sql`select`.execute(db);
    quick = performance.now() - asked < QUIET.milliseconds ? quick + 1 : 0;
    await sleep(QUIET.pause, undefined, { signal });
  }
}

/**
 * Fills the days before today, the latest first, and takes up where it stopped. A trip is one transaction, so the
 * live duties never meet an order from the past that has not ended, or a past driver who is clocked in.
 */
export async function fillHistory(
  app: App,
  town: Town,
  days: number,
  signal: AbortSignal,
  rest = giveWay,
): Promise<void> {
  const drivers = await transact(app, null, hirePastDrivers);
  if (drivers.length < 2) return;
  const played = await app.db.selectFrom('clock_periods').select(['user_id', 'started_at']).execute();
  const isPlayed = new Set(played.map(({ user_id, started_at }) => `${user_id} ${started_at}`));
  const today = localDay(app.clock(), REGION.time_zone);

  for (const back of range(1, days)) {
    for (const { driver, starts_at, isRound } of tripsOn(addDays(today, -back), drivers)) {
      if (signal.aborted) return;
      if (isPlayed.has(`${driver.id} ${starts_at}`)) continue;
      const started = performance.now();
      const play = async (work: Work): Promise<void> => {
        const shift = new PastShift(work, driver, starts_at);
        await shift.begin();
        shift.wait(between(60, 900));
        if (isRound) await round(shift, town);
        else if (Math.random() < 0.88) await shopOrder(shift, town, back <= SLOW_SITE.days);
        await shift.end();
      };
      await transact(app, null, play).catch((err: unknown) =>
        log.warn({ err }, 'A trip of the demo’s history failed'),
      );
      await rest(app, performance.now() - started, signal);
    }
  }
}
