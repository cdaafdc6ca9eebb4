import { sql } from 'kysely';
import { z } from 'zod';
import { type User, user } from '../../../../domain/entities/user.ts';
import { endAccess } from '../../firm/sessions/endAccess.ts';
import { recalculateRoute } from '../../lifecycle/runs/sequenceStops.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { clockOut } from './clock.ts';

/** The sessions end but stay on record, so that the phone's next call is told to clear itself. */
async function wipe(work: Work, driverId: number): Promise<void> {
  await clockOut(work, driverId);
  await work.db
    .updateTable('sessions')
    .set({ wiped: true, expires_at: work.now, refresh_hash: sql`token_hash || ' wiped'` })
    .where('user_id', '=', driverId)
    .execute();
  await endAccess(work, driverId);
}

const COMMANDS = {
  remote_clock_out: clockOut,
  remote_wipe: wipe,
  reset_route_recalculation: recalculateRoute,
};

/** GETs, as their callers expect. Each is safe to repeat. */
export function remoteRoutes(api: Api): void {
  for (const [path, command] of Object.entries(COMMANDS)) {
    api.get(
      `/users/:id/${path}`,
      {
        config: allow('board', 'command'),
        schema: { params: byId, response: { 200: z.object({ id: z.int() }) } },
        exposeHeadRoute: false,
      },
      (request) =>
        act(request, async (work) => {
          const { id, user_type } = await readRecord<User>(work, tableSource(user), request.params.id);
          if (user_type !== 'driver') throw invalid({ id: 'not_a_driver' });
          await command(work, id);
          return { id };
        }),
    );
  }
}
