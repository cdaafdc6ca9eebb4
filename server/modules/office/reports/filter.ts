import { type RawBuilder, sql } from 'kysely';
import * as z from 'zod';
import { day, id } from '../../../../domain/entities/fields.ts';
import { DIMENSIONS, LONGEST_REPORT_DAYS, type ReportFilter } from '../../../../domain/reports/dashboard.ts';
import { MEASURES } from '../../../../domain/reports/metrics.ts';
import { daysBetween } from '../../../../domain/time/localTime.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { inScope } from '../../platform/records/scope.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import { parse } from '../../platform/refusals/validation.ts';
import { refuseUnstorable } from '../../platform/routes/input.ts';
import { type Actor, demand } from '../../platform/work/viewer.ts';
import type { Reading } from '../../platform/work/work.ts';

type Condition = RawBuilder<boolean>;

export const reportFilter = z.object({
  city_id: id(),
  service_area_id: id().optional(),
  company_id: id().optional(),
  from: day(),
  to: day(),
});

export function refuseBadPeriod({ from, to }: Pick<ReportFilter, 'from' | 'to'>): void {
  if (to < from) throw invalid({ to: 'backwards' });
  if (daysBetween(from, to) >= LONGEST_REPORT_DAYS)
    throw invalid({ to: ['period_too_long', { days: LONGEST_REPORT_DAYS }] });
}

function inPlaceAndTime({ city_id, service_area_id, from, to }: ReportFilter): Condition {
  const inArea = service_area_id ? sql`and service_area_id = ${service_area_id}` : sql``;
  return sql`city_id = ${city_id} and day between ${from} and ${to} ${inArea}`;
}

/** For facts and rollups: what the filter asks for, of what the actor may see. */
export function inReport(actor: Actor, filter: ReportFilter): Condition {
  const limits = [
    ...[actor?.companyIds, filter.company_id && [filter.company_id]].map(
      (ids) => ids && isAnyOf('company_id', ids),
    ),
    actor?.areaIds && isAnyOf('service_area_id', actor.areaIds),
  ];
  return sql`${sql.join([inPlaceAndTime(filter), ...limits.filter(Boolean)], sql` and `)}`;
}

export function routesInReport(actor: Actor, filter: ReportFilter): Condition {
  const carries = filter.company_id ? sql`${filter.company_id} = any(company_ids)` : sql`true`;
  return sql`${inPlaceAndTime(filter)} and ${carries} and ${inScope(actor, 'runs')} and ${!actor?.closed.includes('runs')}`;
}

const behindInput = reportFilter.extend({
  measure: z.enum([...MEASURES, 'routes']),
  dimension: z.enum(DIMENSIONS).optional(),
  key: z.string().max(255).default(''),
});

const KEY_COLUMNS = { site: 'place_id', hour: 'hour', door: 'door_minutes', stars: 'stars' };

/** The `behind` filter of the orders' list. It reads the same facts that the figure was added up from. */
export function behindFigure({ actor }: Reading, given: unknown): Condition {
  refuseUnstorable(given, 'behind');
  const { measure, dimension, key, ...filter } = parse(behindInput, given, { field: 'behind' });
  if (dimension === 'driver' || measure === 'pay' || measure === 'routes')
    demand(actor, 'reports', 'read_drivers');
  if (measure === 'routes') {
    return sql`id in (select order_id from stops where status = 'done'
      and run_id in (select run_id from route_facts where ${routesInReport(actor, filter)}))`;
  }
  const facts = (condition: RawBuilder<unknown>): Condition =>
    sql`id in (select order_id from order_facts where ${inReport(actor, filter)} and ${condition})`;
  if (dimension === 'driver') return facts(sql`(drivers -> ${key}::text ->> ${measure}::text)::bigint <> 0`);
  if (dimension === 'reason') return facts(sql`jsonb_exists(reasons, ${key})`);
  const counts = sql`${sql.ref(measure)} <> 0`;
  return facts(dimension ? sql`${counts} and ${sql.ref(KEY_COLUMNS[dimension])}::text = ${key}` : counts);
}
