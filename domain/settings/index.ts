import * as z from 'zod';
import { named } from '../api/shapes.ts';
import { fieldInfo } from '../entities/fields.ts';
import { accountsSettings } from './accounts.ts';
import { billingSettings } from './billing.ts';
import { brandSettings } from './brand.ts';
import { controllerSettings } from './controllers.ts';
import { SETTING_LEVELS, type SettingDefinition, type SettingLevel } from './definition.ts';
import { dispatchSettings, positionSettings } from './dispatch.ts';
import { generalSettings } from './general.ts';
import { integrationSettings } from './integrations.ts';
import { mailSettings } from './mail.ts';
import { orderSettings } from './orders.ts';
import { proofSettings } from './proofs.ts';
import { recipientSettings } from './recipients.ts';
import { roundSettings } from './rounds.ts';
import { termsSettings } from './terms.ts';
import { travelSettings } from './travel.ts';

/** Every setting, under the heading that the console shows it in. */
export const SETTING_GROUPS = {
  general: generalSettings,
  brand: brandSettings,
  orders: orderSettings,
  dispatch: dispatchSettings,
  rounds: roundSettings,
  positions: positionSettings,
  travel: travelSettings,
  proofs: proofSettings,
  recipients: recipientSettings,
  billing: billingSettings,
  accounts: accountsSettings,
  controllers: controllerSettings,
  mail: mailSettings,
  terms: termsSettings,
  ...integrationSettings,
};

type Intersection<U> = (U extends unknown ? (each: U) => void : never) extends (all: infer I) => void
  ? I
  : never;
type Definitions = Intersection<(typeof SETTING_GROUPS)[keyof typeof SETTING_GROUPS]>;

export type SettingCode = keyof Definitions;
export type Settings = {
  [Code in SettingCode]: Definitions[Code] extends SettingDefinition<infer T> ? T : never;
};

export const SETTINGS: Record<SettingCode, SettingDefinition<unknown>> = Object.assign(
  {},
  ...Object.values(SETTING_GROUPS),
);

const settingValue = named('SettingValue', z.union([z.boolean(), z.number(), z.string()])).nullable();

export const SETTING_CODES = Object.keys(SETTINGS) as SettingCode[];

export interface StoredSetting {
  level: SettingLevel;
  code: string;
  value: unknown;
  version: number;
}

const depth = (level: SettingLevel): number => SETTING_LEVELS.indexOf(level);

export const isSettableAt = (code: SettingCode, level: SettingLevel): boolean =>
  depth(level) <= depth(SETTINGS[code].downTo);

/** The value that counts among those stored along one chain of site, company, city and firm. */
export function narrowestSetting(
  chain: readonly StoredSetting[],
  code: SettingCode,
): StoredSetting | undefined {
  return chain.filter((stored) => stored.code === code).sort((a, b) => depth(b.level) - depth(a.level))[0];
}

export function resolveSettings(chain: readonly StoredSetting[]): Settings {
  const values = SETTING_CODES.map((code) => [
    code,
    narrowestSetting(chain, code)?.value ?? SETTINGS[code].fallback,
  ]);
  return Object.fromEntries(values) as Settings;
}

/** A setting as one owner has it. */
export const settingNodeReply = named(
  'SettingNode',
  z.object({
    /** `level.owner.code`, such as `company.3.max_invites`; the firm's own are `global.0.code`. */
    id: z.string(),
    code: z.enum(SETTING_CODES),
    value: settingValue,
    value_type: z.enum(['BOOLEAN', 'NUMBER', 'STRING']),
    /** Whether `value` is set at this level. If not, it is the inherited one. */
    own: z.boolean(),
    /** Of the value set at this level, or 0 with none. A change that carries another one is stale. */
    version: z.int(),
    inherited_value: settingValue,
    inherited_from: z.enum([...SETTING_LEVELS, 'default']),
  }),
);
export type SettingNode = z.output<typeof settingNodeReply>;

const SECRET_CODES = new Set<string>(
  SETTING_CODES.filter((code) => fieldInfo(SETTINGS[code].field).kind === 'secret'),
);

export const isSecret = (code: string): boolean => SECRET_CODES.has(code);
