import * as z from 'zod';
import { id } from '../../../../domain/entities/fields.ts';
import { fleetVehicle } from '../../../../domain/entities/fleetVehicle.ts';
import { vehicleCheck, vehicleWorkReply } from '../../../../domain/firm/vehicles.ts';
import { refuseUnseen } from '../../platform/records/readRecords.ts';
import { pickRoute, readRoutes, removeRoute, writeRoutes } from '../../platform/records/routes.ts';
import { batchReply } from '../../platform/routes/act.ts';
import { PICTURE } from '../../platform/routes/replies.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import { sendPicture } from '../../platform/uploads/readUpload.ts';
import { documents } from './documents.ts';
import { moveShifts, moveShiftsInput } from './moveShifts.ts';
import { vehicles } from './rules.ts';
import { checkSource, documentSource, vehicleSource } from './sources.ts';
import { workOfVehicle } from './vehicleWork.ts';

function checkRoutes(api: Api): void {
  readRoutes(api, checkSource);
  const schema = {
    params: z.object({ id: id(), picture_id: id() }),
    response: { 200: PICTURE },
  };
  api.get(
    '/vehicle_checks/:id/pictures/:picture_id',
    { config: allow('vehicle_checks', 'read'), schema },
    async (request, reply) => {
      const [reading, { id: check_id, picture_id }] = [readingFor(request), request.params];
      await refuseUnseen(reading, vehicleCheck, check_id);
      const picture = await reading.db
        .selectFrom('check_pictures')
        .select(['file', 'content', 'content_type'])
        .where((row) => row.and({ check_id, id: picture_id }))
        .executeTakeFirst();
      return sendPicture(reply, picture);
    },
  );
}

export function vehicleRoutes(api: Api): void {
  readRoutes(api, vehicleSource);
  writeRoutes(api, vehicles);
  removeRoute(api, vehicles);
  pickRoute(api, fleetVehicle, ['transport_type', 'city_id']);
  api.get(
    '/vehicles/:id/work',
    { config: allow('vehicles', 'read'), schema: { params: byId, response: { 200: vehicleWorkReply } } },
    async (request) => {
      await refuseUnseen(readingFor(request), fleetVehicle, request.params.id);
      return workOfVehicle(readingFor(request), request.params.id);
    },
  );
  api.post(
    '/vehicles/:id/move_shifts',
    {
      config: allow('shifts', 'edit'),
      schema: { params: byId, body: moveShiftsInput, response: { 200: batchReply } },
    },
    (request) => moveShifts(request, request.params.id, request.body),
  );

  readRoutes(api, documentSource);
  writeRoutes(api, documents);
  removeRoute(api, documents);
  checkRoutes(api);
}
