import type { FastifyRequest } from 'fastify';
import type { Order } from '../../../domain/entities/order.ts';
import { orderInput } from '../../../domain/orders/input.ts';
import { act } from '../../http/act.ts';
import { asProblem } from '../../http/errors.ts';
import { languageOf } from '../../http/route.ts';
import type { ErrorBody } from '../../texts.ts';
import { describeProblem } from '../../texts.ts';
import { parse } from '../../validation.ts';
import type { Work } from '../../work.ts';
import { createOrder } from './createOrder.ts';
import { readOrder } from './orderSource.ts';

export const MOST_AT_ONCE = 500;

interface Result extends Partial<Omit<ErrorBody, 'message'>> {
  id: number | null;
  ok: boolean;
  message: string | null;
  order?: Order;
}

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
      const problem = asProblem(error as Error);
      if (problem.status === 500) throw error;
      results.push({ id: null, ok: false, ...describeProblem(problem, languageOf(request)) });
    }
  }
  return { results };
}
