import * as z from 'zod';
import type { Settings } from '../../../../domain/settings/index.ts';
import { under } from '../../geo/travel/router.ts';
import { callService } from '../../platform/outside/callService.ts';

/** The version of `@openreplay/tracker` in the console, which OpenReplay checks. */
const TRACKER_VERSION = '19.0.1';

/** The tracker would ask our own host for this when it does not record, so the server asks for it. */
export async function analyticsToken({
  openreplay_url,
  openreplay_project_key: projectKey,
}: Settings): Promise<string> {
  const body = { projectKey, defaultFields: { sdk_edition: 'web', sdk_version: TRACKER_VERSION } };
  const { token } = await callService({
    url: under(openreplay_url ?? '', '/v1/sdk/start'),
    body,
    answer: z.object({ token: z.string() }),
  });
  return token;
}

/** Starts each of the two that is on, and records nothing. */
export async function tryOpenReplay(settings: Settings, now: string): Promise<void> {
  const { openreplay_url, openreplay_project_key: projectKey, usage_analytics, session_recording } = settings;
  if (usage_analytics) await analyticsToken(settings);
  if (!session_recording) return;
  const body = { projectKey, trackerVersion: TRACKER_VERSION, timestamp: Date.parse(now), doNotRecord: true };
  await callService({ url: under(openreplay_url ?? '', '/v1/web/start'), body, answer: z.object({}) });
}
