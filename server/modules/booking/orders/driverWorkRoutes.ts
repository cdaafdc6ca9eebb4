import { sql } from 'kysely';
import { user } from '../../../../domain/entities/user.ts';
import { orderSource } from '../../lifecycle/orders/orderSource.ts';
import { type ListQuery, listQuery, pageOf } from '../../platform/records/listQuery.ts';
import { listRecords, type Page, sendPage } from '../../platform/records/listRecords.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { inScope } from '../../platform/records/scope.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';

async function listJobs(reading: Reading, userId: number, list: ListQuery): Promise<Page> {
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

const listOrders = (reading: Reading, user_id: number, list: ListQuery): Promise<Page> =>
  listRecords(reading, orderSource, { ...list, filter: { ...list.filter, user_id } });

/** A driver's orders and visits, past and present. */
export function driverWorkRoutes(api: Api): void {
  const paging = listQuery.pick({ range: true, page: true, per_page: true });
  for (const [name, list, querystring] of [
    ['orders', listOrders, listQuery],
    ['jobs', listJobs, paging],
  ] as const) {
    const options = { config: allow('orders', 'dispatch'), schema: { params: byId, querystring } };
    api.get(`/users/:id/${name}`, options, async (request, reply) => {
      const reading = readingFor(request);
      await readRecord(reading, tableSource(user), request.params.id);
      return sendPage(reply, name, await list(reading, request.params.id, request.query));
    });
  }
}
