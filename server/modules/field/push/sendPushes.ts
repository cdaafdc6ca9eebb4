import { STATUS_CODES } from 'node:http';
import type { Selectable } from 'kysely';
import { generateRequestDetails, type VapidKeys } from 'web-push';
import type { Language } from '../../../../domain/text/languages.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Database } from '../../../db/tables.ts';
import { postOutside } from '../../platform/outside/postOutside.ts';
import { describeFailure } from '../../platform/texts/texts.ts';
import type { App } from '../../platform/work/app.ts';
import type { PushFault } from './refusals.ts';
import { clearRefusal, noteRefusal } from './refusals.ts';
import { pushKeys } from './subscriptions.ts';

const GONE = [404, 410];
const LONGEST_CAUSE = 300;
/** Only 4,096 encrypted bytes are sure to be carried, and a notification shows far fewer. */
const LONGEST_BODY = 400;

/** Apple refuses a topic whose length cannot be that of base64, such as five characters. */
type Topic = 'messages' | 'route-change';

export interface Push {
  title: string;
  body: string;
  /** How long it is worth delivering. */
  seconds: number;
  /** It replaces an earlier push of the same topic, whether that is still on its way or on the screen. */
  topic?: Topic;
}

export interface DriverPush {
  driverId: number;
  /** In the phone's language. */
  compose: (language: Language) => Push;
}

type Phone = Selectable<Database['push_subscriptions']>;

function shortened(text: string): string {
  const characters = [...text];
  return characters.length > LONGEST_BODY ? `${characters.slice(0, LONGEST_BODY).join('')}…` : text;
}

async function post(
  app: App,
  keys: VapidKeys,
  { endpoint, p256dh, auth }: Phone,
  { title, body: text, seconds, topic }: Push,
): Promise<PushFault | undefined> {
  const { headers, body } = generateRequestDetails(
    { endpoint, keys: { p256dh, auth } },
    JSON.stringify({ title, body: shortened(text), topic }),
    {
      vapidDetails: { ...keys, subject: app.publicUrl.replace(/^http:/, 'https:') },
      TTL: Math.max(1, Math.ceil(seconds)),
      urgency: 'high',
      ...(topic && { topic }),
    },
  );
  const { status, excerpt } = await postOutside(endpoint, headers, body, LONGEST_CAUSE);
  return status < 300 ? undefined : { status, cause: excerpt || (STATUS_CODES[status] ?? '') };
}

/** A failure is not tried again, as the app shows the same. It is kept for an admin to see. */
export async function sendPushes(app: App, pushes: readonly DriverPush[]): Promise<void> {
  if (pushes.length === 0) return;
  const keys = await pushKeys(app);
  const phones = await app.db
    .selectFrom('push_subscriptions')
    .selectAll()
    .where(
      isAnyOf(
        'user_id',
        pushes.map(({ driverId }) => driverId),
      ),
    )
    .execute();
  const phoneOf = new Map(phones.map((phone) => [phone.user_id, phone]));
  async function send({ driverId, compose }: DriverPush): Promise<void> {
    const phone = phoneOf.get(driverId);
    if (!phone) return;
    const fault = await post(app, keys, phone, compose(phone.language)).catch(
      (error: unknown): PushFault => ({
        status: null,
        cause: describeFailure(error).slice(0, LONGEST_CAUSE),
      }),
    );
    if (GONE.includes(fault?.status ?? 0))
      await app.db.deleteFrom('push_subscriptions').where('endpoint', '=', phone.endpoint).execute();
    await (fault ? noteRefusal(app, driverId, fault) : clearRefusal(app, driverId));
  }
  await Promise.all(pushes.map(send));
}
