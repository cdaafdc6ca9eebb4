import type { Ticket } from '../../../../domain/entities/ticket.ts';
import { searchText } from '../../../../domain/text/search.ts';
import { nextVersion } from '../../../db/expressions.ts';
import type { Work } from '../../platform/work/work.ts';

const LONGEST_SUBJECT = 200;

/** A ticket that the system raises. Where one of the kind is open already, for the order or the silent driver, that one serves. */
export async function raiseTicket(
  work: Work,
  kind: Ticket['kind'],
  orderId: number,
  { text, driverId }: { text?: string; driverId?: number } = {},
): Promise<void> {
  const order = await work.db
    .selectFrom('orders')
    .select(['id as order_id', 'user_id as driver_id', 'city_id', 'service_area_id'])
    .where('id', '=', orderId)
    .executeTakeFirstOrThrow();
  const subject = text && [...text.replace(/\s+/g, ' ')].slice(0, LONGEST_SUBJECT).join('');
  const raised = await work.db
    .insertInto('tickets')
    .values({
      ...order,
      driver_id: driverId ?? order.driver_id,
      kind,
      subject,
      author_name: work.actor?.name,
      search_text: searchText([subject]),
      created_at: work.now,
      updated_at: work.now,
    })
    .onConflict((clash) => clash.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (raised) work.announce('tickets', raised.id);
}

/** Those whose cause has gone. Gives whether any was open. */
export async function closeTickets(
  work: Work,
  about: { order_id: number; kind: Ticket['kind']; driver_id?: number },
): Promise<boolean> {
  const closed = await work.db
    .updateTable('tickets')
    .set({ status: 'closed', version: nextVersion, updated_at: work.now })
    .where((row) => row.and({ ...about, status: 'open' }))
    .returning('id')
    .execute();
  for (const { id } of closed) work.announce('tickets', id);
  return closed.length > 0;
}
