import type { Kysely } from 'kysely';
import type { AccessTables } from './tables/access.ts';
import type { AccountsExportTables } from './tables/accountsExports.ts';
import type { AddressTables } from './tables/addresses.ts';
import type { BillingTables } from './tables/billing.ts';
import type { CardTables } from './tables/cards.ts';
import type { CustomerTables } from './tables/customers.ts';
import type { DispatchTables } from './tables/dispatch.ts';
import type { DriverAppTables } from './tables/driverApp.ts';
import type { ImportTables } from './tables/imports.ts';
import type { IntegrationTables } from './tables/integrations.ts';
import type { MapTables } from './tables/maps.ts';
import type { MerchantTables } from './tables/merchants.ts';
import type { OrderTables } from './tables/orders.ts';
import type { PeopleTables } from './tables/people.ts';
import type { PlanTables } from './tables/plans.ts';
import type { RecordTables } from './tables/records.ts';
import type { ReportTables } from './tables/reports.ts';
import type { ShopTables } from './tables/shops.ts';
import type { TicketTables } from './tables/tickets.ts';
import type { TrackingTables } from './tables/tracking.ts';
import type { UpkeepTables } from './tables/upkeep.ts';
import type { VehicleTables } from './tables/vehicles.ts';

export type Database = RecordTables &
  ShopTables &
  UpkeepTables &
  VehicleTables &
  AccessTables &
  AccountsExportTables &
  AddressTables &
  BillingTables &
  CardTables &
  IntegrationTables &
  CustomerTables &
  DriverAppTables &
  ImportTables &
  MapTables &
  MerchantTables &
  PeopleTables &
  PlanTables &
  ReportTables &
  TicketTables &
  OrderTables &
  DispatchTables &
  TrackingTables;

export type Db = Kysely<Database>;
