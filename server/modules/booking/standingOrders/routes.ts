import { z } from 'zod';
import type { ListedOccurrence } from '../../../../domain/booking/standingOrders.ts';
import { listedOccurrenceReply, occurrencesOf } from '../../../../domain/booking/standingOrders.ts';
import type { StandingOrder } from '../../../../domain/entities/standingOrder.ts';
import { standingOrder } from '../../../../domain/entities/standingOrder.ts';
import { later } from '../../../../domain/time/instants.ts';
import { localDay } from '../../../../domain/time/localTime.ts';
import { WEEKDAYS } from '../../../../domain/time/weekdays.ts';
import { findCompany } from '../../firm/network/findCompany.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import type { RecordRules } from '../../platform/records/recordRules.ts';
import { recordRoutes } from '../../platform/records/routes.ts';
import { invalid } from '../../platform/refusals/refusal.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Reading } from '../../platform/work/work.ts';
import { checkScope, draftOrder } from '../orders/draftOrder.ts';
import { bookDue, orderOf, zoneOf } from './bookOccurrences.ts';
import { passOnChanges, withdrawUnwanted } from './followChanges.ts';

const DAYS_LISTED = 56;

const standingOrders: RecordRules<StandingOrder> = {
  entity: standingOrder,
  cityOf: async (work, draft) => (await findCompany(work, draft.company_id)).city_id,
  async derive(work, draft) {
    if (draft.weekdays.length === 0) throw invalid({ weekdays: 'required' });
    if (draft.starts_on && draft.ends_on && draft.ends_on < draft.starts_on)
      throw invalid({ ends_on: 'backwards' });
    // Whatever would refuse its orders is said now, and not on the morning.
    checkScope(work, await draftOrder(work, draft.company_id, orderOf(draft)));
    return {
      weekdays: WEEKDAYS.filter((weekday) => draft.weekdays.includes(weekday)),
      skipped_dates: [...new Set(draft.skipped_dates)].sort(),
      last_error: null,
    };
  },
  async afterSave(work, saved, before) {
    await withdrawUnwanted(work, saved);
    if (before) await passOnChanges(work, saved, before);
    await bookDue(work, saved);
  },
  beforeRemove: (work, standing) => withdrawUnwanted(work, { ...standing, paused: true }),
};

async function listOccurrences(from: Reading, id: number): Promise<ListedOccurrence[]> {
  const standing = await readRecord<StandingOrder>(from, tableSource(standingOrder), id);
  const zone = await zoneOf(from, standing);
  const today = localDay(from.now, zone);
  const booked = await from.db
    .selectFrom('standing_occurrences')
    .innerJoin('orders', 'orders.id', 'order_id')
    .select(['standing_occurrences.day', 'orders.id', 'number', 'status'])
    .where('standing_order_id', '=', id)
    .where('standing_occurrences.day', '>=', today)
    .execute();
  const orders = new Map(booked.map(({ day, ...order }) => [day, order]));
  return occurrencesOf(standing, zone, later(today, standing.starts_on ?? today), DAYS_LISTED)
    .map((occurrence) => ({ ...occurrence, order: orders.get(occurrence.day) ?? null }))
    .filter(({ order, job_at }) => order || job_at >= from.now);
}

export function standingOrderRoutes(api: Api): void {
  recordRoutes(api, standingOrders);
  api.get(
    '/standing_orders/:id/occurrences',
    {
      config: allow('standing_orders', 'read'),
      schema: { params: byId, response: { 200: z.array(listedOccurrenceReply) } },
    },
    (request) => listOccurrences(readingFor(request), request.params.id),
  );
}
