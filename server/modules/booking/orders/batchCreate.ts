import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { errorReply } from '../../../../domain/api/shapes.ts';
import type { Order } from '../../../../domain/entities/order.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { orderInput } from '../../../../domain/orders/input.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { act, batchResult } from '../../platform/routes/act.ts';
import { asRefusal } from '../../platform/routes/errors.ts';
import { languageOf } from '../../platform/routes/route.ts';
import { describeRefusal } from '../../platform/texts/texts.ts';
import type { Work } from '../../platform/work/work.ts';
import { createOrder } from './createOrder.ts';

export const MOST_AT_ONCE = 500;

const result = batchResult.extend({
  id: z.int().nullable(),
  order: orderReply.optional(),
  ...errorReply.omit({ message: true }).partial().shape,
});
type Result = z.output<typeof result>;

export const batchCreateReply = z.object({ results: z.array(result) });

/** Each order is checked and stored by itself, so one refusal does not stop the rest. Results are in the order given. */
export async function batchCreate(
  request: FastifyRequest,
  companyId: number | null | undefined,
  orders: readonly unknown[],
): Promise<{ results: Result[] }> {
  const results: Result[] = [];
  for (const [index, given] of orders.entries()) {
    const create = async (work: Work): Promise<Order> =>
      readOrder(work, (await createOrder(work, companyId, parse(orderInput, given))).id);
    try {
      const order = await act(request, create, String(index));
      results.push({ id: order.id, ok: true, message: null, order });
    } catch (error) {
      const refusal = asRefusal(error as Error);
      if (refusal.status === 500) throw error;
      results.push({ id: null, ok: false, ...describeRefusal(refusal, languageOf(request)) });
    }
  }
  return { results };
}
