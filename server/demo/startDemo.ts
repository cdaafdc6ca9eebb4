import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROLES, type Role } from '../../domain/access/policy.ts';
import { memoize } from '../../domain/collections/memoize.ts';
import type { Vehicle } from '../../domain/geo/travel.ts';
import { shapeThrough } from '../modules/geo/travel/shapeThrough.ts';
import type { App } from '../modules/platform/work/app.ts';
import { reading, transact, type Work } from '../modules/platform/work/work.ts';
import { log } from '../runtime/log.ts';
import { type RunningServer, type ServerOptions, startServer } from '../start/startServer.ts';
import { addMap, mapIsBuilt } from './addMap.ts';
import { bookOrder, bookPreOrders } from './bookOrders.ts';
import { driverClient, Refusal } from './driverClient.ts';
import { generateTown } from './generateTown.ts';
import { fillHistory } from './history/fillHistory.ts';
import { billHistory } from './office/billHistory.ts';
import { planTomorrow } from './office/planTomorrow.ts';
import { openShop, sellOnline } from './office/shop.ts';
import { seedTalk } from './office/talk.ts';
import { readCity } from './readCity.ts';
import { type FindWay, SimulatedDriver } from './SimulatedDriver.ts';
import { seedFirm } from './seedFirm.ts';
import { DEMO_PASSWORD, hireDrivers, loginOf, type SimulatedAccount, seedLogins } from './seedPeople.ts';
import { sendRound } from './sendRound.ts';
import { streetFinder } from './streets.ts';
import type { Town } from './town.ts';

export interface DemoOptions {
  /** A folder to read the town from. Without one the town is generated. */
  city?: string;
  drivers: number;
  ordersPerHour: number;
  /** How many times faster than life the drivers are. */
  speed: number;
  /** How many days before today to fill in the background. */
  historyDays?: number;
}

export interface RunningDemo extends RunningServer {
  town: Town;
  /** Once all that is made in the background is there. */
  filledIn: Promise<void>;
  logins: { role: Role; email: string; password: string }[];
}

const LOCKED_OUT_SECONDS = 60;
/** The first orders and the first page come first. */
const SECONDS_BEFORE_FILLING = 5;
const ORDERS_A_SHOP_SALE = 15;
const SECONDS_BETWEEN_ROUNDS = 30;

/** Runs `turn` until the signal, first after `wait()` seconds and then as long after each turn. */
async function repeat(
  signal: AbortSignal,
  wait: () => number,
  turn: (seconds: number) => Promise<void>,
): Promise<void> {
  const pause = (seconds: number): Promise<void> =>
    sleep(seconds * 1000, undefined, { signal }).catch(() => {});
  for (let seconds = wait(); ; seconds = wait()) {
    await pause(seconds);
    if (signal.aborted) return;
    try {
      await turn(seconds);
    } catch (error) {
      if (signal.aborted) return;
      // Losing an offer to a quicker driver, or an order to the office, is part of the day.
      const status = error instanceof Refusal ? error.status : 500;
      if (status !== 409 && status !== 404) log.warn({ err: error }, 'A step of the demo failed');
      if (status === 401 || status === 429) await pause(LOCKED_OUT_SECONDS);
    }
  }
}

/** What a firm has beside today's orders. Each part takes up where it stopped, and one that fails spares the rest. */
async function fillIn(app: App, town: Town, historyDays: number, signal: AbortSignal): Promise<void> {
  const parts = [
    () => sleep(SECONDS_BEFORE_FILLING * 1000, undefined, { signal }),
    () => transact(app, null, seedTalk),
    () => transact(app, null, (work) => openShop(work, town)),
    () => planTomorrow(app, town),
    () => historyDays > 0 && fillHistory(app, town, historyDays, signal),
    () => billHistory(app, historyDays),
  ];
  for (const part of parts) {
    try {
      if (!signal.aborted) await part();
    } catch (err) {
      if (!signal.aborted) log.warn({ err }, 'A part of the demo was not filled in');
    }
  }
}

