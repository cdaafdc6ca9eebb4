import { z } from 'zod';
import { listedOccurrenceReply } from '../../../../domain/booking/standingOrders.ts';
import { replyOf } from '../../../../domain/entities/entity.ts';
import { day } from '../../../../domain/entities/fields.ts';
import { oneOffFields, standingOrder } from '../../../../domain/entities/standingOrder.ts';
import { holidays } from '../../firm/network/holidays.ts';
import { askForDuty } from '../../platform/duties/oversight.ts';
import { recordRoutes } from '../../platform/records/routes.ts';
import { act } from '../../platform/routes/act.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { changeDate } from './changeDate.ts';
import { BOOK_STANDING_ORDERS } from './keepBooked.ts';
import { listOccurrences } from './listOccurrences.ts';
import { standingOrders } from './rules.ts';

/** A holiday may touch thousands of orders, which is too many for its own transaction. */
const followSoon = ({ db, now }: Work): Promise<void> =>
  askForDuty({ db, clock: () => now }, BOOK_STANDING_ORDERS);

export function standingOrderRoutes(api: Api): void {
  recordRoutes(api, standingOrders);
  recordRoutes(api, { ...holidays, afterSave: followSoon, beforeRemove: followSoon });
  api.get(
    '/standing_orders/:id/occurrences',
    {
      config: allow('standing_orders', 'read'),
      schema: { params: byId, response: { 200: z.array(listedOccurrenceReply) } },
    },
    (request) => listOccurrences(readingFor(request), request.params.id),
  );

  const config = allow('standing_orders', 'edit');
  const schema = { params: byId.extend({ day: day() }), response: { 200: replyOf(standingOrder) } };
  const body = z.object({ change: z.object(oneOffFields) });
  api.put('/standing_orders/:id/occurrences/:day', { config, schema: { ...schema, body } }, (request) =>
    act(request, (work) => changeDate(work, request.params.id, request.params.day, request.body.change)),
  );
  api.delete('/standing_orders/:id/occurrences/:day', { config, schema }, (request) =>
    act(request, (work) => changeDate(work, request.params.id, request.params.day, {})),
  );
}
