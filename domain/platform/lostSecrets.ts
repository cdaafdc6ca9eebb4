import { SETTING_GROUPS } from '../settings/index.ts';
import type { LostSecret } from './health.ts';

type Translate = (key: string, params?: Record<string, string>) => string;

export const groupOfSetting = (code: string): string =>
  Object.entries(SETTING_GROUPS).find(([, settings]) => code in settings)?.[0] ?? '';

/** What it is and how to put it right, for the console and the command line alike. */
export function describeLostSecret({ kind, name }: LostSecret, translate: Translate): string {
  const setting = (): string =>
    `${translate(`settings.groups.${groupOfSetting(name)}`)} · ${translate(`settings.${name}.label`)}`;
  return translate(`health.lost.${kind}`, { name: kind === 'setting' ? setting() : name });
}
