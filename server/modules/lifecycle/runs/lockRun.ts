import { sql } from 'kysely';
import { type Run, run as runEntity } from '../../../../domain/entities/run.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { lockRecord, refuseUnseen } from '../../platform/records/readRecords.ts';
import { seesOrder } from '../../platform/records/scope.ts';
import { conflict, notFound } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

export async function lockOpenRun(work: Work, id: number): Promise<Run> {
  const run = await lockRecord<Run>(work, runEntity, id);
  if (run.ended_at) throw conflict('run_ended');
  return run;
}

/** The run's unfinished orders. A command on a whole run is for someone who sees them all. */
export async function lockOrdersOn(work: Work, runId: number): Promise<OrderRow[]> {
  const { db, actor } = work;
  const orders = await db
    .selectFrom('orders')
    .selectAll()
    .where(sql<boolean>`run_id = ${runId} and ended_at is null`)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
  if (!actor?.areaIds || orders.every((order) => seesOrder(actor, order))) return orders;
  await refuseUnseen(work, runEntity, runId);
  throw notFound('shared_with_other_areas');
}

export async function lockRunsOf({ db }: Work, driverId: number): Promise<void> {
  await db
    .selectFrom('runs')
    .select('id')
    .where('user_id', '=', driverId)
    .where('ended_at', 'is', null)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
}
