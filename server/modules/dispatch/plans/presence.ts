import { sql } from 'kysely';
import type { Presence } from '../../../../domain/dispatch/drafts.ts';
import { addSeconds } from '../../../../domain/time/instants.ts';
import { addDays, dayStart } from '../../../../domain/time/localTime.ts';
import { fullName, isAnyOf, json } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import type { Work } from '../../platform/work/work.ts';
import { type DraftKey, lockDraftRow } from './draftRows.ts';

/** An open page says so every few seconds. */
const PRESENT_SECONDS = 15;

async function pulseOf(
  { db, actor }: Work,
  { city_id, day, time_zone }: DraftKey,
  version: number,
): Promise<string> {
  const mark = sql`concat_ws(':', count(*), sum(id), sum(version))`;
  const { rows } = await sql<{ pulse: string }>`select md5(concat_ws('|', ${version}::int,
    (select ${mark} from orders where city_id = ${city_id} and day <= ${day} and ended_at is null
      and status in ('open', 'dispatching', 'queued', 'assigned', 'order_arrived') and ${inScope(actor, 'orders')}),
    (select ${mark} from runs where kind = 'planned' and city_id = ${city_id} and day = ${day} and done_count = 0),
    (select ${mark} from shifts where city_id = ${city_id} and archived_at is null
      and ends_at > ${dayStart(day, time_zone)} and starts_at < ${dayStart(addDays(day, 1), time_zone)}),
    (select ${mark} from vehicles), (select ${mark} from documents))) as pulse`.execute(db);
  return rows[0]?.pulse ?? '';
}

/** Notes that the user has the day's plan open. */
export async function notePresence(work: Work, key: DraftKey, userId: number): Promise<Presence> {
  const { id, version, viewers } = await lockDraftRow(work, key);
  const others = Object.entries(viewers).filter(
    ([viewerId, at]) => Number(viewerId) !== userId && at > addSeconds(work.now, -PRESENT_SECONDS),
  );
  await work.db
    .updateTable('plan_drafts')
    .set({ viewers: json({ ...Object.fromEntries(others), [userId]: work.now }) })
    .where('id', '=', id)
    .execute();
  const named = await work.db
    .selectFrom('users')
    .select(fullName('users').as('name'))
    .where(
      isAnyOf(
        'id',
        others.map(([viewerId]) => Number(viewerId)),
      ),
    )
    .orderBy('id')
    .execute();
  return { others: named.map(({ name }) => name), pulse: await pulseOf(work, key, version) };
}
