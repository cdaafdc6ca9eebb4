// Opening an embedded store costs more than many a file's tests, so a worker keeps one open and empties it.
import { sql } from 'kysely';
import { openStore } from '../../server/db/store.ts';
import { emptyStore, removeStore } from './stores.ts';

let spare;

async function catalogueOf(db) {
  const { rows } = await sql`select
    (select string_agg(schemaname || '.' || tablename, ',') from pg_tables
      where schemaname not in ('pg_catalog', 'information_schema') and tablename not like 'kysely%') as tables,
    (select sum(oid::int8) + sum(relnatts) from pg_class) + (select sum(oid::int8) from pg_trigger) as mark`.execute(
    db,
  );
  return rows[0];
}

async function openShared() {
  const location = await emptyStore('embedded');
  const shared = { location, store: await openStore(location) };
  await shared.store.listen({
    onMessage: (payload) => shared.listener?.onMessage(payload),
    onGap: () => shared.listener?.onGap(),
  });
  return Object.assign(shared, await catalogueOf(shared.store.db));
}

/** An open store with no rows. `close` it for good, or give it back for the next file. */
export async function borrowStore() {
  const shared = spare ?? (await openShared());
  spare = undefined;
  const { location, store, tables, mark } = shared;
  const listen = async (listener) => Object.assign(shared, { listener });

  async function giveBack() {
    shared.listener = undefined;
    // A file that changed the tables themselves leaves nothing for the next.
    if ((await catalogueOf(store.db)).mark !== mark) return store.close().then(() => removeStore(location));
    await sql.raw(`truncate ${tables} restart identity`).execute(store.db);
    spare = shared;
  }
  return {
    location,
    open: async () => ({ ...store, listen, close: async () => {} }),
    close: store.close,
    giveBack,
  };
}
