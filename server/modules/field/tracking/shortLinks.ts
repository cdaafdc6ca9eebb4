import type { FastifyRequest } from 'fastify';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { countLook } from '../../platform/limits/countLook.ts';
import { notFound } from '../../platform/refusals/refusal.ts';
import { newToken } from '../../platform/secrets/tokens.ts';
import type { Work } from '../../platform/work/work.ts';
import { reading } from '../../platform/work/work.ts';

/** The link stands in for the key, so it too must be past guessing: 72 bits, in 12 characters. */
const CODE_BYTES = 9;

/** An order has one short link, however often it is asked for. */
export async function shortUrlOf(work: Work, orderId: number): Promise<string> {
  await lockOrder(work, orderId);
  const { code } = await work.db
    .insertInto('short_links')
    .values({ order_id: orderId, code: newToken(CODE_BYTES) })
    .onConflict((clash) => clash.column('order_id').doUpdateSet({ order_id: orderId }))
    .returning('code')
    .executeTakeFirstOrThrow();
  return `${work.publicUrl}/t/${code}`;
}

export async function trackingUrlBehind(request: FastifyRequest, code: string): Promise<string> {
  const anyone = reading(request.server.app, null);
  const link = await anyone.db
    .selectFrom('short_links')
    .select('order_id')
    .where('code', '=', code)
    .executeTakeFirst();
  if (link) return (await readOrder(anyone, link.order_id)).tracking_url;
  await countLook(request, `short link ${code}`);
  throw notFound('order_not_found');
}
