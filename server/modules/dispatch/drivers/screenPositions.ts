import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { Point } from '../../../../domain/geo/points.ts';
import { type Fix, isImpossibleJump } from '../../../../domain/geo/positions.ts';
import { addSeconds, type Instant, secondsBetween } from '../../../../domain/time/instants.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { warnDriver } from '../../firm/users/warnings.ts';
import { lockDriver } from '../../lifecycle/drivers/driverState.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Work } from '../../platform/work/work.ts';

/** Between two servers. */
const CLOCKS_DIFFER_SECONDS = 10;

export type ReportedFix = Fix & { mocked?: boolean | null };

interface LastKnown {
  id: number;
  city_id: number | null;
  location: Point | null;
  recorded_at: Instant | null;
  doubted_at: Instant | null;
}

/** No position is stamped later than it arrives. One that lies ahead was stamped by a clock that has been set right since. */
export const isAhead = ({ now }: Work, column: string): RawBuilder<boolean> =>
  sql`${sql.ref(column)} > ${addSeconds(now, CLOCKS_DIFFER_SECONDS)}`;

const unlessAhead = (work: Work, column: string): RawBuilder<Instant | null> =>
  sql`case when not ${isAhead(work, column)} then ${sql.ref(column)} end`;

export const lastKnownOf = (work: Work, driverIds: readonly number[]): Promise<LastKnown[]> =>
  work.db
    .selectFrom('users')
    .leftJoin('driver_states', 'driver_states.user_id', 'users.id')
    .select(['id', 'city_id', 'location'])
    .select([
      unlessAhead(work, 'recorded_at').as('recorded_at'),
      unlessAhead(work, 'doubted_at').as('doubted_at'),
    ])
    .where(isAnyOf('id', driverIds))
    .orderBy('id')
    .execute();

/**
 * Leaves out mocked positions and impossible jumps, with one warning for each spell of them. A jump that outlasts
 * the spell is believed: it was then the position before it that was wrong. `reported` is oldest first.
 */
export async function screenPositions(
  work: Work,
  state: LastKnown,
  reported: readonly ReportedFix[],
): Promise<ReportedFix[]> {
  const driverId = state.id;
  let trusted: Fix | null =
    state.location && state.recorded_at ? { ...state.location, recorded_at: state.recorded_at } : null;
  let doubtedAt = state.doubted_at;
  let spellSeconds: number | undefined;
  const kept: ReportedFix[] = [];

  for (const position of reported) {
    const isLate = trusted !== null && position.recorded_at < trusted.recorded_at;
    const isJump = trusted !== null && !isLate && isImpossibleJump(trusted, position);
    if (position.mocked || isJump) {
      spellSeconds ??= (await settingsFor(work, state)).mocked_position_seconds;
      const isInSpell = doubtedAt !== null && secondsBetween(doubtedAt, position.recorded_at) < spellSeconds;
      const hasOutlasted =
        !position.mocked && doubtedAt !== null && doubtedAt >= (trusted?.recorded_at ?? '');
      if (isInSpell) continue;
      if (spellSeconds > 0 && !hasOutlasted) {
        doubtedAt = position.recorded_at;
        await warnDriver(work, driverId, position.mocked ? 'mocked_position' : 'impossible_jump');
        continue;
      }
    }
    kept.push(position);
    if (!isLate) trusted = position;
  }

  if (doubtedAt !== state.doubted_at) {
    await lockDriver(work, driverId);
    await work.db
      .updateTable('driver_states')
      .set({ doubted_at: doubtedAt })
      .where('user_id', '=', driverId)
      .execute();
  }
  return kept;
}
