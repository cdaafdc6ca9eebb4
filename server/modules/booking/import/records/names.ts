// Files name the records that they refer to.
import { groupBy } from '../../../../../domain/collections/lists.ts';
import { inScope } from '../../../platform/records/scope.ts';
import { invalid } from '../../../platform/refusals/refusal.ts';
import { plain } from '../../../platform/tables/header.ts';
import type { Reading } from '../../../platform/work/work.ts';

export interface Named {
  id: number;
  name: string;
  /** Another way to name it: a key, an external id or an email. */
  alias: string | null;
  company_id?: number | null;
}

/** The records of one kind that a row may refer to. */
class Names {
  private readonly byName: Map<string, { record: Named }[]>;

  constructor(
    private readonly field: 'company' | 'site' | 'driver',
    readonly all: readonly Named[],
  ) {
    const keys = all.flatMap((record) =>
      [...new Set([record.name, record.alias ?? ''].map(plain))]
        .filter(Boolean)
        .map((key) => ({ key, record })),
    );
    this.byName = groupBy(keys, ({ key }) => key);
  }

  named(text: string): Named[] {
    return (this.byName.get(plain(text)) ?? []).map(({ record }) => record);
  }

  /** Refuses a name that no record has, or that several have. With no name it is the only one, if there is only one. */
  find(text: string | undefined, fits: (record: Named) => boolean = () => true): Named {
    const [found, second] = (text ? this.named(text) : this.all).filter(fits);
    if (found && !second) return found;
    if (!text) throw invalid({ [this.field]: 'required' });
    throw invalid({ [this.field]: [found ? 'name_shared' : 'name_unknown', { text: text.slice(0, 100) }] });
  }
}

export type Directory = Record<'companies' | 'sites' | 'drivers', Names>;

/** What the reader may see in a city. */
export async function directoryOf({ db, actor }: Reading, cityId: number): Promise<Directory> {
  const companies = await db
    .selectFrom('companies')
    .select(['id', 'name', 'key as alias'])
    .where('city_id', '=', cityId)
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'companies'))
    .execute();
  const sites = await db
    .selectFrom('places')
    .select(['id', 'name', 'external_id as alias', 'company_id'])
    .where('city_id', '=', cityId)
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'places'))
    .execute();
  const drivers = await db
    .selectFrom('users')
    .select(['id', 'first_name', 'last_name', 'email as alias'])
    .where('user_type', '=', 'driver')
    .where('archived_at', 'is', null)
    .where(inScope(actor, 'users'))
    .execute();
  return {
    companies: new Names('company', companies),
    sites: new Names('site', sites),
    drivers: new Names(
      'driver',
      drivers.map((each) => ({ ...each, name: `${each.first_name} ${each.last_name}` })),
    ),
  };
}
