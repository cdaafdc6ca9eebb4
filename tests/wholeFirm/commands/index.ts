import { BANK } from './bank.ts';
import { BILLING } from './billing.ts';
import { BOARD } from './board.ts';
import { DEPOT } from './depot.ts';
import { DISPATCH } from './dispatch.ts';
import { DRIVER } from './driver.ts';
import { MERCHANT } from './merchant.ts';
import { MONEY } from './money.ts';
import { OFFLINE } from './offline.ts';
import { PLANS } from './plans.ts';
import { RECIPIENT } from './recipient.ts';
import { RECORDS } from './records.ts';
import { ROUTER } from './router.ts';
import { ROUTES } from './routes.ts';
import { SHOPS } from './shops.ts';
import { SLOTS } from './slots.ts';
import { STANDING_ORDERS } from './standingOrders.ts';
import { TIME } from './time.ts';
import { VEHICLES } from './vehicles.ts';

/** Those that can befall an order that exists. */
export const ON_AN_ORDER = Object.keys({
  ...MERCHANT,
  ...DISPATCH,
  ...BOARD,
  ...DEPOT,
  ...ROUTES,
  ...DRIVER,
  ...RECIPIENT,
  ...MONEY,
  ...BILLING,
  ...OFFLINE,
  ...ROUTER,
  ...TIME,
}).filter(
  (name) =>
    !/^(book|import|undo an import|send a corrected|change a|change the usual|clock|hand cash|create routes|flush|make a route)/.test(
      name,
    ),
);

/** By name. Each has the `route` that it tries, and `play(day, dice)`, which sends it through `day.act`. */
export const COMMANDS = {
  ...MERCHANT,
  ...STANDING_ORDERS,
  ...SHOPS,
  ...SLOTS,
  ...DISPATCH,
  ...BOARD,
  ...DEPOT,
  ...ROUTES,
  ...DRIVER,
  ...RECIPIENT,
  ...MONEY,
  ...OFFLINE,
  ...BILLING,
  ...BANK,
  ...PLANS,
  ...RECORDS,
  ...VEHICLES,
  ...ROUTER,
  ...TIME,
};
