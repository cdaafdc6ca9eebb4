import type { Format } from '../text/format.ts';

/** What would fit an order that a plan left out. The amount is of vans, seconds, grams and so on. */
export const REMEDIES = [
  'vans',
  'window',
  'shift',
  'weight',
  'volume',
  'parcel_count',
  'distance',
  'stops',
  'driver',
  'pin',
] as const;

export interface Remedy {
  kind: (typeof REMEDIES)[number];
  amount: number;
}

/** The key of its text, and what fills that. Amounts are rounded up, as a little less would not do. */
export function remedyText({ kind, amount }: Remedy, format: Format): [key: string, { amount: string }] {
  const minutes = format.duration(60 * Math.ceil(amount / 60));
  const amounts: Partial<Record<Remedy['kind'], string>> = {
    window: minutes,
    shift: minutes,
    weight: format.weight(amount),
    volume: format.volume(1000 * Math.ceil(amount / 1000)),
    distance: format.distance(amount + 80),
  };
  const name = kind === 'vans' && amount === 1 ? 'van' : kind;
  return [`plans.remedies.${name}`, { amount: amounts[kind] ?? String(amount) }];
}
