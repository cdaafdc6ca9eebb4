import { sql } from 'kysely';
import type { PushRefusal } from '../../../../domain/platform/health.ts';
import { daysBefore } from '../../../../domain/time/instants.ts';
import { fullName } from '../../../db/expressions.ts';
import { log } from '../../../runtime/log.ts';
import type { App } from '../../platform/work/app.ts';

const SHOWN_DAYS = 30;
const MOST_SHOWN = 100;

export type PushFault = Pick<PushRefusal, 'status' | 'cause'>;

export async function noteRefusal(app: App, user_id: number, { status, cause }: PushFault): Promise<void> {
  log.warn({ driver_id: user_id, status, cause }, 'A push to a driver failed');
  const refusal = { push_refused_at: app.clock(), push_refusal_status: status, push_refusal_cause: cause };
  await app.db
    .insertInto('driver_states')
    .values({ user_id, ...refusal })
    .onConflict((clash) => clash.column('user_id').doUpdateSet(refusal))
    .execute();
}

export async function clearRefusal({ db }: App, driverId: number): Promise<void> {
  await db
    .updateTable('driver_states')
    .set({ push_refused_at: null, push_refusal_status: null, push_refusal_cause: null })
    .where('user_id', '=', driverId)
    .where('push_refused_at', 'is not', null)
    .execute();
}

/** The active drivers whose last push failed, the latest first. */
export async function pushRefusals({ db, clock }: App): Promise<PushRefusal[]> {
  const { rows } = await sql<PushRefusal>`
    select user_id as driver_id, ${fullName('users')} as driver_name, push_refusal_status as status,
      push_refusal_cause as cause, push_refused_at as refused_at,
      exists (select from push_subscriptions where user_id = users.id) as is_subscribed
    from driver_states join users on users.id = user_id
    where push_refused_at > ${daysBefore(clock(), SHOWN_DAYS)} and users.status = 'active' and archived_at is null
    order by push_refused_at desc, user_id limit ${sql.lit(MOST_SHOWN)}`.execute(db);
  return rows;
}
