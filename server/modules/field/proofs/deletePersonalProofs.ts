import type { RawBuilder } from 'kysely';
import type { Reading } from '../../platform/work/work.ts';

/** Scans and sums of money are the firm's own records, and stay. */
export async function deletePersonalProofs(
  { db }: Pick<Reading, 'db'>,
  where: RawBuilder<boolean>,
): Promise<void> {
  await db.deleteFrom('proofs').where('kind', 'in', ['picture', 'signature', 'text']).where(where).execute();
}
