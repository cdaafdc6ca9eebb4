import * as z from 'zod';
import { nothing } from '../../../../domain/api/shapes.ts';
import type { Telemetry } from '../../../../domain/platform/integrations.ts';
import { telemetryReply } from '../../../../domain/platform/integrations.ts';
import { countAttempt } from '../../platform/limits/limitFailures.ts';
import { ServiceFailure } from '../../platform/outside/callService.ts';
import { IS_ON, ignoreFailure, isResting, watched } from '../../platform/outside/states.ts';
import { type Api, allow, readingFor, viewerOf } from '../../platform/routes/route.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import { analyticsToken, isLeftOutOfSample } from './openReplay.ts';
import { browserError, isProduction, sendError } from './sentry.ts';

const REPORTS_A_MINUTE = 20;

/** What a signed-in console loads and reports. */
export function telemetryRoutes(api: Api): void {
  const { app } = api;
  const config = allow('telemetry', 'send');
  const countReport = (key: number): Promise<void> =>
    countAttempt(app, { name: 'telemetry', key, failures: REPORTS_A_MINUTE, seconds: 60 });

  api.get(
    '/telemetry',
    { config, schema: { response: { 200: telemetryReply } } },
    async (): Promise<Telemetry> => {
      const settings = await settingsFor(app);
      const {
        openreplay_url: url,
        openreplay_project_key: project_key,
        usage_analytics: analytics,
        session_recording: recording,
      } = settings;
      return {
        errors: Boolean(IS_ON.sentry(settings)) && isProduction(),
        openreplay:
          url && project_key && IS_ON.openreplay(settings)
            ? { url: url.replace(/\/+$/, ''), project_key, analytics, recording }
            : null,
      };
    },
  );

  api.post(
    '/telemetry/errors',
    {
      config,
      schema: { body: z.object({ error: browserError }), response: { 200: z.object({ sent: z.boolean() }) } },
    },
    async (request) => {
      const [reading, settings] = [readingFor(request), await settingsFor(app)];
      if (!IS_ON.sentry(settings) || !isProduction() || (await isResting(reading, 'sentry')))
        return { sent: false };
      await countReport(viewerOf(request).id);
      const sending = watched(reading, 'sentry', () => sendError(reading, settings, request.body.error));
      return { sent: Boolean(await sending.then(() => true, ignoreFailure)) };
    },
  );

  api.post(
    '/telemetry/analytics_token',
    { config, schema: { response: { 200: z.object({ token: z.string().nullable() }) } } },
    async (request) => {
      const [reading, settings] = [readingFor(request), await settingsFor(app)];
      if (!IS_ON.openreplay(settings) || !settings.usage_analytics) return { token: null };
      const { id } = viewerOf(request);
      await countReport(id);
      const asking = watched(reading, 'openreplay', () => analyticsToken(settings, id));
      return { token: (await asking.catch(ignoreFailure)) ?? null };
    },
  );

  // Recordings go straight from the browser, so only the browser knows whether one could start.
  const outcome = z.object({ failure: z.string().max(200).nullable() });
  api.post(
    '/telemetry/recording',
    { config, schema: { body: outcome, response: { 200: nothing } } },
    async (request) => {
      const { failure } = request.body;
      if (!IS_ON.openreplay(await settingsFor(app))) return {};
      await countReport(viewerOf(request).id);
      const report = async (): Promise<void> =>
        failure && !isLeftOutOfSample(failure) ? Promise.reject(new ServiceFailure(failure)) : undefined;
      await watched(readingFor(request), 'openreplay', report).catch(ignoreFailure);
      return {};
    },
  );
}
