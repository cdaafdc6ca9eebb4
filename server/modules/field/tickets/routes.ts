import * as z from 'zod';
import { ticketStoryReply } from '../../../../domain/dispatch/workInHand.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { flag, note } from '../../../../domain/entities/fields.ts';
import { type Ticket, ticket } from '../../../../domain/entities/ticket.ts';
import type { Message } from '../../../../domain/orders/parts.ts';
import { messageReply } from '../../../../domain/orders/parts.ts';
import { selectionOf } from '../../platform/records/inPieces.ts';
import { lockRecord, readRecord, tableSource } from '../../platform/records/readRecords.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { recordRoutes } from '../../platform/records/routes.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import type { Listing } from '../../platform/records/sendList.ts';
import { sendAll } from '../../platform/records/sendList.ts';
import { conflict, invalid } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor, viewerOf } from '../../platform/routes/route.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Reading, Work } from '../../platform/work/work.ts';
import { refuseLeavingGoods } from './silentDrivers.ts';
import { storyOf } from './story.ts';

const tickets: RecordRules<Ticket> = {
  entity: ticket,
  beforeRemove: refuseLeavingGoods,
  async derive(work, draft, before) {
    const { db, actor } = work;
    if (before && draft.status === 'closed') await refuseLeavingGoods(work, before);
    if (before && before.order_id !== draft.order_id) throw invalid({ order_id: 'fixed' });
    if (before) return {};
    if (!draft.subject) throw invalid({ subject: 'required' });
    const order = db.selectFrom('orders').select(['user_id as driver_id', 'city_id', 'service_area_id']);
    return {
      author_name: actor?.name,
      // With no order, it stays in its author's area.
      service_area_id: actor?.areaIds?.[0],
      ...(await order.where('id', '=', draft.order_id ?? 0).executeTakeFirst()),
    };
  },
};

const readTicket = (reading: Reading, id: number): Promise<Ticket & { owner_name: string }> =>
  readRecord(reading, tableSource(ticket), id);

/** Of two who take it at once, the second is told who has it. `force` takes it over. */
async function takeTicket(work: Work, viewer: Viewer, id: number, force = false): Promise<Ticket> {
  const { owner_id } = await lockRecord<Ticket>(work, ticket, id);
  if (owner_id && owner_id !== viewer.id && !force)
    throw conflict('ticket_taken', { name: (await readTicket(work, id)).owner_name });
  return updateRecord(work, tickets, id, { owner_id: viewer.id });
}

const MESSAGE_FIELDS = ['id', 'actor_id', 'actor_name', 'text', 'occurred_at'] as const;

async function messagesOf(reading: Reading, id: number): Promise<Listing<Message>> {
  await readTicket(reading, id);
  const messages = reading.db.selectFrom('ticket_messages').select(MESSAGE_FIELDS);
  return { name: 'messages', ...selectionOf(messages.where('ticket_id', '=', id).orderBy('id')) };
}

/** Whoever first replies to a ticket owns it. */
async function reply(work: Work, viewer: Viewer, id: number, text: string): Promise<Message> {
  const { owner_id } = await lockRecord<Ticket>(work, ticket, id);
  if (!owner_id) await takeTicket(work, viewer, id);
  const message = {
    ticket_id: id,
    actor_id: viewer.id,
    actor_name: viewer.name,
    text,
    occurred_at: work.now,
  };
  const stored = await work.db
    .insertInto('ticket_messages')
    .values(message)
    .returning(MESSAGE_FIELDS)
    .executeTakeFirstOrThrow();
  work.announce('tickets', id);
  return stored;
}

export function ticketRoutes(api: Api): void {
  const config = allow('tickets', 'edit');
  recordRoutes(api, tickets);

  api.put(
    '/tickets/:id/take',
    {
      config,
      schema: {
        params: byId,
        body: z.object({ force: flag().optional() }),
        response: { 200: replyOf(ticket) },
      },
    },
    (request) =>
      act(request, (work) => takeTicket(work, viewerOf(request), request.params.id, request.body.force)),
  );
  api.get(
    '/tickets/:id/story',
    { config: allow('tickets', 'read'), schema: { params: byId, response: { 200: ticketStoryReply } } },
    async (request) => storyOf(readingFor(request), await readTicket(readingFor(request), request.params.id)),
  );
  api.get(
    '/tickets/:id/messages',
    { config: allow('tickets', 'read'), schema: { params: byId, response: { 200: z.array(messageReply) } } },
    async (request, response) => sendAll(response, await messagesOf(readingFor(request), request.params.id)),
  );
  const body = z.object({ message: z.object({ text: note() }) });
  api.post(
    '/tickets/:id/messages',
    { config, schema: { params: byId, body, response: { 201: messageReply } } },
    (request, response) => {
      response.code(201);
      return act(request, (work) =>
        reply(work, viewerOf(request), request.params.id, request.body.message.text),
      );
    },
  );
}
