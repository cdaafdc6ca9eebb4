import type { FastifyRequest } from 'fastify';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { countLook } from '../../platform/limits/countLook.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { reading } from '../../platform/work/work.ts';
import { findTrackedOrder, type KeyKind, kindOfKey, nameOfPath, type TrackingPath } from './trackedOrder.ts';

/**
 * The way in for every public route on an order. Without its key the call counts against the caller's network,
 * whether or not there is such an order, so that ids cannot be walked.
 */
export async function admitVisitor(
  request: FastifyRequest,
  path: TrackingPath,
  key: string | undefined,
): Promise<{ order: OrderRow; keyKind: KeyKind | null }> {
  const anyone = reading(request.server.app, null);
  const order = await findTrackedOrder(anyone, path);
  const keyKind = order ? await kindOfKey(anyone, order, key) : null;
  if (!keyKind) await countLook(request, nameOfPath(path));
  if (!order) throw notFound('order_not_found');
  return { order, keyKind };
}
