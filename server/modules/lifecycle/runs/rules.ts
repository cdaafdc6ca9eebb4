import { type Run, run } from '../../../../domain/entities/run.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { invalid } from '../../platform/refusals/refusal.ts';

/** A run made by hand starts empty, at a site. Live runs are made by `giveJobsTo`. */
export const runs: RecordRules<Run> = {
  entity: run,
  async derive({ db }, draft, before) {
    if (before && before.place_id === draft.place_id) return {};
    if (before) throw invalid({ place_id: 'fixed' });
    if (!draft.place_id) throw invalid({ place_id: 'required' });

    const site = await db
      .selectFrom('places')
      .selectAll()
      .where('id', '=', draft.place_id)
      .executeTakeFirstOrThrow();
    return {
      kind: 'planned',
      status: 'created',
      city_id: site.city_id,
      service_area_id: site.service_area_id,
      company_ids: [site.company_id],
      way_point_id: draft.way_point_id ?? site.way_point_id,
    };
  },
};
