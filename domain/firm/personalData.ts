/** What an email address or a phone number leads to. */
export interface PersonFound {
  /** Each name that the records give them, so that a shared phone is noticed before an erasure. */
  names: string[];
  contacts: string[];
  accounts: number;
  customers: number;
  standing_orders: number;
  orders: number;
  live_orders: number;
}

/** Stands where something personal was. */
export const ERASED = '—';
