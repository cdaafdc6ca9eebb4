import { type RawBuilder, sql } from 'kysely';
import type { Reading } from '../../platform/work/work.ts';

/** Scans and sums of money are the firm's own records, and stay. Literals, so that the store can use its index. */
export const IS_PERSONAL_PROOF = sql<boolean>`kind in ('picture', 'signature', 'text')`;

export async function deletePersonalProofs(
  { db }: Pick<Reading, 'db'>,
  where: RawBuilder<boolean>,
): Promise<void> {
  await db.deleteFrom('proofs').where(IS_PERSONAL_PROOF).where(where).execute();
}
