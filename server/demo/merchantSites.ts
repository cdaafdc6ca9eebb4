import type { Point } from '../../domain/geo/points.ts';
import type { Work } from '../modules/platform/work/work.ts';
import type { Merchant } from './merchants.ts';

/** None, if a visitor has deleted them. */
export function merchantSites(
  { db }: Work,
  { key }: Merchant,
): Promise<{ id: number; location: Point; company_id: number }[]> {
  return db
    .selectFrom('places')
    .innerJoin('companies', 'companies.id', 'places.company_id')
    .select(['places.id', 'places.location', 'companies.id as company_id'])
    .where('companies.key', '=', key)
    .where('places.archived_at', 'is', null)
    .execute();
}
