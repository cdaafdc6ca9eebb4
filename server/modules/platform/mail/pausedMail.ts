// A store that is restored without its key reaches nobody, as each service's secret is lost. A mail server may need none.

import { sql } from 'kysely';
import type { Db } from '../../../db/tables.ts';

const PAUSES = sql`name like 'lost %' and value ->> 'pauses_mail' = 'true'`;

export async function hasMailWithoutPassword(db: Db): Promise<boolean> {
  const set = await db
    .selectFrom('object_settings')
    .select('code')
    .where('code', 'in', ['smtp_host', 'smtp_password'])
    .execute();
  return set.length > 0 && set.every(({ code }) => code === 'smtp_host');
}

export const isMailPaused = async (db: Db): Promise<boolean> =>
  (await sql`select from server_keys where ${PAUSES}`.execute(db)).rows.length > 0;

export async function resumeMail(db: Db): Promise<void> {
  await sql`update server_keys set value = value - 'pauses_mail' where ${PAUSES}`.execute(db);
}
