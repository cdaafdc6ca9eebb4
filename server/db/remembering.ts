import { CompiledQuery, Kysely, PostgresDialect, type PostgresPool, type QueryResult } from 'kysely';
import type { Database, Db } from './tables.ts';

/**
 * A view of `db` that asks each distinct query once, so that code written for one record can be run for
 * thousands. It is for reading only, and for as long as stale answers do no harm.
 */
export function remembering(db: Db): Db {
  const answers = new Map<string, Promise<QueryResult<unknown>>>();
  async function query(text: string, parameters: unknown[]): Promise<object> {
    const key = text + JSON.stringify(parameters);
    const answer = answers.get(key) ?? db.executeQuery(CompiledQuery.raw(text, parameters));
    answers.set(key, answer);
    return { command: 'SELECT', rows: [...(await answer).rows] };
  }
  const client = { query, release: () => {} };
  const pool = { connect: async () => client, end: async () => {} } as unknown as PostgresPool;
  return new Kysely<Database>({ dialect: new PostgresDialect({ pool }) });
}
