import { sql } from 'kysely';
import { run, runReport } from '../../../../domain/entities/run.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { blanks, type Masks, masking } from '../../platform/records/blanking.ts';
import { type RecordQuery, type RecordSource, tableSource } from '../../platform/records/readRecords.ts';
import { may } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';

/** A run can carry several companies' orders, and none of them learns who the others are. */
const ownCompaniesOnly = (ids: number[]): Masks => ({
  company_ids: sql`array(select carried from unnest(company_ids) as carried where ${isAnyOf('carried', ids)})`,
  ...blanks(
    ['place_id', 'place_name'],
    sql`place_id in (select id from places where ${isAnyOf('company_id', ids)})`,
  ),
});

function reportRows(reading: Reading): RecordQuery {
  const companyIds = reading.actor?.companyIds;
  const carried = sql`from orders join jobs on jobs.order_id = orders.id and main and jobs.kind = 'delivery'
    where orders.run_id = runs.id and ${companyIds ? isAnyOf('company_id', companyIds) : true}`;
  const drops = sql`from stops join jobs on jobs.id = job_id where run_id = runs.id and jobs.kind <> 'pickup'`;
  return tableSource(run)
    .rows(reading)
    .select([
      sql`(select count(*) ${drops} and stops.status <> 'removed')`.as('drop_count'),
      sql`(select count(*) ${drops} and stops.status = 'done')`.as('drops_done'),
      sql`(select count(*) ${carried})`.as('order_count'),
      sql`(select min(coalesce(window_start_at, job_at)) ${carried})`.as('window_start_at'),
      sql`(select max(deadline_at) ${carried})`.as('window_end_at'),
      sql`(select count(*) ${carried} and (risks <> '{}' or orders.status = 'on_hold'))`.as('alert_count'),
    ]) as RecordQuery;
}

export const runSource: RecordSource = masking({ entity: runReport, rows: reportRows }, (actor) => ({
  ...(!may(actor, 'orders', 'read_driver') &&
    blanks(['user_id', 'user_name', 'way_point_id', 'way_point_name'])),
  ...(actor?.companyIds && ownCompaniesOnly(actor.companyIds)),
}));
