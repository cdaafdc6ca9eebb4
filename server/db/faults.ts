/** PostgreSQL's SQLSTATE, which both stores put on their errors. */
const stateOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code);

export const isDeadlock = (error: unknown): boolean => stateOf(error) === '40P01';

export const isStillReferenced = (error: unknown): boolean => stateOf(error) === '23503';

/** A value that its column cannot hold, such as a number too large or a day that does not exist. */
export const isBadValue = (error: unknown): boolean => /^22\w{3}$/.test(stateOf(error));

/** The field whose value is taken. A unique index that users can run into is named `table__field`. */
export function takenField(error: unknown): string | undefined {
  return stateOf(error) === '23505'
    ? (error as { constraint?: string }).constraint?.split('__')[1]
    : undefined;
}
