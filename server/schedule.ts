import type { Duty } from './duty.ts';
import { locateWaitingOrders } from './modules/addresses/locateWaitingOrders.ts';
import { sendCustomerMessages } from './modules/customerMessages/sendMessages.ts';
import { dispatchDueOrders } from './modules/dispatch/dispatchDueOrders.ts';
import { pushOffers } from './modules/driverApp/push.ts';
import { syncWhatIsDue } from './modules/integrations/syncs.ts';
import { sendDailySummaries } from './modules/reports/dailySummary.ts';
import { rollUp } from './modules/reports/rollUp.ts';
import { refreshEtas } from './modules/runs/refreshEtas.ts';
import { expireRunInvitations } from './modules/runs/runDriver.ts';
import { bookStandingOrders } from './modules/standingOrders/bookOccurrences.ts';
import { watchRisks } from './modules/tickets/watchRisks.ts';
import { expireOldRows } from './modules/upkeep/expireOldRows.ts';
import { flushAtCutoffs } from './modules/warehouses/flushAtCutoffs.ts';
import { sendWebhooks } from './modules/webhooks/sendWebhooks.ts';

export const DUTIES: readonly Duty[] = [
  { name: 'dispatch', everySeconds: 0.5, run: dispatchDueOrders },
  { name: 'push offers', everySeconds: 1, run: pushOffers },
  { name: 'expire invitations to runs', everySeconds: 2, run: expireRunInvitations },
  { name: 'flush warehouses', everySeconds: 15, run: flushAtCutoffs },
  { name: 'book standing orders', everySeconds: 60, run: bookStandingOrders },
  { name: 'refresh ETAs', everySeconds: 5, run: refreshEtas },
  { name: 'watch risks', everySeconds: 5, run: watchRisks },
  { name: 'tell customers', everySeconds: 3, run: sendCustomerMessages },
  { name: 'send webhooks', everySeconds: 1, run: sendWebhooks },
  { name: 'locate orders', everySeconds: 1, run: locateWaitingOrders },
  { name: 'sync integrations', everySeconds: 60, run: syncWhatIsDue },
  { name: 'roll up reports', everySeconds: 3, run: rollUp },
  { name: 'send daily summaries', everySeconds: 600, run: sendDailySummaries },
  { name: 'expire old rows', everySeconds: 3600, run: expireOldRows },
];
