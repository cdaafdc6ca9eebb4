import type { FastifyReply } from 'fastify';
import { readingFor } from '../routes/route.ts';
import { selectionOf } from './inPieces.ts';
import type { ListQuery } from './listQuery.ts';
import { sendPage } from './sendList.ts';

/** A record's audit log, newest first. The caller has made sure that the reader may see the record. */
export function sendHistory(
  reply: FastifyReply,
  resource: string,
  id: number,
  list: ListQuery,
): Promise<never> {
  const entries = readingFor(reply.request)
    .db.selectFrom('audit_entries')
    .select(['id', 'action', 'actor_id', 'actor_name', 'changes', 'created_at'])
    .where('resource', '=', resource)
    .where('record_id', '=', id)
    .orderBy('id', 'desc');
  return sendPage(reply, { name: 'history', ...selectionOf(entries, ['changes']) }, list);
}
