import { type RawBuilder, sql } from 'kysely';
import type { LostSecret } from '../../../../domain/platform/health.ts';
import { isSecret, SETTING_CODES } from '../../../../domain/settings/index.ts';
import { isAnyOf } from '../../../db/expressions.ts';
import type { Db } from '../../../db/tables.ts';

interface SealedColumn {
  table: string;
  column: string;
  /** For a JSON column, which has secrets only in these rows. */
  among?: RawBuilder<boolean>;
}

const isSecretSetting = isAnyOf('code', SETTING_CODES.filter(isSecret));

const SEALED: readonly SealedColumn[] = [
  { table: 'object_settings', column: 'value', among: isSecretSetting },
  { table: 'server_keys', column: 'value', among: sql`name = 'push'` },
  { table: 'companies', column: 'middleware_token' },
  { table: 'companies', column: 'webhook_secret' },
  { table: 'companies', column: 'old_webhook_secret' },
  ...['secret', 'api_secret', 'access_token'].map((column) => ({ table: 'shops', column })),
  { table: 'two_steps', column: 'secret' },
];

/** Replaces each sealed value for which `change` gives another. */
export async function changeSealedValues(db: Db, change: (sealed: string) => string | null): Promise<void> {
  for (const { table, column, among } of SEALED) {
    const text = among ? sql`${sql.id(column)} #>> '{}'` : sql.id(column);
    const { rows } = await sql<{ sealed: string }>`select ${text} as sealed from ${sql.id(table)}
      where ${among ?? sql`${text} is not null`}`.execute(db);
    const before = rows.map(({ sealed }) => sealed);
    await sql`update ${sql.id(table)} set ${sql.id(column)} = ${among ? sql`to_jsonb(after)` : sql`after`}
      from unnest(${before}::text[], ${before.map(change)}::text[]) as changes (before, after)
      where ${text} = before and after is not null`.execute(db);
  }
}

/** What someone must enter again, as none of these keys sealed it. The push key is simply made anew. */
export async function lostSecrets(db: Db, keyIds: readonly string[]): Promise<LostSecret[]> {
  const { rows } = await sql<LostSecret>`
    select kind, id, name from (
      select 'setting' as kind, owner_id as id, code as name, value #>> '{}' as sealed
        from object_settings where ${isSecretSetting}
      union all select 'middleware_token', id, name, middleware_token from companies where archived_at is null
      union all select 'webhook_secret', id, name, webhook_secret
        from companies where archived_at is null and middleware_url is not null
      union all select 'shop_secret', id, name, secret from shops
      union all select 'shop_api_secret', id, name, api_secret from shops
      union all select 'mail', 0, 'smtp_host', value ->> 'id' from server_keys where value ->> 'pauses_mail' = 'true'
      union all select 'two_step', id, email, secret
        from two_steps join users on id = user_id where confirmed and archived_at is null
    ) as secrets where sealed is not null and split_part(sealed, '.', 1) <> all(${keyIds}::text[])
    order by kind, name`.execute(db);
  return rows;
}
