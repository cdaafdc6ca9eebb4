import { addressRoutes } from '../modules/addresses/routes.ts';
import { apiKeyRoutes } from '../modules/apiKeys/routes.ts';
import { boardApiRoutes } from '../modules/board/routes.ts';
import { cashRoutes } from '../modules/cash/routes.ts';
import { templateRoutes } from '../modules/customerMessages/routes.ts';
import { dispatchRoutes } from '../modules/dispatch/routes.ts';
import { driverAppRoutes } from '../modules/driverApp/routes.ts';
import { integrationRoutes } from '../modules/integrations/routes.ts';
import { mailRoutes } from '../modules/mail/routes.ts';
import { networkRoutes } from '../modules/network/routes.ts';
import { notificationRoutes } from '../modules/notifications/routes.ts';
import { orderRoutes } from '../modules/orders/routes.ts';
import { personalDataRoutes } from '../modules/personalData/routes.ts';
import { pricingRoutes } from '../modules/pricing/routes.ts';
import { printRoutes } from '../modules/printing/routes.ts';
import { reportRoutes } from '../modules/reports/routes.ts';
import { runRoutes } from '../modules/runs/routes.ts';
import { searchRoutes } from '../modules/search/routes.ts';
import { accountRoutes } from '../modules/sessions/accountRoutes.ts';
import { sessionRoutes } from '../modules/sessions/routes.ts';
import { settingRoutes } from '../modules/settings/routes.ts';
import { shiftRoutes } from '../modules/shifts/routes.ts';
import { standingOrderRoutes } from '../modules/standingOrders/routes.ts';
import { statementRoutes } from '../modules/statements/routes.ts';
import { ticketRoutes } from '../modules/tickets/routes.ts';
import { trackingRoutes } from '../modules/tracking/routes.ts';
import { travelRoutes } from '../modules/travel/routes.ts';
import { upkeepRoutes } from '../modules/upkeep/routes.ts';
import { userRoutes } from '../modules/users/routes.ts';
import { warehouseRoutes } from '../modules/warehouses/routes.ts';
import { webhookRoutes } from '../modules/webhooks/routes.ts';
import type { Api } from './route.ts';

/** Under `/api/v2`. */
export async function consoleRoutes(api: Api): Promise<void> {
  sessionRoutes(api);
  accountRoutes(api);
  personalDataRoutes(api);
  settingRoutes(api);
  upkeepRoutes(api);
  networkRoutes(api);
  userRoutes(api);
  shiftRoutes(api);
  notificationRoutes(api);
  ticketRoutes(api);
  mailRoutes(api);
  webhookRoutes(api);
  apiKeyRoutes(api);
  pricingRoutes(api);
  standingOrderRoutes(api);
  templateRoutes(api);
  cashRoutes(api);
  travelRoutes(api);
  orderRoutes(api);
  searchRoutes(api);
  addressRoutes(api);
  integrationRoutes(api);
  dispatchRoutes(api);
  boardApiRoutes(api);
  runRoutes(api);
  warehouseRoutes(api);
  printRoutes(api);
  reportRoutes(api);
  statementRoutes(api);
  trackingRoutes(api);
}

/** Under `/api/mobile/v1`. */
export async function driverRoutes(api: Api): Promise<void> {
  driverAppRoutes(api);
}
