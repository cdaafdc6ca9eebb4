import type { FastifyReply } from 'fastify';
import { uploadStoreOf } from '../../../db/files/places.ts';
import { bytesOf, type Upload } from '../../../db/files/uploads.ts';
import { log } from '../../../runtime/log.ts';
import { notFound, Refusal } from '../refusals/refusal.ts';
import type { App } from '../work/app.ts';

/** Not for use in a transaction. Gives nothing if the file has been lost. */
export function readUpload({ location }: App, upload: Upload): Promise<Buffer | undefined> {
  return bytesOf(uploadStoreOf(location), upload).catch((err: unknown) => {
    log.error({ err }, 'An upload could not be read');
    throw new Refusal(503, 'uploads_down');
  });
}

/** Sets the reply's type, and gives its body. */
export async function uploadToSend(reply: FastifyReply, upload: Upload, type: string): Promise<Buffer> {
  const bytes = await readUpload(reply.server.app, upload);
  if (!bytes) throw notFound('file_lost');
  reply.type(type).header('x-content-type-options', 'nosniff');
  return bytes;
}

/** Answers with a row's picture, or that there is no such row or picture. */
export async function sendPicture(
  reply: FastifyReply,
  row: (Pick<Upload, 'content'> & Record<'file' | 'content_type', string | null>) | undefined,
): Promise<FastifyReply> {
  if (!row?.file || !row.content_type) throw notFound();
  return reply.send(await uploadToSend(reply, { file: row.file, content: row.content }, row.content_type));
}
