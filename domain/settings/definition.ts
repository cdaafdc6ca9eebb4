import type * as z from 'zod';
import { city } from '../entities/city.ts';
import { company } from '../entities/company.ts';
import { place } from '../entities/place.ts';

/** From the widest to the narrowest. The narrowest level that holds a value wins. */
export const SETTING_LEVELS = ['global', 'city', 'company', 'place'] as const;
export type SettingLevel = (typeof SETTING_LEVELS)[number];

export interface SettingOwner {
  level: SettingLevel;
  owner_id: number;
}

export const OWNER_ENTITIES = { city, company, place };

export const FIRM: SettingOwner = { level: 'global', owner_id: 0 };

export interface SettingDefinition<T> {
  /** A field from `entities/fields.ts`, which gives the bounds and picks the form's input. A `secret` is never sent back. */
  field: z.ZodType<T>;
  fallback: T;
  /** The narrowest level that may hold a value. */
  downTo: SettingLevel;
}

export function setting<T>(
  field: z.ZodType<T>,
  fallback: NoInfer<T>,
  downTo: SettingLevel = 'place',
): SettingDefinition<T> {
  return { field, fallback, downTo };
}
