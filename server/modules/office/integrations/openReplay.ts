import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Settings } from '../../../../domain/settings/index.ts';
import { under } from '../../geo/travel/router.ts';
import { callService, ServiceFailure } from '../../platform/outside/callService.ts';

/** The version of `@openreplay/tracker` in the console, which OpenReplay checks. */
const TRACKER_VERSION = '19.0.1';

/** A project may record only a share of its sessions. OpenReplay refuses the rest, though nothing is wrong. */
export const isLeftOutOfSample = (reason: string): boolean => reason.includes('capture rate miss');

/** The tracker would ask our own host for this when it does not record, so the server asks for it. */
export async function analyticsToken(
  { openreplay_url, openreplay_project_key: projectKey }: Settings,
  userId?: number,
): Promise<string> {
  const session = {
    sdk_edition: 'web',
    sdk_version: TRACKER_VERSION,
    platform: 'web',
    device_id: randomUUID(),
    user_id: userId?.toString(),
  };
  const { token } = await callService({
    url: under(openreplay_url ?? '', '/v1/sdk/start'),
    // The tracker nests these fields, and OpenReplay's server reads them at the top.
    body: { projectKey, ...session, defaultFields: session },
    answer: z.object({ token: z.string() }),
  });
  return token;
}

/** Starts each of the two that is on, and records nothing. */
export async function tryOpenReplay(settings: Settings, now: string): Promise<void> {
  const { openreplay_url, openreplay_project_key: projectKey, usage_analytics, session_recording } = settings;
  if (usage_analytics) await analyticsToken(settings);
  if (!session_recording) return;
  await callService({
    url: under(openreplay_url ?? '', '/v1/web/start'),
    body: { projectKey, trackerVersion: TRACKER_VERSION, timestamp: Date.parse(now), doNotRecord: true },
    answer: z.object({ token: z.string() }),
  }).catch((error: unknown) => {
    if (!(error instanceof ServiceFailure && isLeftOutOfSample(error.reason))) throw error;
  });
}
