import { type RawBuilder, sql } from 'kysely';
import { type OrderResolution, orderResolution } from '../../../../domain/entities/orderResolution.ts';
import { overlaps } from '../../../db/expressions.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { removeRecord } from '../../platform/records/removeRecord.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import type { Work } from '../../platform/work/work.ts';

/** Everyone's resolutions, and these companies' own. */
export const isReasonFor = (companyIds: number[]): RawBuilder<boolean> =>
  sql`(company_ids = '{}' or ${overlaps('company_ids', companyIds)})`;

/** Each type has one default for everyone, and one for each company that has its own. */
async function dropOtherDefaults(work: Work, { id, type, company_ids }: OrderResolution): Promise<void> {
  const others = await work.db
    .selectFrom('order_resolutions')
    .select('id')
    .where((row) => row.and({ type, default: true }))
    .where('id', '<>', id)
    .where('archived_at', 'is', null)
    .where(company_ids.length > 0 ? overlaps('company_ids', company_ids) : sql<boolean>`company_ids = '{}'`)
    .execute();
  for (const other of others) await updateRecord(work, orderResolutions, other.id, { default: false });
}

export const orderResolutions: RecordRules<OrderResolution> = {
  entity: orderResolution,
  bounds: () => ['company_ids'],
  async afterSave(work, saved) {
    if (saved.default) await dropOtherDefaults(work, saved);
  },
};

/** A resolution with no owner is everyone's, so one that loses its last owner is removed. */
export function disown(
  work: Work,
  { id, company_ids }: Pick<OrderResolution, 'id' | 'company_ids'>,
  companyId: number,
): Promise<OrderResolution> {
  const owners = company_ids.filter((each) => each !== companyId);
  return owners.length > 0
    ? updateRecord(work, orderResolutions, id, { company_ids: owners })
    : removeRecord(work, orderResolutions, id);
}
