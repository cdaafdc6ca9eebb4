import type { Known, Notice, ShopSale } from '../../../domain/booking/shopSales.ts';
import type { Shop, ShopOrder, SkipReason } from '../../../domain/booking/shops.ts';
import type { OrderStatus } from '../../../domain/orders/lifecycle.ts';
import type { Instant } from '../../../domain/time/instants.ts';
import type { Table } from './table.ts';

type Derived = 'company_name' | 'city_id' | 'place_name' | 'webhook_url' | 'has_api' | 'waiting';

export interface ShopRow extends Omit<Shop, Derived> {
  /** The last part of its webhooks' address. */
  hook_token: string;
  /** Sealed, as are `api_secret` and `access_token`. */
  secret: string;
  api_secret: string | null;
  /** What Shopify gave for the client's credentials. */
  access_token: string | null;
  access_until: Instant | null;
  /** It is not called until then. */
  resting_until: Instant | null;
  /** All that it changed before this has been fetched. */
  polled_until: Instant;
  poll_due_at: Instant;
  created_at: Instant;
}

/** A webhook or a polled order, from before it is answered until it is taken in. A delivery's id stays a while longer. */
export interface ShopNotice extends Notice {
  id: number;
  shop_id: number;
  delivery_id: string | null;
  taken: boolean;
  heard_at: Instant;
}

/** One order of one shop. */
export interface ShopOrderRow extends Known, Omit<ShopOrder, 'faults' | 'fields' | 'order_status'> {
  shop_id: number;
  remote_id: string;
  /** The buyer's, by which their data is found. */
  email: string | null;
  phone: string | null;
  /** There is news to act on. */
  due: boolean;
  /** Why it waits. */
  refusal: {
    code: string;
    params: Record<string, string | number>;
    fields: Record<string, string | [string, Record<string, string | number>]>;
  } | null;
  /** The sale as our order last followed it. Only what the shop has changed since is passed on. */
  followed: ShopSale | null;
  /** The reason to skip it that a person booked it in spite of. */
  overruled: SkipReason | null;
  /** Our order was cancelled on the shop's word, so it comes back on the shop's word. */
  withdrawn: boolean;
  /** Its order's status is looked at for news to write back. */
  watched: boolean;
  seen_status: OrderStatus | null;
  write_tries: number;
}

export interface ShopTables {
  shops: Table<ShopRow>;
  shop_notices: Table<ShopNotice>;
  shop_orders: Table<ShopOrderRow>;
}
