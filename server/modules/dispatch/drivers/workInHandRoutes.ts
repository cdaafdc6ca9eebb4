import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { WorkInHand } from '../../../../domain/dispatch/workInHand.ts';
import { workInHandReply } from '../../../../domain/dispatch/workInHand.ts';
import { company } from '../../../../domain/entities/company.ts';
import { id } from '../../../../domain/entities/fields.ts';
import { place } from '../../../../domain/entities/place.ts';
import { run } from '../../../../domain/entities/run.ts';
import { user } from '../../../../domain/entities/user.ts';
import { readWorkInHand } from '../../firm/workInHand/readWorkInHand.ts';
import { readRecord, tableSource } from '../../platform/records/readRecords.ts';
import { act } from '../../platform/routes/act.ts';
import type { Api } from '../../platform/routes/route.ts';
import { allow, byId, readingFor } from '../../platform/routes/route.ts';
import type { Work } from '../../platform/work/work.ts';
import { handOverDriver, takeBackFromDriver } from './relieveDriver.ts';

const OWNERS = [
  ['users', user, allow('board', 'command')],
  ['runs', run, allow('runs', 'edit')],
  ['places', place, allow('places', 'edit')],
  ['companies', company, allow('companies', 'edit')],
] as const;

/** What stands in the way of a removal, and the commands that empty a driver's hands. */
export function workInHandRoutes(api: Api): void {
  const schema = { params: byId, response: { 200: workInHandReply } };
  for (const [owner, entity, config] of OWNERS)
    api.get(`/${owner}/:id/work_in_hand`, { config, schema }, async (request) => {
      const reading = readingFor(request);
      await readRecord(reading, tableSource(entity), request.params.id);
      return readWorkInHand(reading, owner, request.params.id);
    });

  const config = allow('board', 'command');
  const relieving = (
    request: FastifyRequest<{ Params: { id: number } }>,
    command: (work: Work, driverId: number) => Promise<void>,
  ): Promise<WorkInHand> =>
    act(request, async (work) => {
      await readRecord(work, tableSource(user), request.params.id);
      await command(work, request.params.id);
      return readWorkInHand(work, 'users', request.params.id);
    });
  const body = z.object({ user_ids: z.array(id()).min(1).max(50) });
  api.post('/users/:id/hand_over', { config, schema: { ...schema, body } }, (request) =>
    relieving(request, (work, driverId) => handOverDriver(work, driverId, request.body.user_ids)),
  );
  api.post('/users/:id/take_back', { config, schema }, (request) => relieving(request, takeBackFromDriver));
}
