import { once } from 'node:events';
import pg from 'pg';

const CHANNEL = 'waybill_probe';
const ECHO_MILLISECONDS = 5000;
/** A standby takes no LISTEN, and can still be backed up. */
const READ_ONLY = '25006';

const REMEDY =
  'DATABASE_URL leads to a pooler, such as PgBouncer, in transaction or statement mode, where LISTEN and locks ' +
  'cannot work. Set pool_mode = session for this database, or point DATABASE_URL at PostgreSQL itself.';

const backendOf = async (client: pg.Client): Promise<number> =>
  (await client.query('select pg_backend_pid() as pid')).rows[0].pid;

async function hears(listener: pg.Client, speaker: pg.Client): Promise<boolean> {
  await listener.query(`listen ${CHANNEL}`);
  const stop = new AbortController();
  const timer = setTimeout(() => setImmediate(() => stop.abort()), ECHO_MILLISECONDS);
  const heard = once(listener, 'notification', stop).then(
    () => true,
    () => false,
  );
  await speaker.query(`notify ${CHANNEL}`);
  return heard.finally(() => clearTimeout(timer));
}

/** Two clients of such a pooler mostly get the same backend. Where they do not, one still cannot hear the other. */
export async function refuseSharedSessions(one: pg.Client, other: pg.Client): Promise<void> {
  const isApart = (await backendOf(one)) !== (await backendOf(other));
  const isOwn =
    isApart &&
    (await hears(one, other).catch((error: unknown) => {
      if (error instanceof pg.DatabaseError && error.code === READ_ONLY) return true;
      throw error;
    }));
  if (!isOwn) throw new Error(REMEDY);
}
