import { type Shift, shift } from '../../../domain/entities/shift.ts';
import { conflict, invalid } from '../../problems.ts';
import type { Work } from '../../work.ts';
import type { Keeper } from '../records/keeper.ts';

async function refuseOverlap(work: Work, draft: Shift, driverId: number): Promise<void> {
  // Held, so that two shifts saved at once cannot each miss the other.
  await work.db.selectFrom('users').select('id').where('id', '=', driverId).forNoKeyUpdate().execute();
  const other = await work.db
    .selectFrom('shifts')
    .select('id')
    .where('user_id', '=', driverId)
    .where('id', '!=', draft.id ?? 0)
    .where('starts_at', '<', draft.ends_at)
    .where('ends_at', '>', draft.starts_at)
    .executeTakeFirst();
  if (other) throw conflict('shift_overlap');
}

export const shifts: Keeper<Shift> = {
  entity: shift,
  async cityOf({ db }, draft) {
    const base = await db
      .selectFrom('way_points')
      .select('city_id')
      .where('id', '=', draft.way_point_id ?? 0)
      .executeTakeFirst();
    const driver = await db
      .selectFrom('users')
      .select('city_id')
      .where('id', '=', draft.user_id ?? 0)
      .executeTakeFirst();
    return base?.city_id ?? driver?.city_id ?? null;
  },
  async derive(work, draft) {
    if (draft.ends_at <= draft.starts_at) throw invalid({ ends_at: 'backwards' });
    if (draft.user_id) await refuseOverlap(work, draft, draft.user_id);
    return {};
  },
};
