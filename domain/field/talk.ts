export const LONGEST_MESSAGE = 2000;
export const MOST_READ_AT_ONCE = 200;

/** What others can change on a driver's route. */
export type RouteNewsKind =
  'added' | 'removed' | 'changed' | 'held' | 'resumed' | 'cancelled' | 'customer_note' | 'reordered';
