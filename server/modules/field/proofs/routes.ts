import type { FastifyReply } from 'fastify';
import * as z from 'zod';
import { id } from '../../../../domain/entities/fields.ts';
import type { Proof } from '../../../../domain/field/proofReplies.ts';
import { jobConstraintsReply, owedProofReply, proofReply } from '../../../../domain/field/proofReplies.ts';
import { jobsOf } from '../../lifecycle/goods/jobs.ts';
import { readOrder } from '../../lifecycle/orders/orderSource.ts';
import { imageTypeOf } from '../../platform/images/images.ts';
import { limitFailures } from '../../platform/limits/limitFailures.ts';
import { sendPdf } from '../../platform/pdf/pdf.ts';
import { act, batchIds } from '../../platform/routes/act.ts';
import { media, PDF, PICTURE } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, languageOf, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { sendPicture } from '../../platform/uploads/readUpload.ts';
import { saveUpload } from '../../platform/uploads/saveUpload.ts';
import type { Reading } from '../../platform/work/work.ts';
import { constraintsOf, owedProofs } from './constraints.ts';
import { giveProof, isPicture, type ProofInput, proofInput } from './giveProof.ts';
import { acceptPictureForms, PICTURE_FORM, pictureFormSchema, readPictureForm } from './pictureForm.ts';
import { proofOfDelivery } from './proofOfDelivery.ts';

/** Under the driver API, in a plugin of its own as its body is a form. */
export async function proofUploadRoute(api: Api): Promise<void> {
  await acceptPictureForms(api);
  const options = {
    ...PICTURE_FORM,
    config: allow('order_progress', 'report'),
    schema: { ...pictureFormSchema(proofInput), response: { 200: proofReply } },
  };
  api.put('/job_constraints', options, async (request) => {
    const { file, ...input } = await readPictureForm(request, proofInput);
    const viewer = viewerOf(request);
    const give = (picture?: ProofInput['picture']): Promise<Proof> =>
      act(request, (work) => giveProof(work, viewer, { ...input, picture }));
    if (file && isPicture(input.kind)) {
      const type = imageTypeOf(file, 'file');
      return saveUpload(api.app, file, (keep) => give({ type, keep }));
    }
    if (input.kind !== 'pin') return give();
    return limitFailures(
      api.app,
      [{ name: 'PINs for a job', key: `${input.job_id} ${viewer.id}`, failures: 5, seconds: 900 }],
      () => give(),
    );
  });
}

/** The caller has checked that the reader may see the order. */
export async function sendProofFile(
  { db }: Reading,
  reply: FastifyReply,
  order_id: number,
  proofId: number,
): Promise<FastifyReply> {
  const proof = db
    .selectFrom('proofs')
    .select(['file', 'content', 'content_type'])
    .where((row) => row.and({ order_id, id: proofId }));
  return sendPicture(reply, await proof.executeTakeFirst());
}

export function proofRoutes(api: Api): void {
  const config = allow('orders', 'read');
  // A POST that only reads, as a batch of ids is too long for an address.
  api.post(
    '/orders/any/owed_proofs',
    { config, schema: { body: z.object({ orders: batchIds }), response: { 200: z.array(owedProofReply) } } },
    (request) => owedProofs(readingFor(request), request.body.orders),
  );
  api.get(
    '/orders/:id/proof_of_delivery',
    { config, schema: { params: byId, response: { 200: media(PDF) } } },
    async (request, reply) => {
      const reading = readingFor(request);
      const order = await readOrder(reading, request.params.id);
      return sendPdf(reply, order.number, () =>
        proofOfDelivery(api.app, reading, order, languageOf(request)),
      );
    },
  );
  api.get(
    '/orders/:id/job_constraints',
    { config, schema: { params: byId, response: { 200: z.array(jobConstraintsReply) } } },
    async (request) => {
      const reading = readingFor(request);
      const order = await readOrder(reading, request.params.id);
      return constraintsOf(reading, [order], await jobsOf(reading, order.id));
    },
  );
  api.get(
    '/orders/:id/proofs/:proof_id/file',
    { config, schema: { params: z.object({ id: id(), proof_id: id() }), response: { 200: PICTURE } } },
    async (request, reply) => {
      const reading = readingFor(request);
      return sendProofFile(
        reading,
        reply,
        (await readOrder(reading, request.params.id)).id,
        request.params.proof_id,
      );
    },
  );
}
