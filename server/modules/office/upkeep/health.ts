import { type RawBuilder, sql } from 'kysely';
import type { Health, QueueHealth } from '../../../../domain/platform/health.ts';
import type { Instant } from '../../../../domain/time/instants.ts';
import { backupStoreOf, uploadStoreOf } from '../../../db/files/places.ts';
import { countServers } from '../../../db/postgres.ts';
import { VERSION } from '../../../runtime/version.ts';
import { pushRefusals } from '../../field/push/refusals.ts';
import { failedDuties, waitingTurns } from '../../platform/duties/oversight.ts';
import { integrationStates } from '../../platform/outside/states.ts';
import { countInDatabase } from '../../platform/uploads/moveUploads.ts';
import type { App } from '../../platform/work/app.ts';
import { backupTimes, lastBackup } from './scheduledBackups.ts';

/** When each waiting item is due. An order's later webhooks wait for its first, so only that one can be late. */
const queuesAt = (now: Instant): Record<QueueHealth['name'], RawBuilder<unknown>> => ({
  dispatch: sql`select dispatch_at as due_at from orders where dispatch_at is not null`,
  webhooks: sql`select case when id = min(id) over (partition by order_id) then due_at end as due_at
    from webhook_deliveries where due_at is not null`,
  messages: sql`select due_at from customer_messages where due_at is not null`,
  jobs: waitingTurns(now),
});

export function queueHealth({ db, clock }: App): Promise<QueueHealth[]> {
  return Promise.all(
    Object.entries(queuesAt(clock())).map(async ([name, items]) => {
      const { rows } = await sql<QueueHealth>`
        select ${name}::text as name, count(*) as waiting,
          greatest(0, round(extract(epoch from ${clock()}::timestamptz - min(due_at)))) as overdue_seconds
        from (${items}) as items`.execute(db);
      return rows[0] as QueueHealth;
    }),
  );
}

async function storeHealth({ db, location }: App): Promise<Health['store']> {
  const size = await sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`.execute(db);
  const bytes = size.rows[0]?.bytes ?? 0;
  return location.databaseUrl
    ? { kind: 'postgres', bytes, servers: await countServers(db) }
    : { kind: 'embedded', bytes, servers: 1 };
}

async function uploadsHealth({ db, location }: App): Promise<Health['uploads']> {
  const files = uploadStoreOf(location);
  return files ? { place: files.place, to_move: await countInDatabase(db) } : { place: null, to_move: 0 };
}

export async function readHealth(app: App): Promise<Omit<Health, 'untrusted_proxy'>> {
  const { everyHours, timeZone } = await backupTimes(app);
  return {
    version: VERSION,
    store: await storeHealth(app),
    uploads: await uploadsHealth(app),
    queues: await queueHealth(app),
    failed_jobs: await failedDuties(app),
    push_refusals: await pushRefusals(app),
    integrations: (await integrationStates(app)).filter(({ on }) => on),
    backups: {
      every_hours: everyHours,
      time_zone: timeZone,
      folder: backupStoreOf(app.location).place,
      last: (await lastBackup(app)) ?? null,
    },
  };
}
