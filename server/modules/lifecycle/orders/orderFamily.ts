import { sql } from 'kysely';
import { idsOf } from '../../../../domain/collections/lists.ts';
import type { Reading } from '../../platform/work/work.ts';

/** An order's id, and then those of all that was split off it. */
export async function familyOf({ db }: Reading, orderId: number): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    with recursive family (id) as (
      select ${orderId}::int
      union select (details ->> 'order_id')::int from family,
        lateral (select details from order_events where order_id = family.id and event_type = 'split_into' offset 0) as splits)
    select id from family order by id`.execute(db);
  return idsOf(rows);
}
