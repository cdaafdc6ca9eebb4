/** The store cannot be reached, or has stopped. */
export class StoreDown extends Error {
  constructor(cause: unknown) {
    const first = cause instanceof AggregateError ? cause.errors[0] : cause;
    super(String((first as Error | undefined)?.message ?? first), { cause });
  }
}

/** No connection came free in time. */
export class StoreBusy extends Error {
  constructor() {
    super('Every connection to PostgreSQL is busy');
  }
}

/** Another transaction holds what `statement` needs. The one that waited has changed nothing. */
export class LockHeld extends Error {
  constructor(
    readonly statement: string,
    cause: unknown,
  ) {
    super('Another client of the database holds a lock on this record', { cause });
    // It has the statement's values, which must not reach the log.
    Object.defineProperty(this, 'statement', { enumerable: false });
  }
}

/** PostgreSQL's SQLSTATE, which both stores put on their errors. */
const stateOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code);

/** Only some of a disk's failures have a state of their own. */
const isFileFault = (error: unknown): boolean =>
  /^(XX000|42501)$/.test(stateOf(error)) && /^could not \w+ .*file/.test((error as Error).message);

/** Nothing is wrong with the request: the store is down, shutting down, read-only, or out of disk or memory. */
export const isOutage = (error: unknown): boolean =>
  error instanceof StoreDown || /^(08|53|57P|58|25006|25P03)/.test(stateOf(error)) || isFileFault(error);

/** The statement ran out of time, or never got a connection. */
export const isTooSlow = (error: unknown): boolean =>
  error instanceof StoreBusy || stateOf(error) === '57014';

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
