import { sql } from 'kysely';
import { resolveSettings, type Settings, type StoredSetting } from '../../../domain/settings/index.ts';
import type { Reading } from '../../work.ts';

/** Where settings are wanted for. An order fits this as it is. */
export interface SettingOwners {
  city_id?: number | null;
  company_id?: number | null;
  place_id?: number | null;
}

/** A site's values count only while its custom settings are on. */
export function settingsChain({ db }: Pick<Reading, 'db'>, owners: SettingOwners): Promise<StoredSetting[]> {
  return db
    .selectFrom('object_settings')
    .select(['level', 'code', 'value'])
    .where(
      sql<boolean>`(level, owner_id) in (
        ('global', 0), ('city', ${owners.city_id ?? 0}::int), ('company', ${owners.company_id ?? 0}::int),
        ('place', (select id from places where id = ${owners.place_id ?? 0} and custom_settings)))`,
    )
    .execute();
}

export async function settingsFor(
  reading: Pick<Reading, 'db'>,
  owners: SettingOwners = {},
): Promise<Settings> {
  return resolveSettings(await settingsChain(reading, owners));
}
