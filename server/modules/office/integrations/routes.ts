import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import type { SyncReport } from '../../../../domain/platform/integrations.ts';
import {
  INTEGRATIONS,
  type Integration,
  importConflictReply,
  integrationStateReply,
  syncReportReply,
} from '../../../../domain/platform/integrations.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { tryGeocoder } from '../../geo/addresses/geocoder.ts';
import { changeState, IS_ON, integrationStates, watched } from '../../platform/outside/states.ts';
import { conflict } from '../../platform/refusals/refusal.ts';
import { act } from '../../platform/routes/act.ts';
import { type Api, allow, byId, readingFor } from '../../platform/routes/route.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { Reading } from '../../platform/work/work.ts';
import { tryStripe } from '../cards/stripeApi.ts';
import { trySuperset } from '../reports/superset.ts';
import { tryBamboo } from './bamboo/bambooApi.ts';
import { decideConflict, openConflicts } from './bamboo/conflicts.ts';
import { tryDeputy } from './deputy/deputyApi.ts';
import { tryOpenReplay } from './openReplay.ts';
import { sendError } from './sentry.ts';
import { restAfter, SYNCED, sync } from './syncs.ts';
import { telemetryRoutes } from './telemetryRoutes.ts';

const TEST_ERROR = { type: 'WaybillTest', value: '', frames: [], path: '/admin/integrations' };

const TESTS: Record<Integration, (reading: Reading, settings: Settings) => Promise<unknown>> = {
  geocoder: tryGeocoder,
  bamboo: (_reading, settings) => tryBamboo(settings),
  deputy: (_reading, settings) => tryDeputy(settings),
  superset: (_reading, settings) => trySuperset(settings),
  stripe: (_reading, settings) => tryStripe(settings),
  sentry: (reading, settings) => sendError(reading, settings, TEST_ERROR),
  openreplay: ({ now }, settings) => tryOpenReplay(settings, now),
};

/** What a sync left out names people from all over the firm. */
const asSeen = ({ viewer }: FastifyRequest, report: SyncReport): SyncReport =>
  viewer?.areaIds ? { ...report, skipped: [] } : report;

export function integrationRoutes(api: Api): void {
  const { app } = api;
  telemetryRoutes(api);

  api.get(
    '/integrations',
    { config: allow('integrations', 'read'), schema: { response: { 200: z.array(integrationStateReply) } } },
    async (request) =>
      (await integrationStates(app)).map((state) => ({
        ...state,
        report: state.report && asSeen(request, state.report),
      })),
  );

  const params = z.object({ name: z.enum(INTEGRATIONS) });
  api.post(
    '/integrations/:name/test',
    {
      config: allow('integrations', 'edit'),
      schema: { params, response: { 200: z.object({ ok: z.boolean() }) } },
    },
    async (request) => {
      const { name } = request.params;
      const [reading, settings] = [readingFor(request), await settingsFor(app)];
      if (!IS_ON[name](settings)) throw conflict('integration_off');
      const isSynced = SYNCED.some((each) => each === name);
      await watched(reading, name, () => TESTS[name](reading, settings), isSynced ? restAfter : undefined);
      // It works, so it need not rest. The geocoder's next call still keeps its distance from this one.
      if (name !== 'geocoder') await changeState(app, name, { next_call_at: null });
      return { ok: true };
    },
  );

  const syncing = allow('integrations', 'sync');
  for (const name of SYNCED)
    api.post(
      `/${name}/sync`,
      { config: syncing, schema: { response: { 200: syncReportReply } } },
      async (request) => asSeen(request, await sync(app, name)),
    );

  api.get(
    '/bamboo/import_conflicts',
    { config: syncing, schema: { response: { 200: z.array(importConflictReply) } } },
    (request) => openConflicts(readingFor(request)),
  );
  for (const [decision, state] of [
    ['accept', 'accepted'],
    ['reject', 'rejected'],
  ] as const) {
    api.put(
      `/bamboo/import_conflicts/:id/${decision}`,
      { config: syncing, schema: { params: byId, response: { 200: importConflictReply } } },
      (request) => act(request, (work) => decideConflict(work, request.params.id, state)),
    );
  }
}
