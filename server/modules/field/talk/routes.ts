import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import * as field from '../../../../domain/entities/fields.ts';
import {
  broadcastReply,
  conversationReply,
  messagePageReply,
  unreadReply,
} from '../../../../domain/field/talkReplies.ts';
import { imageTypeOf } from '../../platform/images/images.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { PICTURE } from '../../platform/routes/replies.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { saveUpload } from '../../platform/uploads/saveUpload.ts';
import { transact } from '../../platform/work/work.ts';
import {
  acceptPictureForms,
  PICTURE_FORM,
  pictureFormSchema,
  readPictureForm,
} from '../proofs/pictureForm.ts';
import { conversations, seenDriver, unreadByDriver } from './conversations.ts';
import { markRead, readInput } from './markRead.ts';
import { messagePage, sendMessagePicture } from './readMessages.ts';
import type { NewMessage } from './sendMessage.ts';
import { broadcast, broadcastInput, messageInput, phoneMessageInput, sendMessage } from './sendMessage.ts';

// No write here goes through `act`: each can be repeated as it is, and so keeps nobody's words beside a key.

const querystring = z.object({ before: field.optional(field.id()) });

async function takeMessage(
  request: FastifyRequest,
  driverId: number,
  shape: z.ZodType<NewMessage>,
): Promise<Record<string, never>> {
  const [{ app }, sender] = [request.server, viewerOf(request)];
  const { file, ...input } = await readPictureForm(request, shape);
  const send = (picture?: NewMessage['picture']): Promise<void> =>
    transact(app, sender, (work) => sendMessage(work, sender, driverId, { ...input, picture }));
  if (file) {
    const type = imageTypeOf(file, 'file');
    await saveUpload(app, file, (keep) => send({ type, keep }));
  } else await send();
  return {};
}

/** In a plugin of its own, as a message's body is a form. */
export async function talkRoutes(api: Api): Promise<void> {
  await acceptPictureForms(api);
  const config = allow('driver_messages', 'read');
  const toWrite = allow('driver_messages', 'create');

  api.get(
    '/conversations',
    { config, schema: { response: { 200: z.array(conversationReply) } } },
    (request) => conversations(readingFor(request)),
  );
  api.get(
    '/conversations/unread',
    { config, schema: { response: { 200: z.array(unreadReply) } } },
    (request) => unreadByDriver(readingFor(request)),
  );
  api.post(
    '/broadcasts',
    { config: toWrite, schema: { body: broadcastInput, response: { 200: broadcastReply } } },
    (request) =>
      transact(api.app, viewerOf(request), (work) => broadcast(work, viewerOf(request), request.body)),
  );
  api.get(
    '/users/:id/messages',
    { config, schema: { params: byId, querystring, response: { 200: messagePageReply } } },
    async (request) => {
      await seenDriver(readingFor(request), request.params.id);
      return messagePage(readingFor(request), request.params.id, request.query.before);
    },
  );
  api.post(
    '/users/:id/messages',
    {
      ...PICTURE_FORM,
      config: toWrite,
      schema: { params: byId, ...pictureFormSchema(messageInput), response: { 200: nothing } },
    },
    async (request) => {
      // A form's route checks nothing by itself.
      const { id } = parse(byId, request.params);
      if (!(await seenDriver(readingFor(request), id)).is_active) throw conflict('driver_has_left');
      return takeMessage(request, id, messageInput);
    },
  );
  api.put(
    '/users/:id/messages/read',
    { config, schema: { params: byId, body: readInput, response: { 200: nothing } } },
    async (request) => {
      await transact(api.app, viewerOf(request), async (work) => {
        await seenDriver(work, request.params.id);
        await markRead(work, viewerOf(request), request.params.id, request.body);
      });
      return {};
    },
  );
  api.get(
    '/users/:id/messages/:message_id/picture',
    { config, schema: { params: byId.extend({ message_id: field.id() }), response: { 200: PICTURE } } },
    async (request, reply) => {
      const { id, message_id } = request.params;
      await seenDriver(readingFor(request), id);
      return sendMessagePicture(readingFor(request), reply, id, message_id);
    },
  );
}

/** Under the driver API. Read marks go with a phone's other reports, as can a message with no picture. */
export async function phoneTalkRoutes(api: Api): Promise<void> {
  await acceptPictureForms(api);
  const config = allow('driver_app', 'use');

  api.get('/messages', { config, schema: { querystring, response: { 200: messagePageReply } } }, (request) =>
    messagePage(readingFor(request), viewerOf(request).id, request.query.before),
  );
  api.put(
    '/messages',
    {
      ...PICTURE_FORM,
      config,
      schema: { ...pictureFormSchema(phoneMessageInput), response: { 200: nothing } },
    },
    (request) => takeMessage(request, viewerOf(request).id, phoneMessageInput),
  );
  api.get(
    '/messages/:id/picture',
    { config, schema: { params: byId, response: { 200: PICTURE } } },
    (request, reply) =>
      sendMessagePicture(readingFor(request), reply, viewerOf(request).id, request.params.id),
  );
}
