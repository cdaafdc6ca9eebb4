import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { pageName } from '../../../../domain/platform/pageName.ts';
import type { Settings } from '../../../../domain/settings/index.ts';
import { VERSION } from '../../../runtime/version.ts';
import { callService, ServiceFailure } from '../../platform/outside/callService.ts';
import type { Reading } from '../../platform/work/work.ts';

const frame = z.object({
  filename: z.string().max(2000).optional(),
  function: z.string().max(500).optional(),
  lineno: z.int().optional(),
  colno: z.int().optional(),
});

export const browserError = z.object({
  type: z.string().max(200),
  value: z.string().max(2000),
  frames: z.array(frame).max(100),
  path: z.string().max(2000),
});
type BrowserError = z.output<typeof browserError>;

export const isProduction = (): boolean => (process.env.NODE_ENV || 'production') === 'production';

/** These are the browser's own words about code. Any other message may quote a customer, and is left out. */
const ABOUT_CODE = ['TypeError', 'ReferenceError'];

const masked = (message: string): string =>
  message
    .replace(/(?<!\((reading|setting|evaluating) )(['"]).*\2/g, '"…"')
    .replace(/\S*[@/]\S*|\+?\d[\d ]{3,}/g, '…');

/** Builds the event from a fixed few fields, so that nothing else can get out. */
function eventOf({ actor, now }: Reading, { type, value, frames, path }: BrowserError): object {
  const inBundle = frames.map(({ filename, ...rest }) => ({
    ...rest,
    filename: /\/assets\/[\w.-]+\.js/.exec(filename ?? '')?.[0],
  }));
  return {
    ...{
      timestamp: now,
      platform: 'javascript',
      level: 'error',
      environment: 'production',
      release: `waybill@${VERSION}`,
    },
    user: { id: `${actor?.id}`, ip_address: null },
    tags: { role: actor?.role },
    transaction: pageName(path),
    exception: {
      values: [
        {
          type: /^\w+$/.test(type) ? type : 'Error',
          value: ABOUT_CODE.includes(type) ? masked(value) : '',
          ...(frames.length > 0 && { stacktrace: { frames: inBundle } }),
        },
      ],
    },
  };
}

function envelopeUrl(dsn: string): { url: string; key: string } {
  const { protocol, host, username: key, pathname } = URL.canParse(dsn) ? new URL(dsn) : ({} as Partial<URL>);
  const [, prefix, project] = /^(.*)\/([\w-]+)\/?$/.exec(pathname ?? '') ?? [];
  if (!key || !project) throw new ServiceFailure('The DSN is not of the form https://key@host/project');
  return {
    url: `${protocol}//${host}${prefix}/api/${project}/envelope/?sentry_version=7&sentry_key=${key}`,
    key,
  };
}

export async function sendError(
  reading: Reading,
  { sentry_dsn }: Settings,
  error: BrowserError,
): Promise<void> {
  const { url, key } = envelopeUrl(sentry_dsn ?? '');
  const event_id = randomUUID().replaceAll('-', '');
  const lines = [
    { event_id, sent_at: reading.now },
    { type: 'event' },
    { event_id, ...eventOf(reading, error) },
  ];
  const body = lines.map((line) => JSON.stringify(line)).join('\n');
  await callService({
    url,
    body,
    headers: { 'content-type': 'application/x-sentry-envelope' },
    secret: key,
    answer: z.unknown(),
    timeoutSeconds: 5,
  });
}
