import { runs } from '../../lifecycle/runs/rules.ts';
import { runSource } from '../../lifecycle/runs/runSource.ts';
import { stopsOfRun, withOutcomes } from '../../lifecycle/runs/stops.ts';
import { readRecord } from '../../platform/records/readRecords.ts';
import { readRoutes, writeRoutes } from '../../platform/records/routes.ts';
import { act, actOnEach, batchIds } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import { cancellationInput, cancelRun } from './cancelRun.ts';
import { runCommandRoutes } from './commandRoutes.ts';
import { invitationsTo, removedParcels, runDrivers } from './runDetails.ts';

export function runRoutes(api: Api): void {
  const cancelling = allow('runs', 'cancel');
  readRoutes(api, runSource);
  api.register(async (writing: Api) => {
    // A run's fields may come bare, as well as wrapped like any record's.
    writing.addHook('preValidation', async (request) => {
      if (!Object.hasOwn(request.body ?? {}, 'run')) request.body = { run: request.body ?? {} };
    });
    writeRoutes(writing, runs);
  });
  runCommandRoutes(api);
  api.get('/runs/drivers', { config: allow('runs', 'edit') }, (request) => runDrivers(readingFor(request)));
  for (const [path, action, read] of [
    ['removed_parcels', 'read', removedParcels],
    ['invitations', 'edit', invitationsTo],
  ] as const) {
    api.get(
      `/runs/:id/${path}`,
      { config: allow('runs', action), schema: { params: byId } },
      async (request) => {
        const reading = readingFor(request);
        await readRecord(reading, runSource, request.params.id);
        return read(reading, request.params.id);
      },
    );
  }
  api.post(
    '/runs/batch_cancel',
    { config: cancelling, schema: { body: cancellationInput.extend({ run_ids: batchIds }) } },
    (request) => actOnEach(request, request.body.run_ids, (work, id) => cancelRun(work, id, request.body)),
  );

  api.get('/runs/:id/stops', { config: allow('runs', 'read'), schema: { params: byId } }, async (request) => {
    const reading = readingFor(request);
    await readRecord(reading, runSource, request.params.id);
    return withOutcomes(reading, await stopsOfRun(reading, request.params.id));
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
