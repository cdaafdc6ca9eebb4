import { sql } from 'kysely';
import type { SyncReport } from '../../../../domain/platform/integrations.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { addMinutes } from '../../../../domain/time/instants.ts';
import type { ServiceFailure } from '../../platform/outside/callService.ts';
import { changeState, IS_ON, isResting, watched } from '../../platform/outside/states.ts';
import { conflict, Refusal } from '../../platform/refusals/refusal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';
import { reading } from '../../platform/work/work.ts';
import { syncDrivers } from './bamboo/syncDrivers.ts';
import { syncDeputy } from './deputy/syncDeputy.ts';

interface Sync {
  everyMinutes: number;
  run: (app: App, settings: Settings) => Promise<Omit<SyncReport, 'at'>>;
}

const SYNCS = {
  bamboo: { everyMinutes: 60, run: syncDrivers },
  deputy: { everyMinutes: 15, run: syncDeputy },
} satisfies Record<string, Sync>;

export const SYNCED = ['bamboo', 'deputy'] as const;

/** If its server dies, another may sync after this. */
const CLAIM_MINUTES = 15;
const MOST_SKIPPED = 200;

/** A wrong key that is tried again and again can lock the account. */
export const restAfter = ({ httpStatus }: ServiceFailure): number =>
  [401, 403].includes(httpStatus) ? 24 * 3600 : 300;

/** One at a time, over all servers. */
export async function sync(app: App, name: keyof typeof SYNCS): Promise<SyncReport> {
  const settings = await settingsFor(app);
  if (!IS_ON[name](settings)) throw conflict('integration_off');
  const { everyMinutes, run } = SYNCS[name];
  const at = app.clock();
  const claim = { busy_until: addMinutes(at, CLAIM_MINUTES), next_call_at: addMinutes(at, everyMinutes) };
  const isClaimed = await app.db
    .insertInto('integration_states')
    .values({ name, ...claim })
    .onConflict((clash) =>
      clash
        .column('name')
        .doUpdateSet(claim)
        .where(sql<boolean>`(integration_states.busy_until > ${at}) is not true`),
    )
    .returning('name')
    .executeTakeFirst();
  if (!isClaimed) throw conflict('sync_running');
  try {
    const { counts, skipped } = await watched(
      { db: app.db, now: at },
      name,
      () => run(app, settings),
      restAfter,
    );
    const report = { at, counts, skipped: skipped.slice(0, MOST_SKIPPED) };
    await changeState(app, name, { report });
    return report;
  } finally {
    await changeState(app, name, { busy_until: null });
  }
}

export async function syncWhatIsDue(app: App): Promise<void> {
  const settings = await settingsFor(app);
  for (const name of SYNCED) {
    if (!IS_ON[name](settings) || (await isResting(reading(app, null), name))) continue;
    await sync(app, name).catch((error: unknown) => {
      // The service's failure is on record, and a sync on another server needs no second.
      if (!(error instanceof Refusal)) throw error;
    });
  }
}
