import { sql } from 'kysely';
import type { Reading } from '../work/work.ts';
import { seesWholeCity } from './areaConditions.ts';

/** `seesWholeCity`, asked by itself. */
export async function hasWholeCity({ db, actor }: Reading, cityId: number): Promise<boolean> {
  if (!actor?.areaIds) return true;
  const { rows } = await sql<{ is_seen: boolean }>`select ${seesWholeCity(actor, cityId)} as is_seen`.execute(
    db,
  );
  return Boolean(rows[0]?.is_seen);
}
