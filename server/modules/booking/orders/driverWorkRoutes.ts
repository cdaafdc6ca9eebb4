import { z } from 'zod';
import { orderReply } from '../../../../domain/entities/order.ts';
import { user } from '../../../../domain/entities/user.ts';
import { jobReply } from '../../../../domain/orders/parts.ts';
import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import type { Selection } from '../../platform/records/inPieces.ts';
import { selectionOf } from '../../platform/records/inPieces.ts';
import { listQuery, pageQuery } from '../../platform/records/listQuery.ts';
import { refuseUnseen } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import { sendList, sendPage } from '../../platform/records/sendList.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';

function jobsOfDriver({ db, actor }: Reading, userId: number): Selection {
  return selectionOf(
    db
      .selectFrom('jobs')
      .selectAll()
      .where('user_id', '=', userId)
      .where('order_id', 'in', db.selectFrom('orders').select('id').where(inScope(actor, 'orders')))
      .orderBy('id'),
  );
}

/** A driver's orders and visits, past and present. */
export function driverWorkRoutes(api: Api): void {
  const config = allow('orders', 'dispatch');
  api.get(
    '/users/:id/orders',
    { config, schema: { params: byId, querystring: listQuery, response: { 200: z.array(orderReply) } } },
    async (request, reply) => {
      const { params, query } = request;
      const reading = readingFor(request);
      await refuseUnseen(reading, user, params.id);
      const filter = { ...query.filter, user_id: params.id };
      return sendList(reply, orderSource, { ...query, filter });
    },
  );

  api.get(
    '/users/:id/jobs',
    { config, schema: { params: byId, querystring: pageQuery, response: { 200: z.array(jobReply) } } },
    async (request, reply) => {
      const reading = readingFor(request);
      await refuseUnseen(reading, user, request.params.id);
      return sendPage(reply, { name: 'jobs', ...jobsOfDriver(reading, request.params.id) }, request.query);
    },
  );
}
