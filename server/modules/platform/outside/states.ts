import type { Updateable } from 'kysely';
import {
  INTEGRATIONS,
  type Integration,
  type IntegrationState,
} from '../../../../domain/platform/integrations.ts';
import { SETTING_GROUPS, type SettingCode, type Settings } from '../../../../domain/settings/index.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import type { Database } from '../../../db/tables.ts';
import { settingsFor } from '../settings/settingsFor.ts';
import type { Reading } from '../work/work.ts';
import { ServiceFailure } from './callService.ts';

export type StoreAndTime = Pick<Reading, 'db' | 'now'>;
type Changes = Updateable<Database['integration_states']>;

const LONGEST_REST_SECONDS = 24 * 3600;

export const IS_ON: Record<Integration, (settings: Settings) => unknown> = {
  geocoder: (settings) => settings.geocoder_url,
  bamboo: (settings) => settings.bamboo_url && settings.bamboo_api_key,
  deputy: (settings) => settings.deputy_url && settings.deputy_token,
  superset: (settings) =>
    settings.superset_url &&
    settings.superset_user &&
    settings.superset_password &&
    settings.superset_dashboard,
  // With a key alone, cards would be charged and no invoice marked paid.
  stripe: (settings) => settings.stripe_secret_key && settings.stripe_webhook_secret,
  sentry: (settings) => settings.sentry_dsn,
  openreplay: (settings) =>
    settings.openreplay_url &&
    settings.openreplay_project_key &&
    (settings.usage_analytics || settings.session_recording),
};

export async function changeState(
  { db }: Pick<Reading, 'db'>,
  name: Integration,
  changes: Changes,
): Promise<void> {
  await db
    .insertInto('integration_states')
    .values({ ...changes, name })
    .onConflict((clash) => clash.column('name').doUpdateSet(changes))
    .execute();
}

/** Keeps a call's outcome. A failure puts off the next by the time that the service asks for, or by `restSeconds`. */
export async function watched<T>(
  moment: StoreAndTime,
  name: Integration,
  call: () => Promise<T>,
  restSeconds: (failure: ServiceFailure) => number = () => 60,
): Promise<T> {
  try {
    const result = await call();
    await changeState(moment, name, { succeeded_at: moment.now });
    return result;
  } catch (error) {
    if (!(error instanceof ServiceFailure)) throw error;
    const rest = Math.min(error.retrySeconds ?? restSeconds(error), LONGEST_REST_SECONDS);
    await changeState(moment, name, {
      failed_at: moment.now,
      last_error: error.reason,
      next_call_at: addSeconds(moment.now, rest),
    });
    throw error;
  }
}

/** For work that goes on without the service. `watched` has kept the cause. */
export function ignoreFailure(error: unknown): undefined {
  if (!(error instanceof ServiceFailure)) throw error;
}

/** One that rests after a failure is tried again as soon as its settings change. */
export async function wakeIntegrations(
  work: Pick<Reading, 'db'>,
  changed: readonly SettingCode[],
): Promise<void> {
  for (const name of INTEGRATIONS) {
    if (changed.some((code) => code in SETTING_GROUPS[name]))
      await changeState(work, name, { next_call_at: null });
  }
}

export async function isResting({ db, now }: StoreAndTime, name: Integration): Promise<boolean> {
  const resting = db
    .selectFrom('integration_states')
    .select('name')
    .where('name', '=', name)
    .where('next_call_at', '>', now);
  return Boolean(await resting.executeTakeFirst());
}

export async function integrationStates(reading: Pick<Reading, 'db'>): Promise<IntegrationState[]> {
  const settings = await settingsFor(reading);
  const rows = await reading.db
    .selectFrom('integration_states')
    .select(['name', 'succeeded_at', 'failed_at', 'last_error', 'report'])
    .execute();
  return INTEGRATIONS.map((name) => ({
    ...{
      name,
      on: Boolean(IS_ON[name](settings)),
      succeeded_at: null,
      failed_at: null,
      last_error: null,
      report: null,
    },
    ...rows.find((row) => row.name === name),
  }));
}
