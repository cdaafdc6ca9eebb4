import { sql } from 'kysely';
import type { Outcome } from '../refusals/outcomes.ts';
import { attemptEach } from '../refusals/outcomes.ts';
import { Refusal } from '../refusals/refusal.ts';
import type { Work } from './work.ts';

/** For a command that may refuse after it has written. A refusal undoes that item alone. */
export function oneByOne<In, Out>(
  { db }: Work,
  items: readonly In[],
  command: (item: In) => Promise<Out>,
): Promise<Outcome<Out>[]> {
  return attemptEach(items, async (item) => {
    await sql`savepoint before_item`.execute(db);
    return command(item).catch(async (error: unknown) => {
      if (error instanceof Refusal) await sql`rollback to savepoint before_item`.execute(db);
      throw error;
    });
  });
}
