import { Webhook } from 'standardwebhooks';
import type { App } from '../../app.ts';
import { postOutside } from '../../postOutside.ts';
import { describeFailure } from '../../texts.ts';

export interface Failure {
  cause: string;
  /** The endpoint says that it is gone for good. */
  isGone?: boolean;
}

/** Signs and posts one payload to the company's endpoint as it is now. Gives nothing if it was taken. */
export async function postWebhook(
  app: App,
  companyId: number,
  uid: string,
  payload: object,
): Promise<Failure | undefined> {
  const { middleware_url, middleware_port, middleware_token, webhook_secret } = await app.db
    .selectFrom('companies')
    .select(['middleware_url', 'middleware_port', 'middleware_token', 'webhook_secret'])
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  if (!middleware_url) return { cause: 'No address', isGone: true };
  const url = new URL(middleware_url);
  if (middleware_port) url.port = String(middleware_port);
  const body = JSON.stringify(payload);
  const sentAt = new Date();
  const headers = {
    'content-type': 'application/json',
    'webhook-id': `msg_${uid}`,
    'webhook-timestamp': Math.floor(sentAt.getTime() / 1000),
    'webhook-signature': new Webhook(webhook_secret).sign(`msg_${uid}`, sentAt, body),
    ...(middleware_token && { authorization: `Bearer ${middleware_token}` }),
  };
  try {
    const status = await postOutside(url.href, headers, body);
    return status >= 200 && status < 300 ? undefined : { cause: `HTTP ${status}`, isGone: status === 410 };
  } catch (error) {
    return { cause: describeFailure(error) };
  }
}
