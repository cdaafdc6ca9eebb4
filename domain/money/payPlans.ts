import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { type DistanceUnit, metresPer } from '../geo/points.ts';

export const PAY_BASES = ['drop', 'distance', 'hour'] as const;

/** A driver's own terms: so many minor units a drop, a mile (or km) or a clocked hour. With no basis, the settings' rates apply. */
export const payPlanReply = named(
  'PayPlan',
  z.object({
    /** Null where it has always held. */
    starts_on: z.iso.date().nullable(),
    pay_basis: z.enum(PAY_BASES).nullable(),
    pay_rate: z.int().nullable(),
    /** How much of a drop's pay an attempt earns that delivered nothing. */
    failed_attempt_percent: z.int(),
  }),
);
export type PayPlan = z.output<typeof payPlanReply>;

export const NO_PLAN: PayPlan = {
  starts_on: null,
  pay_basis: null,
  pay_rate: null,
  failed_attempt_percent: 100,
};

/** `plans` are one driver's, oldest first. */
export const planOn = (plans: readonly PayPlan[], day: string): PayPlan =>
  plans.findLast(({ starts_on }) => starts_on === null || starts_on <= day) ?? NO_PLAN;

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
