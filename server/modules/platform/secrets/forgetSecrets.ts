import { SETTING_CODES } from '../../../../domain/settings/index.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import { isSecret } from '../settings/settingsFor.ts';
import { newWebhookSecret } from '../webhooks/postWebhook.ts';
import type { Work } from '../work/work.ts';
import { prepareDataKey } from './dataKey.ts';
import { seal } from './seal.ts';

/** For a store whose key is lost: drops all that was sealed with it, and starts on a new one. */
export async function forgetSecrets({ db }: Work): Promise<void> {
  await db
    .deleteFrom('object_settings')
    .where(isAnyOf('code', SETTING_CODES.filter(isSecret)))
    .execute();
  await db.deleteFrom('two_steps').execute();
  await db.deleteFrom('push_subscriptions').execute();
  await db.deleteFrom('server_keys').execute();
  await prepareDataKey(db);
  for (const { id } of await db.selectFrom('companies').select('id').execute()) {
    const webhook_secret = await seal(db, newWebhookSecret());
    await db
      .updateTable('companies')
      .set({ webhook_secret, old_webhook_secret: null, middleware_token: null })
      .where('id', '=', id)
      .execute();
  }
}
