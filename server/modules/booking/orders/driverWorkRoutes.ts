import { sql } from 'kysely';
import { z } from 'zod';
import type { Order } from '../../../../domain/entities/order.ts';
import { orderReply } from '../../../../domain/entities/order.ts';
import { user } from '../../../../domain/entities/user.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { jobReply } from '../../../../domain/orders/parts.ts';
import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import { type ListQuery, listQuery, pageOf } from '../../platform/records/listQuery.ts';
import { listRecords, type Page, sendPage } from '../../platform/records/listRecords.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';

async function listJobs(reading: Reading, userId: number, list: ListQuery): Promise<Page<Job>> {
  const { db, actor } = reading;
  const jobs = db
    .selectFrom('jobs')
    .where('user_id', '=', userId)
    .where('order_id', 'in', db.selectFrom('orders').select('id').where(inScope(actor, 'orders')));
  const { offset, limit } = pageOf(list);
  const { total } = await jobs.select(sql<number>`count(*)`.as('total')).executeTakeFirstOrThrow();
  return {
    offset,
    total,
    records: await jobs.selectAll().orderBy('id').offset(offset).limit(limit).execute(),
  };
}

async function refuseUnseenUser(reading: Reading, id: number): Promise<void> {
  await readRecord(reading, tableSource(user), id);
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
      await refuseUnseenUser(reading, params.id);
      const filter = { ...query.filter, user_id: params.id };
      return sendPage(reply, 'orders', await listRecords<Order>(reading, orderSource, { ...query, filter }));
    },
  );

  const paging = listQuery.pick({ range: true, page: true, per_page: true });
  api.get(
    '/users/:id/jobs',
    { config, schema: { params: byId, querystring: paging, response: { 200: z.array(jobReply) } } },
    async (request, reply) => {
      const reading = readingFor(request);
      await refuseUnseenUser(reading, request.params.id);
      return sendPage(reply, 'jobs', await listJobs(reading, request.params.id, request.query));
    },
  );
}
