import * as z from 'zod';
import { choice, day, integer, money, optional } from '../entities/fields.ts';
import { PAY_BASES } from './payPlans.ts';

export const payPlanInput = z.object({
  starts_on: day(),
  pay_basis: optional(choice(PAY_BASES)),
  pay_rate: optional(money()),
  failed_attempt_percent: optional(integer(0, 100)),
});