/** `stop` ends the drivers and the orders, and waits for what is under way. */
function simulate(
  server: RunningServer,
  town: Town,
  accounts: SimulatedAccount[],
  { speed, ordersPerHour, historyDays = 0 }: DemoOptions,
): { stop: () => Promise<void>; filledIn: Promise<void> } {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const wayBy = wayFinder(server, town);
  const turnSeconds = Math.min(2.5, Math.max(0.5, 15 / speed));
  const about = (seconds: number): number => seconds * (0.8 + 0.4 * Math.random());

  const loops = accounts.map((account) => {
    const driver = new SimulatedDriver(
      driverClient(server.url, account, stopping.signal),
      account,
      wayBy({ ...account, speed: null }),
      speed,
    );
    return repeat(
      stopping.signal,
      () => about(turnSeconds),
      (seconds) => driver.takeTurn(seconds),
    );
  });
  if (ordersPerHour > 0) {
    // The first orders come in a rush, so that there is something to watch at once.
    let rush = Math.min(Math.ceil(accounts.length * 0.7), ordersPerHour);
    const wait = (): number => about(Math.min(rush-- > 0 ? 1 : 3600, 3600 / ordersPerHour));
    loops.push(
      repeat(stopping.signal, wait, () => transact(server.app, null, (work) => bookOrder(work, town, speed))),
    );
    const emails = accounts.map(({ email }) => email);
    loops.push(
      repeat(
        stopping.signal,
        () => SECONDS_BETWEEN_ROUNDS,
        () => sendRound(server.app, town, emails),
      ),
      repeat(
        stopping.signal,
        () => about((ORDERS_A_SHOP_SALE * 3600) / ordersPerHour),
        () => transact(server.app, null, (work) => sellOnline(work, town, 1)),
      ),
    );
  }
  const filledIn =
    ordersPerHour > 0 ? fillIn(server.app, town, historyDays, stopping.signal) : Promise.resolve();
  async function stop(): Promise<void> {
    stopping.abort();
    await Promise.all([...loops, filledIn]);
  }
  return { stop, filledIn };
}

/** Says whether the store was empty. */
async function seedOnce(work: Work, town: Town): Promise<boolean> {
  if (await work.db.selectFrom('cities').select('id').executeTakeFirst()) return false;
  await seedFirm(work, town);
  await seedLogins(work);
  return true;
}

/** Along the map's roads for their vehicle, or else along the streets that are drawn. */
function wayFinder({ app }: RunningServer, town: Town): (vehicle: Vehicle) => FindWay {
  const drawn = memoize(() => streetFinder(town.shapes));
  return (vehicle) => async (from, to) => {
    const shape = town.readMap && (await shapeThrough(reading(app, null), vehicle, [from, to]));
    return shape && !shape.estimated ? shape.points.slice(1) : drawn()(from, to);
  };
}

/** Each town has an embedded store of its own inside `dataDir`, so the demo never touches a firm's real data. */
export async function startDemo(options: ServerOptions, demo: DemoOptions): Promise<RunningDemo> {
  const town = demo.city === undefined ? generateTown() : await readCity(demo.city);
  const folder =
    demo.city === undefined ? 'demo' : `demo-${town.name.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')}`;
  let accounts: SimulatedAccount[] = [];
  const server = await startServer({
    ...options,
    dataDir: join(options.dataDir, folder),
    databaseUrl: undefined,
    mapShapes: {
      geojson: JSON.stringify({ type: 'FeatureCollection', features: town.shapes }),
      attribution: town.attribution,
    },
    async beforeReady(app) {
      await options.beforeReady?.(app);
      const isNew = await transact(app, null, (work) => seedOnce(work, town));
      await addMap(app, town);
      // Meanwhile the map is built, in a process of its own.
      accounts = await transact(app, null, (work) => hireDrivers(work, demo.drivers, demo.speed));
      await mapIsBuilt(app, town);
      if (isNew) await transact(app, null, (work) => bookPreOrders(work, town));
    },
  });

  const { stop, filledIn } = simulate(server, town, accounts, demo);
  return {
    ...server,
    town,
    filledIn,
    logins: ROLES.map((role) => ({ role, email: loginOf(role), password: DEMO_PASSWORD })),
    close: () => stop().then(server.close),
  };
}
