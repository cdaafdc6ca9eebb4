import { sql } from 'kysely';
import { run } from '../../../domain/entities/run.ts';
import { isAnyOf } from '../../db/expressions.ts';
import { may } from '../../viewer.ts';
import { blanks, type Masks, masking } from '../records/blanking.ts';
import { type Source, tableSource } from '../records/readRecords.ts';

/** A run can carry several companies' orders, and none of them learns who the others are. */
const ownCompaniesOnly = (ids: number[]): Masks => ({
  company_ids: sql`array(select carried from unnest(company_ids) as carried where ${isAnyOf('carried', ids)})`,
  ...blanks(
    ['place_id', 'place_name'],
    sql`place_id in (select id from places where ${isAnyOf('company_id', ids)})`,
  ),
});

export const runSource: Source = masking(tableSource(run), (actor) => ({
  ...(!may(actor, 'orders', 'read_driver') &&
    blanks(['user_id', 'user_name', 'way_point_id', 'way_point_name'])),
  ...(actor?.companyIds && ownCompaniesOnly(actor.companyIds)),
}));
