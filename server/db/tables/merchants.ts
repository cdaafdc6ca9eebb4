import type { ApiKey } from '../../../domain/access/apiKeys.ts';
import type { DeliverySlot } from '../../../domain/entities/deliverySlot.ts';
import type { Holiday } from '../../../domain/entities/holiday.ts';
import type { OpeningTime } from '../../../domain/entities/openingTime.ts';
import type { RateCard } from '../../../domain/entities/rateCard.ts';
import type { StandingOrder } from '../../../domain/entities/standingOrder.ts';
import type { Point } from '../../../domain/geo/points.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { RecordTable, Table } from './table.ts';

export interface MerchantTables {
  api_keys: Table<Omit<ApiKey, 'area_names'> & { token_hash: string; maker_id: number | null }>;
  rate_cards: RecordTable<RateCard>;
  standing_orders: RecordTable<StandingOrder>;
  /** The dates of a standing order that have been booked. `booked_for` is the local job time that it gave the order. */
  standing_occurrences: Table<{
    standing_order_id: number;
    day: string;
    order_id: number;
    booked_for: string;
  }>;
  holidays: RecordTable<Holiday>;
  opening_times: RecordTable<OpeningTime>;
  delivery_slots: RecordTable<DeliverySlot>;
  /** A place in a slot that is kept for someone until they have paid. */
  slot_holds: Table<{
    id: number;
    city_id: number;
    service_id: number | null;
    location: Point;
    window_start_at: Instant;
    window_end_at: Instant;
    held_until: Instant;
  }>;
}
