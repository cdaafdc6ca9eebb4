import type { RawBuilder } from 'kysely';
import { sql } from 'kysely';
import type { Settings } from '../../../../domain/settings/index.ts';
import type { StoredStatement } from '../../../db/tables/billing.ts';
import { IS_ON } from '../../platform/outside/states.ts';
import { isLost } from '../../platform/secrets/seal.ts';
import { settingsFor } from '../../platform/settings/settingsFor.ts';
import type { App } from '../../platform/work/app.ts';

export const takesCards = (settings: Settings): boolean => Boolean(IS_ON.stripe(settings));

export const payLink = (publicUrl: string, { pay_token }: Pick<StoredStatement, 'pay_token'>): string =>
  `${publicUrl}/pay/${pay_token}`;

/** Null unless it can be paid by card now. */
export async function openPayLink(app: App, statement: StoredStatement): Promise<string | null> {
  const isOpen = statement.kind === 'invoice' && statement.balance > 0;
  return isOpen && takesCards(await settingsFor(app)) ? payLink(app.publicUrl, statement) : null;
}

/** The same, as an expression on `statements`. */
export const openPayLinkOfRow = (publicUrl: string): RawBuilder<string | null> =>
  sql`case when kind = 'invoice' and balance > 0 and (select count(*) = 2 from object_settings
      where code in ('stripe_secret_key', 'stripe_webhook_secret') and not ${isLost(sql`object_settings.value #>> '{}'`)})
    then ${payLink(publicUrl, { pay_token: '' })}::text || pay_token end`;
