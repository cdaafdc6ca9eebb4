import { sql } from 'kysely';
import { addMinutes } from '../../../../domain/time/instants.ts';
import { deletePersonalProofs } from '../../field/proofs/deletePersonalProofs.ts';
import { ANSWER_DAYS } from '../../geo/addresses/geocoder.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';

const IDEMPOTENCY_DAYS = 7;
const NOTIFICATION_DAYS = 90;
const WEBHOOK_DAYS = 30;
const ACCESS_LOG_DAYS = 365;

export async function expireOldRows(app: App): Promise<void> {
  const { db } = app;
  const now = app.clock();
  const daysAgo = (days: number): string => addMinutes(now, -days * 24 * 60);
  const { position_retention_days, proof_retention_days } = await settingsFor(app);

  await db.deleteFrom('sessions').where('refresh_expires_at', '<', now).execute();
  await db.deleteFrom('one_time_tokens').where('expires_at', '<', now).execute();
  await db.deleteFrom('rate_limits').where('resets_at', '<', now).execute();
  await db.deleteFrom('idempotency_keys').where('created_at', '<', daysAgo(IDEMPOTENCY_DAYS)).execute();
  await db.deleteFrom('notifications').where('created_at', '<', daysAgo(NOTIFICATION_DAYS)).execute();
  await db
    .deleteFrom('webhook_deliveries')
    .where((row) => row.or([row('due_at', 'is', null), row('due_at', '<', daysAgo(WEBHOOK_DAYS))]))
    .where('created_at', '<', daysAgo(WEBHOOK_DAYS))
    .execute();
  await db.deleteFrom('geocoder_answers').where('created_at', '<', daysAgo(ANSWER_DAYS)).execute();
  await db.deleteFrom('access_log').where('created_at', '<', daysAgo(ACCESS_LOG_DAYS)).execute();
  await db.deleteFrom('positions').where('recorded_at', '<', daysAgo(position_retention_days)).execute();
  if (proof_retention_days) {
    const isOld = sql<boolean>`received_at < ${daysAgo(proof_retention_days)} and order_id not in (select id from orders where live)`;
    await deletePersonalProofs(app, isOld);
  }
}
