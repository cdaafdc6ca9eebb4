import multipart from '@fastify/multipart';
import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { LARGEST_PICTURE } from '../../../../domain/field/proofs.ts';
import { Refusal } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { refuseUnstorable } from '../../platform/routes/input.ts';
import type { Api } from '../../platform/routes/route.ts';
import { SMALL_BODY } from '../../platform/routes/transfers.ts';

// For a route whose body is a form with at most one picture.

export async function acceptPictureForms(api: Api): Promise<void> {
  await api.register(multipart, { limits: { fileSize: LARGEST_PICTURE, files: 1, fields: 20, parts: 21 } });
}

export const PICTURE_FORM = {
  // With room for the form's other fields.
  bodyLimit: LARGEST_PICTURE + SMALL_BODY,
  // The form is a stream until `readPictureForm` has read it, which then holds it to its shape.
  validatorCompiler: () => (): boolean => true,
};

export const pictureFormSchema = (fields: z.ZodObject): { consumes: string[]; body: z.ZodObject } => ({
  consumes: ['multipart/form-data'],
  body: fields.extend({ file: z.file().optional() }),
});

export async function readPictureForm<T extends object>(
  request: FastifyRequest,
  shape: z.ZodType<T>,
): Promise<T & { file?: Buffer }> {
  const fields = new Map<string, unknown>();
  let file: Buffer | undefined;
  try {
    for await (const part of request.parts()) {
      if (part.type === 'file') file = await part.toBuffer();
      else fields.set(part.fieldname, part.value);
    }
  } catch (error) {
    const { statusCode, message } = error as Error & { statusCode?: number };
    throw statusCode === 413
      ? new Refusal(413, 'body_too_large', { limit: LARGEST_PICTURE / 1024 })
      : new Refusal(400, 'unreadable', { cause: message });
  }
  const values = Object.fromEntries(fields);
  refuseUnstorable(values, 'body');
  return { ...parse(shape, values), file };
}
