import { city } from '../../../domain/entities/city.ts';
import { company } from '../../../domain/entities/company.ts';
import { place } from '../../../domain/entities/place.ts';
import type { SettingLevel } from '../../../domain/settings/definition.ts';
import {
  isSettableAt,
  narrowestSetting,
  SETTING_CODES,
  SETTINGS,
  type SettingCode,
  type SettingNode,
  type StoredSetting,
} from '../../../domain/settings/index.ts';
import { json } from '../../db/expressions.ts';
import { conflict, notFound } from '../../problems.ts';
import { parse } from '../../validation.ts';
import type { Reading, Work } from '../../work.ts';
import { audit } from '../records/audit.ts';
import { readRecord, tableSource } from '../records/readRecords.ts';
import { type SettingOwners, settingsChain } from './settingsFor.ts';

export interface Owner {
  level: SettingLevel;
  owner_id: number;
}

const OWNER_ENTITIES = { city, company, place };

async function ownersOf(
  reading: Reading,
  { level, owner_id }: Owner,
): Promise<SettingOwners & { custom_settings?: boolean }> {
  if (level === 'global') return {};
  const record = await readRecord<SettingOwners>(reading, tableSource(OWNER_ENTITIES[level]), owner_id);
  return { ...record, [`${level}_id`]: owner_id };
}

function nodeOf({ level, owner_id }: Owner, code: SettingCode, chain: StoredSetting[]): SettingNode {
  const own = chain.find((stored) => stored.level === level && stored.code === code);
  const inherited = narrowestSetting(
    chain.filter((stored) => stored !== own),
    code,
  );
  const { fallback } = SETTINGS[code];
  return {
    id: `${level}.${owner_id}.${code}`,
    code,
    value: own?.value ?? inherited?.value ?? fallback,
    value_type:
      typeof fallback === 'boolean' ? 'BOOLEAN' : typeof fallback === 'number' ? 'NUMBER' : 'STRING',
    own: own !== undefined,
    inherited_value: inherited?.value ?? fallback,
    inherited_from: inherited?.level ?? 'default',
  };
}

export async function settingNodes(reading: Reading, owner: Owner): Promise<SettingNode[]> {
  const chain = await settingsChain(reading, await ownersOf(reading, owner));
  return SETTING_CODES.filter((code) => isSettableAt(code, owner.level)).map((code) =>
    nodeOf(owner, code, chain),
  );
}

/** A null value goes back to the inherited one. */
export async function changeSetting(
  work: Work,
  owner: Owner,
  name: string,
  given: unknown,
): Promise<SettingNode> {
  const code = SETTING_CODES.find((each) => each === name && isSettableAt(each, owner.level));
  if (!code || (owner.level === 'global' && owner.owner_id !== 0)) throw notFound();
  const owners = await ownersOf(work, owner);
  if (owners.custom_settings === false) throw conflict('custom_settings_off');

  const key = { ...owner, code };
  const value = given === null ? null : parse(SETTINGS[code].field, given, { field: 'value' });
  const old = await work.db
    .deleteFrom('object_settings')
    .where((row) => row.and(key))
    .returning('value')
    .executeTakeFirst();
  if (value !== null) {
    await work.db
      .insertInto('object_settings')
      .values({ ...key, value: json(value) })
      .onConflict((clash) => clash.columns(['level', 'owner_id', 'code']).doUpdateSet({ value: json(value) }))
      .execute();
  }

  const resource = owner.level === 'global' ? 'settings' : OWNER_ENTITIES[owner.level].name;
  const changes = { [`settings.${code}`]: { before: old?.value ?? null, after: value } };
  await audit(work, { resource, record_id: owner.owner_id, action: 'updated', changes });
  work.announce('object_settings', owner.owner_id);
  return nodeOf(owner, code, await settingsChain(work, owners));
}
