import * as field from '../../../../domain/entities/fields.ts';
import { LONGEST_DOOR_NOTE } from '../../../../domain/field/problems.ts';
import type { Job } from '../../../../domain/orders/parts.ts';
import { keysOf, wordsOf } from '../../../../domain/orders/placement.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { OrderRow } from '../../../db/tables/orders.ts';
import { contentHash } from '../../platform/routes/idempotency.ts';
import type { Reading, Work } from '../../platform/work/work.ts';

type Door = Pick<Job, 'address_line_1' | 'address_line_2' | 'postal_code'>;

export const doorNoteInput = field.optional(field.note(LONGEST_DOOR_NOTE));

/** The same however the address is spelt. Each flat has its own. */
export function doorKeyOf(job: Door): string {
  const { house, postcode } = keysOf(job);
  const flat = /^(.+),[^,]*\d[^,]*$/.exec(job.address_line_1)?.[1];
  const words = [house || job.address_line_1, postcode, flat, job.address_line_2].flatMap((part) =>
    wordsOf(part),
  );
  return contentHash(words.join(' '));
}

/** By job, for those that have one. */
export async function doorNotesOf(
  { db }: Reading,
  visits: readonly (Job & { city_id: number })[],
): Promise<{ job_id: number; text: string }[]> {
  const doors = visits.map(doorKeyOf);
  const notes = await db
    .selectFrom('door_notes')
    .selectAll()
    .where(isAnyOf('door', doors))
    .where('text', '<>', '')
    .execute();
  const byDoor = new Map(notes.map(({ city_id, door, text }) => [`${city_id} ${door}`, text]));
  return visits.flatMap(({ id: job_id, city_id }, index) => {
    const text = byDoor.get(`${city_id} ${doors[index]}`);
    return text ? [{ job_id, text }] : [];
  });
}

/** The one that was written last stands, whichever arrives first. */
export async function saveDoorNote(
  work: Work,
  { city_id }: OrderRow,
  job: Job,
  text: string | null | undefined,
  written_at = work.now,
): Promise<void> {
  const note = { text: text ?? '', written_at };
  await work.db
    .insertInto('door_notes')
    .values({ city_id, door: doorKeyOf(job), ...note })
    .onConflict((clash) =>
      clash.columns(['door', 'city_id']).doUpdateSet(note).where('door_notes.written_at', '<=', written_at),
    )
    .execute();
}
