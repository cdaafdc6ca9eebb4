import { StoreDown } from '../db/faults.ts';
import { describeFailure } from '../modules/platform/texts/texts.ts';

/** By the error's code: PostgreSQL's SQLSTATE, or the system's. */
const ADVICE: [RegExp, string][] = [
  [/^28/, 'PostgreSQL refuses the user or password in DATABASE_URL'],
  [/^3D000$/, 'Make the database in DATABASE_URL first, with createdb --owner USER NAME'],
  [/^42501$/, 'The user in DATABASE_URL must own the database'],
  [/^EADDRINUSE$/, 'Choose another port with --port'],
];

/** One line that says what to change, as the system's own words seldom name the setting. */
export function explainFailure(error: unknown): string {
  const cause = describeFailure(error);
  const code = String((error as { code?: unknown } | null)?.code);
  const advice =
    error instanceof StoreDown && process.env.DATABASE_URL
      ? 'Check that PostgreSQL is running at the address in DATABASE_URL'
      : ADVICE.find(([codes]) => codes.test(code))?.[1];
  return advice ? `${cause}. ${advice}.` : cause;
}
