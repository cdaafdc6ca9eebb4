import { act } from '../../http/act.ts';
import { type Api, allow, byId, readingFor } from '../../http/route.ts';
import { readRecord } from '../records/readRecords.ts';
import { readRoutes, writeRoutes } from '../records/routes.ts';
import { cancellationInput, cancelRun } from './cancelRun.ts';
import { runs } from './keeper.ts';
import { runSource } from './runSource.ts';
import { stopsOfRun } from './stops.ts';

export function runRoutes(api: Api): void {
  const cancelling = allow('runs', 'cancel');
  readRoutes(api, runSource);
  writeRoutes(api, runs);

  api.get('/runs/:id/stops', { config: allow('runs', 'read'), schema: { params: byId } }, async (request) => {
    const reading = readingFor(request);
    await readRecord(reading, runSource, request.params.id);
    return stopsOfRun(reading, request.params.id);
  });
  api.put(
    '/runs/:id/cancel',
    { config: cancelling, schema: { params: byId, body: cancellationInput } },
    (request) => act(request, (work) => cancelRun(work, request.params.id, request.body)),
  );
  api.delete('/runs/:id', { config: cancelling, schema: { params: byId } }, (request) =>
    act(request, (work) => cancelRun(work, request.params.id, {})),
  );
}
