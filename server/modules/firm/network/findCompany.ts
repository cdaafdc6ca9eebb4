import type { Company } from '../../../../domain/entities/company.ts';
import type { Place } from '../../../../domain/entities/place.ts';
import type { Service } from '../../../../domain/entities/service.ts';
import { inScope } from '../../platform/records/scope.ts';
import { invalid, notFound } from '../../platform/refusals/refusal.ts';
import type { Reading } from '../../platform/work/work.ts';

export async function findCompany({ db, actor }: Reading, id: number | undefined): Promise<Company> {
  if (!id) throw invalid({ company_id: 'required' });
  const company = await db
    .selectFrom('companies')
    .selectAll()
    .where('id', '=', id)
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'companies'))
    .executeTakeFirst();
  if (company) return company;
  throw actor?.companyIds || actor?.areaIds ? notFound() : invalid({ company_id: 'no_such_record' });
}

/** Whose an order from this place is, when it does not say. At the firm's warehouse that is plain only with one company to choose. */
export async function companyAt({ db, actor }: Reading, place: Place): Promise<number | undefined> {
  if (place.company_id) return place.company_id;
  const [only, another] = await db
    .selectFrom('companies')
    .select('id')
    .where('city_id', '=', place.city_id)
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'companies'))
    .limit(2)
    .execute();
  return another ? undefined : only?.id;
}

export async function findService({ db }: Reading, id: number | null): Promise<Service | undefined> {
  if (!id) return undefined;
  return db.selectFrom('services').selectAll().where('id', '=', id).executeTakeFirst();
}
