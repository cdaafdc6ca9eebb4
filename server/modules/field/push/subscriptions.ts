import { generateVAPIDKeys, type VapidKeys } from 'web-push';
import * as z from 'zod';
import { line, url } from '../../../../domain/entities/fields.ts';
import type { Language } from '../../../../domain/text/languages.ts';
import { json } from '../../../db/expressions.ts';
import { seal, unseal } from '../../platform/secrets/seal.ts';
import type { App } from '../../platform/work/app.ts';
import type { Work } from '../../platform/work/work.ts';

/** As a browser's `PushSubscription` gives itself. */
export const subscriptionInput = z.object({
  endpoint: url(),
  keys: z.object({ p256dh: line(), auth: line() }),
});

/** Made once, and again only if the pair was lost with the secret key: a new pair orphans every subscription. */
export async function pushKeys({ db }: Pick<App, 'db'>): Promise<VapidKeys> {
  const stored = await db
    .selectFrom('server_keys')
    .select('value')
    .where('name', '=', 'push')
    .executeTakeFirst();
  const keys = stored && unseal(String(stored.value));
  if (keys) return JSON.parse(keys);
  if (stored) await db.deleteFrom('push_subscriptions').execute();
  const value = json(await seal(db, JSON.stringify(generateVAPIDKeys())));
  await db
    .insertInto('server_keys')
    .values({ name: 'push', value })
    .onConflict((clash) =>
      clash
        .column('name')
        .doUpdateSet({ value })
        .where('server_keys.value', '=', json(stored?.value ?? '')),
    )
    .execute();
  return pushKeys({ db });
}

/** A driver has one phone, and a phone one driver. */
export async function subscribeToPush(
  work: Work,
  user_id: number,
  { endpoint, keys }: z.output<typeof subscriptionInput>,
  language: Language,
): Promise<void> {
  await work.db
    .deleteFrom('push_subscriptions')
    .where((row) => row.or({ user_id, endpoint }))
    .execute();
  await work.db
    .insertInto('push_subscriptions')
    .values({ endpoint, user_id, language, ...keys })
    .execute();
}
