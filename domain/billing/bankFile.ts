// Apart from the shapes, which the console does not load.
export const LARGEST_BANK_FILE = 2 * 1024 * 1024;
export const MOST_BANK_ROWS = 10_000;
export const MOST_BANK_COLUMNS = 100;
/** In one call that records them. */
export const MOST_LINES_AT_ONCE = 500;

/** What a column of a bank's file can hold. `direction` marks a line as credit or debit, and `unused` is left out. */
export const BANK_COLUMNS = [
  'unused',
  'date',
  'amount',
  'paid_in',
  'paid_out',
  'direction',
  'payer',
  'text',
  'currency',
  'balance',
  'status',
] as const;
export type BankColumn = (typeof BANK_COLUMNS)[number];

/** Leaves no half of a character, which could not be stored. */
export const cutTo = (text: string, longest: number): string =>
  text.slice(0, longest).replace(/\p{Surrogate}/gu, '');
