import { sql } from 'kysely';
import { type Run, run as runEntity } from '../../../../domain/entities/run.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { lockRecord } from '../../platform/records/readRecords.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import type { Work } from '../../platform/work/work.ts';

export async function lockOpenRun(work: Work, id: number): Promise<Run> {
  const run = await lockRecord<Run>(work, runEntity, id);
  if (run.ended_at) throw conflict('run_ended');
  return run;
}

/** The run's unfinished orders. */
export function lockOrdersOn({ db }: Work, runId: number): Promise<OrderRow[]> {
  return db
    .selectFrom('orders')
    .selectAll()
    .where(sql<boolean>`run_id = ${runId} and ended_at is null`)
    .orderBy('id')
    .forNoKeyUpdate()
    .execute();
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
