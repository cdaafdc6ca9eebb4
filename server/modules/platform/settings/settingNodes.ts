import { type FieldKind, fieldInfo } from '../../../../domain/entities/fields.ts';
import { OWNER_ENTITIES, type SettingOwner } from '../../../../domain/settings/definition.ts';
import {
  isSecret,
  isSettableAt,
  narrowestSetting,
  SETTING_CODES,
  SETTINGS,
  type SettingCode,
  type SettingNode,
  type StoredSetting,
} from '../../../../domain/settings/index.ts';
import { readRecord, tableSource } from '../records/readRecords.ts';
import { notFound } from '../refusals/refusal.ts';
import type { Reading } from '../work/work.ts';
import { type SettingOwners, settingsChain } from './settingsFor.ts';

const VALUE_TYPES: Partial<Record<FieldKind, SettingNode['value_type']>> = {
  flag: 'BOOLEAN',
  integer: 'NUMBER',
  money: 'NUMBER',
  metres: 'NUMBER',
  weight: 'NUMBER',
};

/** The owner and those above it. One outside the reader's scope is not found. */
export async function ownersOf(
  reading: Reading,
  { level, owner_id }: SettingOwner,
): Promise<SettingOwners & { custom_settings?: boolean }> {
  if (level === 'global' && owner_id !== 0) throw notFound();
  if (level === 'global') return {};
  const record = await readRecord<SettingOwners>(reading, tableSource(OWNER_ENTITIES[level]), owner_id);
  return { ...record, [`${level}_id`]: owner_id };
}

export function nodeOf(
  { level, owner_id }: SettingOwner,
  code: SettingCode,
  chain: StoredSetting[],
): SettingNode {
  const own = chain.find((stored) => stored.level === level && stored.code === code);
  const inherited = narrowestSetting(
    chain.filter((stored) => stored !== own),
    code,
  );
  const { field, fallback } = SETTINGS[code];
  const shown = (value: unknown): SettingNode['value'] =>
    isSecret(code) ? null : (value as SettingNode['value']);
  return {
    id: `${level}.${owner_id}.${code}`,
    code,
    value: shown(own?.value ?? inherited?.value ?? fallback),
    value_type: VALUE_TYPES[fieldInfo(field).kind] ?? 'STRING',
    // A secret whose key was lost has a row, and no value.
    own: own !== undefined && own.value !== null,
    version: own?.version ?? 0,
    inherited_value: shown(inherited?.value ?? fallback),
    inherited_from: inherited?.level ?? 'default',
  };
}

export async function settingNodes(reading: Reading, owner: SettingOwner): Promise<SettingNode[]> {
  const chain = await settingsChain(reading, await ownersOf(reading, owner));
  return SETTING_CODES.filter((code) => isSettableAt(code, owner.level)).map((code) =>
    nodeOf(owner, code, chain),
  );
}
