import { type DistanceUnit, metresPer } from '../geo/points.ts';

export const PAY_BASES = ['drop', 'distance', 'hour'] as const;

/** A driver's own terms: so many minor units a drop, a mile (or km) or a clocked hour. With no basis, the settings' rates apply. */
export interface PayPlan {
  pay_basis: (typeof PAY_BASES)[number] | null;
  pay_rate: number | null;
}

export const hourlyRate = ({ pay_basis, pay_rate }: PayPlan): number | null =>
  pay_basis === 'hour' ? (pay_rate ?? 0) : null;

/** What clocked time earns. It is in no money line, as it belongs to no order. */
export const hourlyPay = (plan: PayPlan, clockedSeconds: number): number =>
  Math.round(((hourlyRate(plan) ?? 0) * clockedSeconds) / 3600);

/** What carrying one order earns under the plan, or null if there is no plan. */
export function planPay({ pay_basis, pay_rate }: PayPlan, metres: number, unit: DistanceUnit): number | null {
  if (!pay_basis) return null;
  const units = { drop: 1, distance: metres / metresPer(unit), hour: 0 }[pay_basis];
  return Math.round((pay_rate ?? 0) * units);
}

/** What an offer pays, for its card and its push. Empty where the firm has set no pay. */
export function offerPay(
  { pay, hourly_rate }: { pay: number; hourly_rate: number | null },
  money: (amount: number) => string,
  anHour: (rate: string) => string,
): string {
  return [hourly_rate && anHour(money(hourly_rate)), pay > 0 && money(pay)].filter(Boolean).join(' + ');
}
