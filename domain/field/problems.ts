/** Why a visit did not go through, in words that every firm has. Each has the text `problems.<code>`. */
export const PROBLEMS_AT = {
  pickup: ['closed', 'driver_absent', 'not_ready', 'missing', 'too_large', 'wrong_address'],
  delivery: ['nobody_home', 'wrong_address', 'refused', 'cash_short', 'no_pin'],
} as const;
export const PROBLEMS = [...new Set([...PROBLEMS_AT.pickup, ...PROBLEMS_AT.delivery])] as [
  Problem,
  ...Problem[],
];
export type Problem = (typeof PROBLEMS_AT)[keyof typeof PROBLEMS_AT][number];

/** Where a delivery was left, if not with its customer. */
export const LEFT_WITH = ['neighbour', 'safe_place'] as const;
export type LeftWith = (typeof LEFT_WITH)[number];

export const LONGEST_DOOR_NOTE = 500;
export const LONGEST_BREAK_MINUTES = 180;
export const MOST_REPORTS_AT_ONCE = 50;
