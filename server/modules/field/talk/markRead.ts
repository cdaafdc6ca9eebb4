import { sql } from 'kysely';
import * as z from 'zod';
import * as field from '../../../../domain/entities/fields.ts';
import { MOST_READ_AT_ONCE } from '../../../../domain/field/talk.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { phoneTime } from '../../dispatch/drivers/recordPositions.ts';
import type { Viewer } from '../../platform/work/viewer.ts';
import type { Work } from '../../platform/work/work.ts';

/** It names each message, so that one which came meanwhile is not taken for seen. */
export const readInput = z.object({ message_ids: z.array(field.id()).max(MOST_READ_AT_ONCE) });

export const phoneReadInput = readInput.extend({
  occurred_at: field.optional(field.instant()),
  sent_at: field.optional(field.instant()),
});

/** Only the other side's messages, and only the first time. One reader in the office reads for all of it. */
export async function markRead(
  work: Work,
  reader: Viewer,
  driverId: number,
  { message_ids, occurred_at, sent_at }: z.output<typeof phoneReadInput>,
): Promise<void> {
  const at = phoneTime(work, occurred_at, 'occurred_at', sent_at);
  const marked = await work.db
    .updateTable('driver_messages')
    .set({ read_at: sql`greatest(${at}::timestamptz, received_at)` })
    .where(isAnyOf('id', message_ids))
    .where((row) => row.and({ user_id: driverId, from_driver: reader.id !== driverId }))
    .where('read_at', 'is', null)
    .returning('id')
    .execute();
  for (const { id } of marked) work.announce('driver_messages', id);
}
