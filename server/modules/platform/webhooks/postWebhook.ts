import { randomBytes } from 'node:crypto';
import { Webhook } from 'standardwebhooks';
import type { Instant } from '../../../../domain/time/instants.ts';
import { secondsBetween } from '../../../../domain/time/instants.ts';
import { postOutside } from '../outside/postOutside.ts';
import { unseal } from '../secrets/seal.ts';
import { describeFailure } from '../texts/texts.ts';
import type { App } from '../work/app.ts';

export interface WebhookFailure {
  cause: string;
  status?: number;
  /** How long the endpoint asks to be left alone. */
  retryAfterSeconds?: number;
}

const LONGEST_PAUSE_SECONDS = 24 * 3600;

export const newWebhookSecret = (): string => `whsec_${randomBytes(32).toString('base64')}`;

/** `Retry-After` is a number of seconds or a date. */
function secondsAsked(header: string | undefined, now: Instant): number | undefined {
  if (!header) return undefined;
  const seconds = /^\d+$/.test(header) ? Number(header) : secondsBetween(now, header);
  return seconds > 0 ? Math.min(seconds, LONGEST_PAUSE_SECONDS) : undefined;
}

/** Signs and posts one payload to the company's endpoint as it is now. Gives nothing if it was taken. */
export async function postWebhook(
  app: App,
  companyId: number,
  uid: string,
  payload: object,
): Promise<WebhookFailure | undefined> {
  const { middleware_url, middleware_port, middleware_token, webhook_secret, ...old } = await app.db
    .selectFrom('companies')
    .select(['middleware_url', 'middleware_port', 'middleware_token', 'webhook_secret'])
    .select(['old_webhook_secret', 'old_webhook_secret_until'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  if (!middleware_url) return { cause: 'No address' };
  const url = new URL(middleware_url);
  if (middleware_port) url.port = String(middleware_port);
  const body = JSON.stringify(payload);
  const sentAt = new Date();
  const isRotating = old.old_webhook_secret_until !== null && old.old_webhook_secret_until > app.clock();
  const sealed =
    isRotating && old.old_webhook_secret ? [webhook_secret, old.old_webhook_secret] : [webhook_secret];
  const secrets = sealed.flatMap((secret) => unseal(secret) ?? []);
  const token = middleware_token && unseal(middleware_token);
  if (middleware_token && !token) return { cause: 'The token was lost with the secret key. Enter it again' };
  if (webhook_secret && secrets.length === 0)
    return { cause: 'The signing secret was lost with the secret key. Make a new one' };
  const headers = {
    'content-type': 'application/json',
    'webhook-id': `msg_${uid}`,
    'webhook-timestamp': Math.floor(sentAt.getTime() / 1000),
    ...(secrets.length > 0 && {
      'webhook-signature': secrets
        .map((secret) => new Webhook(secret).sign(`msg_${uid}`, sentAt, body))
        .join(' '),
    }),
    ...(token && { authorization: `Bearer ${token}` }),
  };
  try {
    const { status, headers: reply } = await postOutside(url.href, headers, body);
    if (status >= 200 && status < 300) return undefined;
    return {
      cause: `HTTP ${status}`,
      status,
      retryAfterSeconds: secondsAsked(reply['retry-after'], app.clock()),
    };
  } catch (error) {
    return { cause: describeFailure(error) };
  }
}
