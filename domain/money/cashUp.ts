/** One driver's cash on one local day, in minor units. */
export interface CashRow {
  user_id: number;
  name: string;
  /** On the orders that they delivered. */
  due: number;
  collected: number;
  handed_in: number;
  /** Handed in, less due: below 0 the firm is short. */
  difference: number;
  /** Collected on any day, and not yet handed in. */
  in_hand: number;
}

export interface CashUp {
  day: string;
  currency: string;
  drivers: CashRow[];
}

export const CASH_FIGURES = ['due', 'collected', 'handed_in', 'difference', 'in_hand'] as const;
