import { analyseGrownTables } from '../db/statistics.ts';
import { locateWaitingOrders } from '../modules/booking/addresses/locateWaitingOrders.ts';
import { setPricesRight } from '../modules/booking/pricing/setPricesRight.ts';
import { bookShopOrders } from '../modules/booking/shops/bookShopOrders.ts';
import { pollShops } from '../modules/booking/shops/pollShops.ts';
import { writeToShops } from '../modules/booking/shops/writeToShops.ts';
import { BOOK_STANDING_ORDERS, bookStandingOrders } from '../modules/booking/standingOrders/keepBooked.ts';
import { learnFromStops } from '../modules/dispatch/learning/learnFromStops.ts';
import { dispatchDueOrders } from '../modules/dispatch/matching/dispatchDueOrders.ts';
import { refreshEtas } from '../modules/dispatch/runs/refreshEtas.ts';
import { releaseDueRuns } from '../modules/dispatch/runs/releaseRuns.ts';
import { expireRunInvitations } from '../modules/dispatch/runs/runDriver.ts';
import { flushAtCutoffs } from '../modules/dispatch/warehouses/flushAtCutoffs.ts';
import { sendCustomerMessages } from '../modules/field/customerMessages/sendMessages.ts';
import { pushMessages } from '../modules/field/push/pushMessages.ts';
import { pushOffers } from '../modules/field/push/pushOffers.ts';
import { pushRouteNews } from '../modules/field/push/pushRouteNews.ts';
import { pushStops } from '../modules/field/push/pushStops.ts';
import { watchRisks } from '../modules/field/tickets/watchRisks.ts';
import { WATCH_CREDIT_LIMITS } from '../modules/firm/network/rules.ts';
import { warnOfDocuments } from '../modules/firm/vehicles/warnOfDocuments.ts';
import { keeperOf } from '../modules/geo/maps/MapKeeper.ts';
import { startScheduledRuns } from '../modules/office/billingRuns/schedules.ts';
import { workDueRuns } from '../modules/office/billingRuns/workRun.ts';
import { mailSenders } from '../modules/office/bookingPage/mailSenders.ts';
import { watchBookings } from '../modules/office/bookingPage/watchBookings.ts';
import { watchCardSessions } from '../modules/office/cards/watchSessions.ts';
import { watchClock } from '../modules/office/clock/watchClock.ts';
import { syncWhatIsDue } from '../modules/office/integrations/syncs.ts';
import { watchCreditLimits } from '../modules/office/payments/creditLimits.ts';
import { sendDailySummaries } from '../modules/office/reports/dailySummary.ts';
import { rollUp } from '../modules/office/reports/rollUp.ts';
import { remindOfInvoices } from '../modules/office/statementMail/remind.ts';
import { sendStatementMails } from '../modules/office/statementMail/sendMails.ts';
import { printStatements } from '../modules/office/statementPdf/keptPdf.ts';
import { expireOldRows } from '../modules/office/upkeep/expireOldRows.ts';
import type { Duty } from '../modules/platform/duties/duty.ts';
import { deleteLooseFiles } from '../modules/platform/uploads/deleteLooseFiles.ts';
import { moveUploads } from '../modules/platform/uploads/moveUploads.ts';
import { sendWebhooks } from '../modules/platform/webhooks/sendWebhooks.ts';

export const DUTIES: readonly Duty[] = [
  { name: 'watch the clock', everySeconds: 0.5, run: watchClock },
  { name: 'poll shops', everySeconds: 5, run: pollShops },
  { name: 'book shop orders', everySeconds: 5, run: bookShopOrders, wokenBy: 'shop_notices' },
  { name: 'dispatch', everySeconds: 0.5, run: dispatchDueOrders },
  { name: 'push offers', everySeconds: 1, run: pushOffers },
  { name: 'push stops', everySeconds: 2, run: pushStops },
  { name: 'push messages', everySeconds: 1, run: pushMessages },
  { name: 'push route news', everySeconds: 2, run: pushRouteNews },
  { name: 'expire invitations to runs', everySeconds: 2, run: expireRunInvitations },
  { name: 'release routes', everySeconds: 5, run: releaseDueRuns },
  { name: 'flush warehouses', everySeconds: 15, run: flushAtCutoffs },
  { name: BOOK_STANDING_ORDERS, everySeconds: 60, run: bookStandingOrders },
  { name: 'refresh ETAs', everySeconds: 2, run: refreshEtas },
  { name: 'watch risks', everySeconds: 5, run: watchRisks },
  { name: 'tell customers', everySeconds: 3, run: sendCustomerMessages },
  { name: 'send webhooks', everySeconds: 1, run: sendWebhooks },
  { name: 'write to shops', everySeconds: 3, run: writeToShops },
  { name: 'keep maps', everySeconds: 1, run: (app) => keeperOf(app).keepUp() },
  { name: 'set prices right', everySeconds: 3, run: async (app) => void (await setPricesRight(app)) },
  { name: 'learn from stops', everySeconds: 5, run: learnFromStops },
  { name: 'locate orders', everySeconds: 1, run: locateWaitingOrders },
  { name: 'sync integrations', everySeconds: 60, run: syncWhatIsDue },
  { name: 'roll up reports', everySeconds: 3, run: rollUp },
  { name: 'send daily summaries', everySeconds: 600, run: sendDailySummaries },
  { name: 'start billing runs', everySeconds: 60, run: startScheduledRuns, needsSteadyClock: true },
  { name: 'issue statements', everySeconds: 1, run: workDueRuns },
  { name: 'remind of invoices', everySeconds: 3600, run: remindOfInvoices, needsSteadyClock: true },
  { name: 'send statements', everySeconds: 1, run: sendStatementMails },
  { name: 'print statements', everySeconds: 2, run: printStatements },
  { name: 'watch card payments', everySeconds: 5, run: watchCardSessions },
  { name: 'watch public bookings', everySeconds: 2, run: watchBookings },
  { name: 'write to senders', everySeconds: 2, run: mailSenders },
  { name: WATCH_CREDIT_LIMITS, everySeconds: 600, run: watchCreditLimits },
  { name: 'warn of documents', everySeconds: 600, run: warnOfDocuments },
  { name: 'move uploads', everySeconds: 1, run: moveUploads },
  { name: 'delete loose files', everySeconds: 2, run: deleteLooseFiles },
  { name: 'expire old rows', everySeconds: 3600, run: expireOldRows, needsSteadyClock: true },
  { name: 'analyse grown tables', everySeconds: 5, run: ({ db }) => analyseGrownTables(db) },
];
