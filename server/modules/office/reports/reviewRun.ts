import { sql } from 'kysely';
import type { RunReview } from '../../../../domain/dispatch/runs.ts';
import { addSeconds, type Instant } from '../../../../domain/time/instants.ts';
import type { Reading } from '../../platform/work/work.ts';

interface ReviewedStop {
  kind: string;
  status: string;
  service_seconds: number;
  scheduled_at: Instant | null;
  scheduled_metres: number | null;
  planned_at: Instant | null;
  closed_at: Instant | null;
  due_at: Instant;
}

/** A route that was not planned is held to its first ETAs. */
const meantAt = (stop: ReviewedStop): Instant | null => stop.scheduled_at ?? stop.planned_at;

const ends = (stop: ReviewedStop): Instant[] => {
  const begins = meantAt(stop);
  return begins ? [addSeconds(begins, stop.service_seconds)] : [];
};

/** One stop put off spoils the place of those beside it, and not of all that follow. */
function countInOrder(made: readonly ReviewedStop[]): number {
  const meant = made.toSorted((a, b) => (meantAt(a) ?? '').localeCompare(meantAt(b) ?? ''));
  const before = new Map(meant.map((stop, index) => [stop, meant[index - 1]]));
  return made.filter((stop, index) => made[index - 1] === before.get(stop)).length;
}

/** Both sides run from the end of the first pickup to the end of the last drop-off. The caller may see the run. */
export async function reviewRun({ db }: Reading, runId: number): Promise<RunReview> {
  const { rows } = await sql<ReviewedStop>`
    select kind, stops.status, service_seconds, scheduled_at, scheduled_metres, planned_at, closed_at,
      coalesce(window_end_at, (select deadline_at from orders where id = stops.order_id)) as due_at
    from stops join jobs on jobs.id = job_id
    where run_id = ${runId} and (stops.status <> 'removed' or closed_at > (select started_at from runs where id = ${runId}))
    order by closed_at, sequence`.execute(db);
  const facts = await db.selectFrom('route_facts').selectAll().where('run_id', '=', runId).executeTakeFirst();
  const made = rows.filter(({ status }) => status === 'done');
  const [drops, madeDrops] = [rows, made].map((stops) => stops.filter(({ kind }) => kind === 'delivery')) as [
    ReviewedStop[],
    ReviewedStop[],
  ];
  const metres = rows.flatMap(({ scheduled_metres }) => scheduled_metres ?? []);
  const firstDrop = made.findIndex(({ kind }) => kind === 'delivery');
  const loaded = made[(firstDrop < 0 ? made.length : firstDrop) - 1]?.closed_at ?? null;
  return {
    planned: {
      starts_at:
        rows
          .filter(({ kind }) => kind === 'pickup')
          .flatMap(ends)
          .sort()[0] ?? loaded,
      ends_at: drops.flatMap(ends).sort().at(-1) ?? null,
      distance: metres.length > 0 ? Math.max(...metres) : (facts?.planned_metres ?? null),
      drops: drops.length,
    },
    driven: {
      starts_at: loaded,
      ends_at: madeDrops.at(-1)?.closed_at ?? null,
      distance: facts?.actual_metres ?? null,
      drops: madeDrops.length,
    },
    is_tracked: facts?.is_tracked ?? false,
    drops_in_order: madeDrops.length > 1 ? countInOrder(madeDrops) : null,
    late_drops: madeDrops.filter(({ closed_at, due_at }) => closed_at && closed_at > due_at).length,
  };
}
