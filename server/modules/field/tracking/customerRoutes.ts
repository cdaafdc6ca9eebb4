import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import { openDayReply } from '../../../../domain/booking/openDays.ts';
import {
  choice,
  day,
  flag,
  id,
  instant,
  integer,
  note,
  optional,
} from '../../../../domain/entities/fields.ts';
import { LONGEST_LEAVE_TEXT } from '../../../../domain/field/leave.ts';
import { LEFT_WITH } from '../../../../domain/field/problems.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { logEvent } from '../../lifecycle/events/events.ts';
import { jobsOf, mainJob } from '../../lifecycle/goods/jobs.ts';
import { annotateJob } from '../../lifecycle/goods/writeJobs.ts';
import { lockOrder } from '../../lifecycle/orders/orderRows.ts';
import { countAttempt } from '../../platform/limits/limitFailures.ts';
import { conflict, forbidden, notFound } from '../../platform/refusals/refusal.ts';
import { PICTURE } from '../../platform/routes/replies.ts';
import { type Api, PUBLIC } from '../../platform/routes/route.ts';
import { reading, transact, type Work } from '../../platform/work/work.ts';
import { setOptOut } from '../customerMessages/optOuts.ts';
import { sendProofFile } from '../proofs/routes.ts';
import { admitVisitor } from './admitVisitor.ts';
import { addressesOf, customerDetails } from './customerDetails.ts';
import { chooseWhereToLeave } from './recipientChoices.ts';
import { daysForRecipient, moveByRecipient } from './recipientMoves.ts';
import { hasClosed, type TrackingPath } from './trackedOrder.ts';
import { PATH, params, querystring } from './trackingPath.ts';

async function openOrder(
  request: FastifyRequest,
  path: TrackingPath,
  key: string | undefined,
): Promise<{ order: OrderRow; hasLink: boolean }> {
  const { order, keyKind } = await admitVisitor(request, path, key);
  if (!keyKind) throw notFound('order_not_found');
  if (hasClosed(reading(request.server.app, null), order)) throw forbidden('tracking_closed');
  return { order, hasLink: keyKind === 'link' };
}

type CustomerCommand<Body> = (
  work: Work,
  order: OrderRow,
  delivery: Job,
  body: Body,
  hasLink: boolean,
) => Promise<void>;

const noteInput = z.object({ text: optional(note()) });
const leaveNote: CustomerCommand<z.output<typeof noteInput>> = async (
  work,
  order,
  delivery,
  { text = null },
) => {
  if (order.ended_at) throw conflict('order_ended');
  await annotateJob(work, delivery.id, { customer_note: text });
  await logEvent(work, order.id, { event_type: 'customer_note', job_id: delivery.id, details: { text } });
};

const ratingInput = z.object({ stars: integer(1, 5), comment: optional(note()) });
export const rateOrder = async (
  work: Work,
  order: OrderRow,
  delivery: Job,
  { stars, comment = null }: z.output<typeof ratingInput>,
): Promise<void> => {
  if (delivery.status !== 'done') throw conflict('not_delivered');
  await work.db
    .insertInto('ratings')
    .values({ order_id: order.id, stars, comment, created_at: work.now })
    .onConflict((clash) => clash.column('order_id').doUpdateSet({ stars, comment }))
    .execute();
  await logEvent(work, order.id, { event_type: 'rated', details: { stars, text: comment } });
};

const messagesInput = z.object({ wanted: flag() });
const chooseMessages: CustomerCommand<z.output<typeof messagesInput>> = async (
  work,
  order,
  delivery,
  { wanted },
) => {
  await setOptOut(work, order.company_id, addressesOf(delivery), !wanted);
  await logEvent(work, order.id, { event_type: wanted ? 'opted_in' : 'opted_out' });
};

const timeInput = z.object({ day: day(), start_at: optional(instant()) });
const leaveInput = z.object({
  leave: z.object({ with: choice(LEFT_WITH), text: note(LONGEST_LEAVE_TEXT) }).nullable(),
});

/** What a customer may do and fetch, under the same key and closing time as the view. */
export function customerRoutes(api: Api): void {
  function serve<Body>(name: string, body: z.ZodType<Body>, command: CustomerCommand<Body>): void {
    api.put(
      `${PATH}/${name}`,
      { config: PUBLIC, schema: { params, querystring, body, response: { 200: nothing } } },
      async (request) => {
        const { order, hasLink } = await openOrder(request, request.params, request.query.key);
        await countAttempt(api.app, {
          name: 'changes by a customer',
          key: order.id,
          failures: 30,
          seconds: 3600,
        });
        await transact(api.app, null, async (work) =>
          command(
            work,
            await lockOrder(work, order.id),
            mainJob(await jobsOf(work, order.id), 'delivery'),
            request.body as Body,
            hasLink,
          ),
        );
        return {};
      },
    );
  }
  serve('note', noteInput, leaveNote);
  serve('rating', ratingInput, rateOrder);
  serve('messages', messagesInput, chooseMessages);
  serve('time', timeInput, moveByRecipient);
  serve('leave', leaveInput, chooseWhereToLeave);

  api.get(
    `${PATH}/days`,
    { config: PUBLIC, schema: { params, querystring, response: { 200: z.array(openDayReply) } } },
    async (request) => {
      const anyone = reading(api.app, null);
      const { order } = await openOrder(request, request.params, request.query.key);
      return daysForRecipient(anyone, order, mainJob(await jobsOf(anyone, order.id), 'delivery'));
    },
  );

  api.get(
    `${PATH}/proofs/:proof_id`,
    {
      config: PUBLIC,
      schema: { params: params.extend({ proof_id: id() }), querystring, response: { 200: PICTURE } },
    },
    async (request, reply) => {
      const anyone = reading(api.app, null);
      const { order } = await openOrder(request, request.params, request.query.key);
      const delivery = mainJob(await jobsOf(anyone, order.id), 'delivery');
      const { proofs } = await customerDetails(anyone, order, delivery, false);
      if (!proofs.some((proof) => proof.id === request.params.proof_id)) throw notFound();
      return sendProofFile(anyone, reply, order.id, request.params.proof_id);
    },
  );
}
