import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { fieldInfo } from '../../../../domain/entities/fields.ts';
import { type Changes, HIDDEN } from '../../../../domain/platform/history.ts';
import { INTEGRATIONS } from '../../../../domain/platform/integrations.ts';
import { OWNER_ENTITIES, type SettingOwner } from '../../../../domain/settings/definition.ts';
import {
  isSecret,
  isSettableAt,
  SETTING_CODES,
  SETTING_GROUPS,
  SETTINGS,
  type SettingCode,
  type SettingNode,
  type StoredSetting,
} from '../../../../domain/settings/index.ts';
import { json, type Row } from '../../../db/expressions.ts';
import { lockNamed } from '../../../db/lockNamed.ts';
import { wakeIntegrations } from '../outside/states.ts';
import { audit } from '../records/audit.ts';
import { refuseStale } from '../records/saveRecord.ts';
import { refuseShared } from '../records/sharedRecords.ts';
import { conflict, forbidden, invalid, notFound } from '../refusals/refusal.ts';
import { parse } from '../refusals/validation.ts';
import { seal } from '../secrets/seal.ts';
import { demand } from '../work/viewer.ts';
import type { Work } from '../work/work.ts';
import { nodeOf, ownersOf } from './settingNodes.ts';
import { settingsChain } from './settingsFor.ts';

const codeAt = ({ level }: SettingOwner, name: string): SettingCode | undefined =>
  SETTING_CODES.find((code) => code === name && isSettableAt(code, level));

/** Clients that hold every value as text send "45" and "true". A blank is no value. */
function valueShape(code: SettingCode): z.ZodType {
  const { field } = SETTINGS[code];
  const { kind, min } = fieldInfo(field);
  const fromText = (value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    if (!value.trim()) return null;
    if (kind === 'flag') return z.stringbool().safeParse(value).data ?? value;
    return min !== undefined && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
  };
  return z.preprocess(fromText, field.nullable());
}

/** A setting that is inherited has no row to lock, so changes take turns. */
async function lockOwnSettings({ db }: Work, owner: SettingOwner): Promise<StoredSetting[]> {
  await lockNamed(db, 'settings');
  return db
    .selectFrom('object_settings')
    .selectAll()
    .where((row) => row.and({ ...owner }))
    .execute();
}

/** The new row gets a new version. */
async function store({ db }: Work, owner: SettingOwner, code: SettingCode, value: unknown): Promise<void> {
  const key = { ...owner, code };
  await db
    .deleteFrom('object_settings')
    .where((row) => row.and(key))
    .execute();
  if (value === null) return;
  const stored = json(isSecret(code) ? await seal(db, String(value)) : value);
  await db
    .insertInto('object_settings')
    .values({ ...key, value: stored })
    .execute();
}

/** A null value goes back to the inherited one. `versions` has those that the sender saw, by code. */
export async function changeSettings(
  work: Work,
  owner: SettingOwner,
  given: Row,
  versions: Row = {},
): Promise<void> {
  if (owner.level === 'global' && work.actor?.closed.includes('firm_settings'))
    throw forbidden('whole_firm_only');
  if ((await ownersOf(work, owner)).custom_settings === false) throw conflict('custom_settings_off');
  if (owner.level !== 'global') await refuseShared(work, OWNER_ENTITIES[owner.level], owner.owner_id);
  const codes = Object.keys(given).map((name) => {
    const code = codeAt(owner, name);
    if (!code) throw invalid({ object_settings: ['unknown_field', { name }] });
    if (code in SETTING_GROUPS.mail) demand(work.actor, 'mail', 'edit');
    if (code in SETTING_GROUPS.travel) demand(work.actor, 'travel', 'edit');
    if (INTEGRATIONS.some((name) => code in SETTING_GROUPS[name])) demand(work.actor, 'integrations', 'edit');
    return code;
  });
  const values = parse(z.object(Object.fromEntries(codes.map((code) => [code, valueShape(code)]))), given);

  const own = await lockOwnSettings(work, owner);
  const changes: Changes = {};
  for (const code of codes) {
    const { value: before = null, version = 0 } = own.find((stored) => stored.code === code) ?? {};
    refuseStale(version, versions[code]);
    if (isDeepStrictEqual(before, values[code])) continue;
    await store(work, owner, code, values[code]);
    const logged = (value: unknown): unknown => (isSecret(code) && value !== null ? HIDDEN : value);
    changes[`settings.${code}`] = { before: logged(before), after: logged(values[code]) };
  }
  if (Object.keys(changes).length === 0) return;
  await wakeIntegrations(work, codes);
  const resource = owner.level === 'global' ? 'settings' : OWNER_ENTITIES[owner.level].name;
  await audit(work, { resource, record_id: owner.owner_id, action: 'updated', changes });
  work.announce('object_settings', owner.owner_id);
}

export async function changeSetting(
  work: Work,
  owner: SettingOwner,
  name: string,
  given: unknown,
  version?: number,
): Promise<SettingNode> {
  const code = codeAt(owner, name);
  if (!code) throw notFound();
  const owners = await ownersOf(work, owner);
  const value = parse(valueShape(code), given, { field: 'value' });
  await changeSettings(work, owner, { [code]: value }, { [code]: version });
  return nodeOf(owner, code, await settingsChain(work, owners));
}
