import { addressListRoutes } from '../modules/booking/addresses/listRoutes.ts';
import { hoursRoutes } from '../modules/booking/hours/routes.ts';
import { importRoutes } from '../modules/booking/import/routes.ts';
import { orderRoutes } from '../modules/booking/orders/routes.ts';
import { pricingRoutes } from '../modules/booking/pricing/routes.ts';
import { shopRoutes } from '../modules/booking/shops/routes.ts';
import { shopWebhookRoute } from '../modules/booking/shops/webhookRoute.ts';
import { standingOrderRoutes } from '../modules/booking/standingOrders/routes.ts';
import { boardApiRoutes } from '../modules/dispatch/board/routes.ts';
import { remoteRoutes } from '../modules/dispatch/drivers/remoteRoutes.ts';
import { workInHandRoutes } from '../modules/dispatch/drivers/workInHandRoutes.ts';
import { paceRoutes } from '../modules/dispatch/learning/routes.ts';
import { dispatchRoutes } from '../modules/dispatch/matching/routes.ts';
import { dayPlanRoutes } from '../modules/dispatch/plans/routes.ts';
import { runRoutes } from '../modules/dispatch/runs/routes.ts';
import { warehouseRoutes } from '../modules/dispatch/warehouses/routes.ts';
import { templateRoutes } from '../modules/field/customerMessages/routes.ts';
import { doorNoteRoutes } from '../modules/field/doorNotes/routes.ts';
import { driverAppRoutes } from '../modules/field/driverApp/routes.ts';
import { printRoutes } from '../modules/field/printing/routes.ts';
import { jobRoute } from '../modules/field/proofs/jobRoute.ts';
import { proofRoutes } from '../modules/field/proofs/routes.ts';
import { phoneTalkRoutes, talkRoutes } from '../modules/field/talk/routes.ts';
import { ticketRoutes } from '../modules/field/tickets/routes.ts';
import { trackingRoutes } from '../modules/field/tracking/routes.ts';
import { vehicleCheckRoutes } from '../modules/field/vehicleChecks/routes.ts';
import { apiKeyRoutes } from '../modules/firm/apiKeys/routes.ts';
import { brandRoutes } from '../modules/firm/brand/routes.ts';
import { networkRoutes } from '../modules/firm/network/routes.ts';
import { accountRoutes } from '../modules/firm/sessions/accountRoutes.ts';
import { sessionRoutes } from '../modules/firm/sessions/routes.ts';
import { testMailRoute } from '../modules/firm/sessions/testMailRoute.ts';
import { shiftRoutes } from '../modules/firm/shifts/routes.ts';
import { userRoutes } from '../modules/firm/users/routes.ts';
import { vehicleRoutes } from '../modules/firm/vehicles/routes.ts';
import { addressRoutes } from '../modules/geo/addresses/routes.ts';
import { mapRoutes } from '../modules/geo/maps/routes.ts';
import { townRoutes } from '../modules/geo/towns/routes.ts';
import { travelRoutes } from '../modules/geo/travel/routes.ts';
import { accountsExportRoutes } from '../modules/office/accountsExport/routes.ts';
import { bankFileRoutes } from '../modules/office/bankFiles/routes.ts';
import { billingRunRoutes } from '../modules/office/billingRuns/routes.ts';
import { bookingPageRoutes } from '../modules/office/bookingPage/routes.ts';
import { stripeWebhookRoutes } from '../modules/office/cards/webhookRoute.ts';
import { cashRoutes } from '../modules/office/cash/routes.ts';
import { integrationRoutes } from '../modules/office/integrations/routes.ts';
import { marginRoutes } from '../modules/office/margins/routes.ts';
import { payPlanRoutes } from '../modules/office/pay/routes.ts';
import { paymentRoutes } from '../modules/office/payments/routes.ts';
import { payRunRoutes, phonePayslipRoutes } from '../modules/office/payRuns/routes.ts';
import { personalDataRoutes } from '../modules/office/personalData/routes.ts';
import { orderListRoutes } from '../modules/office/reports/orderListRoutes.ts';
import { reportRoutes } from '../modules/office/reports/routes.ts';
import { searchRoutes } from '../modules/office/search/routes.ts';
import { setUpRoutes } from '../modules/office/setUp/routes.ts';
import { statementMailRoutes } from '../modules/office/statementMail/routes.ts';
import { firmLogoRoutes } from '../modules/office/statements/logoRoutes.ts';
import { statementRoutes } from '../modules/office/statements/routes.ts';
import { upkeepRoutes } from '../modules/office/upkeep/routes.ts';
import { notificationRoutes } from '../modules/platform/notifications/routes.ts';
import type { Api } from '../modules/platform/routes/route.ts';
import { settingRoutes } from '../modules/platform/settings/routes.ts';
import { webhookRoutes } from '../modules/platform/webhooks/routes.ts';

/** Under `/api/v2`, area by area. */
export async function consoleRoutes(api: Api): Promise<void> {
  settingRoutes(api);
  brandRoutes(api);
  notificationRoutes(api);
  webhookRoutes(api);

  travelRoutes(api);
  addressRoutes(api);
  paceRoutes(api);
  townRoutes(api);

  sessionRoutes(api);
  accountRoutes(api);
  testMailRoute(api);
  networkRoutes(api);
  userRoutes(api);
  shiftRoutes(api);
  vehicleRoutes(api);
  apiKeyRoutes(api);

  dispatchRoutes(api);
  remoteRoutes(api);
  workInHandRoutes(api);
  boardApiRoutes(api);
  runRoutes(api);
  warehouseRoutes(api);
  dayPlanRoutes(api);

  orderRoutes(api);
  hoursRoutes(api);
  pricingRoutes(api);
  standingOrderRoutes(api);
  shopRoutes(api);
  api.register(shopWebhookRoute);
  api.register(importRoutes);
  api.register(addressListRoutes);
  api.register(mapRoutes);

  proofRoutes(api);
  jobRoute(api);
  doorNoteRoutes(api);
  ticketRoutes(api);
  api.register(talkRoutes);
  templateRoutes(api);
  printRoutes(api);
  trackingRoutes(api);

  orderListRoutes(api);
  reportRoutes(api);
  marginRoutes(api);
  statementRoutes(api);
  api.register(firmLogoRoutes);
  statementMailRoutes(api);
  billingRunRoutes(api);
  paymentRoutes(api);
  api.register(stripeWebhookRoutes);
  bookingPageRoutes(api);
  accountsExportRoutes(api);
  bankFileRoutes(api);
  payRunRoutes(api);
  cashRoutes(api);
  payPlanRoutes(api);
  searchRoutes(api);
  personalDataRoutes(api);
  integrationRoutes(api);
  upkeepRoutes(api);
  setUpRoutes(api);
}

/** Under `/api/mobile/v1`. */
export async function driverRoutes(api: Api): Promise<void> {
  driverAppRoutes(api);
  vehicleCheckRoutes(api);
  api.register(phoneTalkRoutes);
  phonePayslipRoutes(api);
}
