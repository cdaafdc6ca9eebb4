import { sql } from 'kysely';
import {
  isSecret,
  resolveSettings,
  type Settings,
  type StoredSetting,
} from '../../../../domain/settings/index.ts';
import { unseal } from '../secrets/seal.ts';
import type { Reading } from '../work/work.ts';

/** Gives copies, as the rows that were read may be read again. */
const unsealed = <S extends StoredSetting>(stored: readonly S[]): S[] =>
  stored.map((setting) =>
    isSecret(setting.code) ? { ...setting, value: unseal(String(setting.value)) } : setting,
  );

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
    .select(['level', 'code', 'value', 'version'])
    .where(
      sql<boolean>`(level, owner_id) in (
        ('global', 0), ('city', ${owners.city_id ?? 0}::int), ('company', ${owners.company_id ?? 0}::int),
        ('place', (select id from places where id = ${owners.place_id ?? 0} and custom_settings)))`,
    )
    .execute()
    .then(unsealed);
}

export async function settingsFor(
  reading: Pick<Reading, 'db'>,
  owners: SettingOwners = {},
): Promise<Settings> {
  return resolveSettings(await settingsChain(reading, owners));
}

/** `settingsFor` with one query for many owners. */
export async function settingsForAll(
  { db }: Pick<Reading, 'db'>,
  all: readonly SettingOwners[],
): Promise<(owners: SettingOwners) => Settings> {
  const idsOf = (name: keyof SettingOwners): number[] => [
    ...new Set(all.flatMap((owners) => owners[name] ?? [])),
  ];
  const stored = await db
    .selectFrom('object_settings')
    .selectAll()
    .where(
      sql<boolean>`case level
        when 'city' then owner_id = any(${idsOf('city_id')})
        when 'company' then owner_id = any(${idsOf('company_id')})
        when 'place' then owner_id in (select id from places where custom_settings and id = any(${idsOf('place_id')}))
        else true end`,
    )
    .execute()
    .then(unsealed);
  const known = new Map<string, Settings>();
  return (owners) => {
    const key = [owners.city_id, owners.company_id, owners.place_id].join();
    const settings =
      known.get(key) ??
      resolveSettings(
        stored.filter(({ level, owner_id }) => level === 'global' || owner_id === owners[`${level}_id`]),
      );
    known.set(key, settings);
    return settings;
  };
}
