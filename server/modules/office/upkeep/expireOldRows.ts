import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { Instant } from '../../../../domain/time/instants.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import type { Database, Db } from '../../../db/tables.ts';
import { expireShopOrders } from '../../booking/shops/forgetBuyers.ts';
import { IS_PERSONAL_PROOF } from '../../field/proofs/deletePersonalProofs.ts';
import { ANSWER_DAYS } from '../../geo/addresses/geocoder.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';

const IDEMPOTENCY_DAYS = 7;
const NOTIFICATION_DAYS = 90;
const WEBHOOK_DAYS = 30;
const ACCESS_LOG_DAYS = 365;
const DOOR_NOTE_DAYS = 730;
const DRIVER_MESSAGE_DAYS = 180;
/** Stripe sends no event again after 30. */
const STRIPE_DAYS = 60;
/** Who a public booking that got no order was for. */
const UNBOOKED_TRIP_DAYS = 7;
/** Shopify sends no webhook again after four hours. */
const SHOP_NOTICE_DAYS = 3;
/** A shop's bare order number, which keeps it from being booked twice. */
const SHOP_ORDER_DAYS = 730;
const DRAFT_DAYS = 2;
const TIMED_STOP_DAYS = 90;
/** For how long a driver's check of a vehicle that they no longer have is still taken. */
const SHOWN_VEHICLE_DAYS = 14;

/** In one statement, which every request on the embedded store waits for. */
const ROWS_AT_ONCE = 2000;

/** Oldest first, so that the index on `column` finds them. A row that is in use is left for the next turn. */
async function deleteBefore(
  db: Db,
  table: keyof Database,
  column: string,
  time: Instant,
  condition: RawBuilder<unknown> = sql`true`,
): Promise<void> {
  const batch = sql`delete from ${sql.table(table)} where ctid = any(array(
    select ctid from ${sql.table(table)} where ${sql.ref(column)} < ${time} and ${condition}
    order by ${sql.ref(column)} limit ${sql.lit(ROWS_AT_ONCE)} for update skip locked))`;
  while (Number((await batch.execute(db)).numAffectedRows) === ROWS_AT_ONCE);
}

/** A driver at a time, as that is how they are indexed. */
async function expirePositions(db: Db, time: Instant): Promise<void> {
  const drivers = await db
    .selectFrom('users')
    .select('id')
    .where(sql<boolean>`(select min(recorded_at) from positions where user_id = users.id) < ${time}`)
    .execute();
  for (const { id } of drivers)
    await deleteBefore(db, 'positions', 'recorded_at', time, sql`user_id = ${id}`);
}

export async function expireOldRows(app: App): Promise<void> {
  const { db } = app;
  const now = app.clock();
  const daysAgo = (days: number): string => daysBefore(now, days);
  const { position_retention_days, proof_retention_days } = await settingsFor(app);

  await deleteBefore(db, 'sessions', 'refresh_expires_at', now);
  await deleteBefore(db, 'one_time_tokens', 'expires_at', now);
  await deleteBefore(db, 'rate_limits', 'resets_at', now);
  await deleteBefore(db, 'idempotency_keys', 'created_at', daysAgo(IDEMPOTENCY_DAYS));
  await deleteBefore(db, 'notifications', 'created_at', daysAgo(NOTIFICATION_DAYS));
  const isGivenUp = sql`(due_at is null or due_at < ${daysAgo(WEBHOOK_DAYS)})`;
  await deleteBefore(db, 'webhook_deliveries', 'created_at', daysAgo(WEBHOOK_DAYS), isGivenUp);
  await deleteBefore(db, 'geocoder_answers', 'created_at', daysAgo(ANSWER_DAYS));
  await deleteBefore(db, 'access_log', 'created_at', daysAgo(ACCESS_LOG_DAYS));
  await deleteBefore(db, 'timed_stops', 'closed_at', daysAgo(TIMED_STOP_DAYS));
  await deleteBefore(db, 'shown_vehicles', 'shown_at', daysAgo(SHOWN_VEHICLE_DAYS));
  await deleteBefore(db, 'plan_drafts', 'day', daysAgo(DRAFT_DAYS).slice(0, 10));
  await deleteBefore(db, 'door_notes', 'written_at', daysAgo(DOOR_NOTE_DAYS));
  await deleteBefore(db, 'driver_messages', 'received_at', daysAgo(DRIVER_MESSAGE_DAYS));
  await deleteBefore(db, 'card_sessions', 'created_at', daysAgo(STRIPE_DAYS), sql`state = 'expired'`);
  const isForeign = sql`not exists (select from card_sessions where payment_intent = card_refunds.payment_intent)
    and not exists (select from public_bookings where payment_intent = card_refunds.payment_intent)`;
  await deleteBefore(db, 'card_refunds', 'created_at', daysAgo(STRIPE_DAYS), isForeign);
  await deleteBefore(db, 'slot_holds', 'held_until', daysAgo(1));
  await deleteBefore(
    db,
    'public_bookings',
    'created_at',
    daysAgo(STRIPE_DAYS),
    sql`order_id is null and payment_intent is null`,
  );
  await sql`update public_bookings set trip = null where trip is not null and created_at < ${daysAgo(UNBOOKED_TRIP_DAYS)}`.execute(
    db,
  );
  await deleteBefore(db, 'shop_notices', 'heard_at', daysAgo(SHOP_NOTICE_DAYS), sql`taken`);
  await expireShopOrders(db, now);
  await deleteBefore(db, 'shop_orders', 'heard_at', daysAgo(SHOP_ORDER_DAYS), sql`sale is null`);
  await expirePositions(db, daysAgo(position_retention_days));
  if (proof_retention_days) {
    const isOfEnded = sql`${IS_PERSONAL_PROOF} and not (select live from orders where id = order_id)`;
    await deleteBefore(db, 'proofs', 'received_at', daysAgo(proof_retention_days), isOfEnded);
    await deleteBefore(db, 'check_pictures', 'received_at', daysAgo(proof_retention_days));
  }
}
