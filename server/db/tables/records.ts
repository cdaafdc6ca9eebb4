import type { City } from '../../../domain/entities/city.ts';
import type { Company } from '../../../domain/entities/company.ts';
import type { Country } from '../../../domain/entities/country.ts';
import type { Customer } from '../../../domain/entities/customer.ts';
import type { Exception } from '../../../domain/entities/exception.ts';
import type { ExceptionGroup } from '../../../domain/entities/exceptionGroup.ts';
import type { MarketSector } from '../../../domain/entities/marketSector.ts';
import type { OrderResolution } from '../../../domain/entities/orderResolution.ts';
import type { PaymentMode } from '../../../domain/entities/paymentMode.ts';
import type { Place } from '../../../domain/entities/place.ts';
import type { Service } from '../../../domain/entities/service.ts';
import type { ServiceArea } from '../../../domain/entities/serviceArea.ts';
import type { Shift } from '../../../domain/entities/shift.ts';
import type { User } from '../../../domain/entities/user.ts';
import type { WayPoint } from '../../../domain/entities/wayPoint.ts';
import type { HistoryEntry } from '../../../domain/platform/history.ts';
import type { WebhookDelivery } from '../../../domain/platform/webhooks.ts';
import type { StoredSetting } from '../../../domain/settings/index.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { RecordTable, Table } from './table.ts';

export interface RecordTables {
  cities: RecordTable<City>;
  companies: RecordTable<
    Company & {
      webhook_secret: string;
      old_webhook_secret: string | null;
      old_webhook_secret_until: Instant | null;
      webhook_held_until: Instant | null;
    }
  >;
  /** `uid` is the receiver's key against repeats, the same on every try. */
  webhook_deliveries: Table<WebhookDelivery & { uid: string; company_id: number }>;
  company_logos: Table<{
    company_id: number;
    content_type: string;
    file: string;
    content: Uint8Array | null;
  }>;
  countries: RecordTable<Country>;
  customers: RecordTable<Customer>;
  exception_groups: RecordTable<ExceptionGroup>;
  exceptions: RecordTable<Exception>;
  market_sectors: RecordTable<MarketSector>;
  order_resolutions: RecordTable<OrderResolution>;
  payment_modes: RecordTable<PaymentMode>;
  places: RecordTable<Place & { qr_token: string; flushed_at: Instant | null }>;
  service_areas: RecordTable<ServiceArea>;
  services: RecordTable<Service>;
  shifts: RecordTable<Shift>;
  users: RecordTable<User & { password_hash: string }>;
  way_points: RecordTable<WayPoint>;
  object_settings: Table<StoredSetting & { owner_id: number }>;
  audit_entries: Table<{
    id: number;
    resource: string;
    record_id: number;
    action: HistoryEntry['action'];
    actor_id: number | null;
    actor_name: string | null;
    changes: Record<string, { before: unknown; after: unknown }>;
    created_at: Instant;
  }>;
}
