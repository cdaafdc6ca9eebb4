import { z } from 'zod';
import { day, id } from '../../../../domain/entities/fields.ts';
import { SHIFT_REPEAT } from '../../../../domain/entities/shift.ts';
import { rotaReply } from '../../../../domain/firm/rota.ts';
import { readRoutes, removeRoute, writeRoutes } from '../../platform/records/routes.ts';
import { inTurn } from '../../platform/routes/heavyWork.ts';
import { type Api, allow, readingFor } from '../../platform/routes/route.ts';
import { copyWeek, copyWeekInput, copyWeekReply, createShifts } from './repeatShifts.ts';
import { rotaOf } from './rota.ts';
import { shifts } from './rules.ts';
import { shiftSource } from './shiftSource.ts';

export function shiftRoutes(api: Api): void {
  readRoutes(api, shiftSource);
  writeRoutes(api, shifts, { shape: SHIFT_REPEAT, create: createShifts });
  removeRoute(api, shifts);

  const querystring = z.object({ city_id: id(), day: day().optional() });
  api.get(
    '/rota',
    { config: allow('shifts', 'read'), schema: { querystring, response: { 200: rotaReply } } },
    (request) => rotaOf(readingFor(request), request.query.city_id, request.query.day),
  );
  api.post(
    '/shifts/any/copy_week',
    {
      config: allow('shifts', 'create'),
      schema: { body: copyWeekInput, response: { 200: copyWeekReply } },
    },
    (request) => inTurn(request, 'batch', () => copyWeek(request, request.body)),
  );
}
