import { type Run, run } from '../../../../domain/entities/run.ts';
import type { Row } from '../../../db/expressions.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { writeRoutes } from '../../platform/records/routes.ts';
import { updateRecord } from '../../platform/records/saveRecord.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Api } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { runDay } from './release.ts';

/** A run made by hand starts empty, at a site. Live runs are made by `giveJobs`. */
const runs: RecordRules<Run> = {
  entity: run,
  async derive(work, draft, before) {
    if (before && before.place_id === draft.place_id) return {};
    if (before) throw invalid({ place_id: 'fixed' });
    if (!draft.place_id) throw invalid({ place_id: 'required' });

    const site = await work.db
      .selectFrom('places')
      .selectAll()
      .where('id', '=', draft.place_id)
      .executeTakeFirstOrThrow();
    return {
      ...(await runDay(work, site.city_id, null)),
      kind: 'planned',
      status: 'created',
      city_id: site.city_id,
      service_area_id: site.service_area_id,
      company_ids: site.company_id ? [site.company_id] : [],
      way_point_id: draft.way_point_id ?? site.way_point_id,
    };
  },
};

/** A run's name, waypoint and policy, which none of its stops depends on. */
export const editRun = (work: Work, id: number, fields: Row): Promise<Run> =>
  updateRecord(work, runs, id, fields);

/** Making and editing a run, as any record. It has a hook of its own, so it must be registered. */
export async function runRecordRoutes(api: Api): Promise<void> {
  // A run's fields may come bare, as well as wrapped like any record's.
  api.addHook('preValidation', async (request) => {
    if (!Object.hasOwn(request.body ?? {}, 'run')) request.body = { run: request.body ?? {} };
  });
  writeRoutes(api, runs);
}
