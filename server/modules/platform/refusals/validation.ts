import type * as z from 'zod';
import type { LongList } from './longLists.ts';
import { measureLists } from './longLists.ts';
import { type FieldFault, invalid } from './refusal.ts';

type Issue = z.core.$ZodIssue;

const MOST_FAULTS_REPORTED = 50;
/** With more entries in its lists, input is checked only up to its first fault, as each fault takes a kilobyte. */
const MOST_ENTRIES_JUDGED = 2000;

function sizeFault(origin: string, side: 'min' | 'max', limit: number | bigint): FieldFault {
  const measure = origin === 'string' ? 'length' : origin === 'array' ? 'items' : 'value';
  return [`${side}_${measure}`, { limit: String(limit) }];
}

const TYPE_FAULTS: Record<string, string> = {
  string: 'text',
  number: 'number',
  int: 'whole_number',
  boolean: 'boolean',
  array: 'list',
};

const isNumberInQuotes = (value: unknown): boolean =>
  typeof value === 'string' && /^\s*[+-]?\d+(\.\d+)?\s*$/.test(value);

/** To the caller `"12"` looks like a number already, so the fault has to name the quotes. */
function typeFault(expected: string, input: unknown): FieldFault {
  if (['number', 'int'].includes(expected) && isNumberInQuotes(input)) return 'number_in_quotes';
  if (expected === 'boolean' && (input === 'true' || input === 'false')) return 'boolean_in_quotes';
  if (expected === 'string' && typeof input === 'number') return 'text_without_quotes';
  return TYPE_FAULTS[expected] ?? 'object';
}

function faultOf(issue: Issue): FieldFault {
  if (issue.code === 'custom' && issue.params) return [issue.message, issue.params];
  if (/^[a-z_]+$/.test(issue.message)) return issue.message;
  if (issue.input === undefined || issue.input === null || issue.input === '') return 'required';
  switch (issue.code) {
    case 'too_small':
      return sizeFault(issue.origin, 'min', issue.minimum);
    case 'too_big':
      return sizeFault(issue.origin, 'max', issue.maximum);
    case 'invalid_value':
      return ['one_of', { choices: issue.values.join(', ') }];
    case 'invalid_type':
      return typeFault(issue.expected, issue.input);
    default:
      return 'malformed';
  }
}

/** Names the field as the caller thinks of it: a point is one field, and a body's wrapper is none. */
function namedFault(issue: Issue, isWrapped: boolean): [string, FieldFault] {
  const hasWrapper = isWrapped && typeof issue.path[1] === 'string';
  const path = issue.path.slice(hasWrapper ? 1 : 0).map(String);
  const isCoordinate = path.length > 1 && ['lat', 'lng'].includes(path.at(-1) ?? '');
  if (isCoordinate)
    return [path.slice(0, -1).join('.'), isNumberInQuotes(issue.input) ? 'point_in_quotes' : 'point'];
  return [path.join('.') || 'body', faultOf(issue)];
}

const tooLong = ({ path, limit }: LongList): Issue => ({
  code: 'custom',
  path,
  message: 'max_items',
  params: { limit },
});

/** Parses `value`, or throws a 422 that names each bad field. `field` names a value that stands alone. */
export function parse<T>(
  shape: z.ZodType<T>,
  value: unknown,
  how: { field?: string; isWrapped?: boolean } = {},
): T {
  const { long, entries } = measureLists(shape, value);
  const context = { reportInput: true, abortEarly: entries > MOST_ENTRIES_JUDGED };
  const result = long ? undefined : shape.safeParse(value, context);
  if (result?.success) return result.data;

  const issues = long ? [tooLong(long)] : (result?.error.issues ?? []);
  const faults = issues.slice(0, MOST_FAULTS_REPORTED).map((issue) => {
    const path = how.field ? [how.field, ...issue.path] : issue.path;
    return namedFault({ ...issue, path }, how.isWrapped ?? false);
  });
  // Reversed, so that a field's first fault is the one kept.
  throw invalid({ ...Object.fromEntries(faults), ...Object.fromEntries(faults.reverse()) });
}
