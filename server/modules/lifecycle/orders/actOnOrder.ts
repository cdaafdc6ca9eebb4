import type { FastifyRequest } from 'fastify';
import type { Order } from '../../../../domain/entities/order.ts';
import { act } from '../../platform/routes/act.ts';
import type { Work } from '../../platform/work/work.ts';
import { readOrder } from './orderSource.ts';

/** Runs an order's command, and replies with the order as its caller may see it. */
export function actOnOrder(
  request: FastifyRequest,
  command: (work: Work) => Promise<{ id: number }>,
): Promise<Order> {
  return act(request, async (work) => readOrder(work, (await command(work)).id));
}
