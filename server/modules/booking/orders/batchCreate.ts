import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { errorReply } from '../../../../domain/api/shapes.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { orderInput } from '../../../../domain/orders/input.ts';
import type { Outcome } from '../../platform/refusals/outcomes.ts';
import { attemptEach, orThrow } from '../../platform/refusals/outcomes.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { batchResult } from '../../platform/routes/act.ts';
import { asRefusal } from '../../platform/routes/errors.ts';
import { idempotencyKeyOf, refuseReused } from '../../platform/routes/idempotency.ts';
import { languageOf } from '../../platform/routes/route.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { OrderRequest } from './createOrders.ts';
import type { TakeIn } from './orderIntake.ts';

export const MOST_AT_ONCE = 500;

const result = batchResult.extend({
  id: z.int().nullable(),
  order: orderReply.optional(),
  ...errorReply.omit({ message: true }).partial().shape,
});
type Result = z.output<typeof result>;

export const batchCreateReply = z.object({ results: z.array(result) });

/** One refusal does not stop the rest. Results are in the order given. */
export async function batchCreate(
  request: FastifyRequest,
  takeIn: TakeIn,
  company_id: number | null | undefined,
  orders: readonly unknown[],
): Promise<{ results: Result[] }> {
  const asked = await attemptEach(orders, (given) => ({ company_id, order: parse(orderInput, given) }));
  await refuseReused(
    request,
    asked.flatMap((each, index) =>
      each instanceof Refusal ? [] : (idempotencyKeyOf(request, index, each) ?? []),
    ),
  );

  async function create(given: Outcome<OrderRequest>, index: number): Promise<Result> {
    try {
      const order = await takeIn(request, orThrow(given), index);
      return { id: order.id, ok: true, message: null, order };
    } catch (error) {
      const refusal = asRefusal(error as Error);
      if (refusal.status === 500) throw error;
      return { id: null, ok: false, ...describeRefusal(refusal, languageOf(request)) };
    }
  }
  return { results: await Promise.all(asked.map(create)) };
}
